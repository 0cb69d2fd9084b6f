import type { TargetedKeyboardEvent, VNode } from 'preact';

interface OwnTranslationProps {
  readonly typed: string;
  /** The model's latest translation. It is offered while it starts with what is typed. */
  readonly suggestion: string;
  readonly language: string;
  readonly direction: 'ltr' | 'rtl';
  /** Which line of the text this is, from 0, and how many there are. */
  readonly line: number;
  readonly lineCount: number;
  readonly onType: (typed: string) => void;
  readonly onNextLine: () => void;
}

/** A field for the user's own wording, with the model's completion in grey behind it. */
export function OwnTranslation(props: OwnTranslationProps): VNode {
  const { typed, suggestion, language, direction, line, lineCount, onType, onNextLine } = props;
  const rest = typed !== '' && suggestion.startsWith(typed) ? suggestion.slice(typed.length) : '';
  const onKeyDown = (event: TargetedKeyboardEvent<HTMLTextAreaElement>): void => {
    const nextWord = event.key === 'Tab' && !event.shiftKey && /^\s*\S+/.exec(rest)?.[0];
    if (event.isComposing || (!nextWord && event.key !== 'Enter')) return;
    event.preventDefault();
    if (rest) onType(typed + (nextWord || rest));
    else onNextLine();
  };
  return (
    <label class="own">
      <span class="pane-title">
        Your wording{lineCount > 1 && `, line ${line + 1} of ${lineCount}`}
        {rest && (
          <span class="hint">
            <kbd>Tab</kbd> next word <kbd>Enter</kbd> the rest
          </span>
        )}
        {!rest && lineCount > 1 && (
          <span class="hint">
            <kbd>Enter</kbd> next line
          </span>
        )}
      </span>
      <span class="completing" lang={language} dir={direction}>
        <span aria-hidden="true">
          <span class="typed">{typed}</span>
          {rest}{' '}
        </span>
        <textarea
          rows={1}
          placeholder="Type a start; the model completes it"
          value={typed}
          onInput={(event) => onType(event.currentTarget.value.replaceAll('\n', ' '))}
          onKeyDown={onKeyDown}
        />
      </span>
    </label>
  );
}
