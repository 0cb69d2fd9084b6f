import type { RefObject, TargetedKeyboardEvent, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { keyName } from '../hooks.js';
import { directionOf } from '../wording.js';

interface FieldProps {
  readonly label: string;
  readonly text: string;
  readonly language: string;
  /** Shown in grey after the text. It is no part of the text until the user takes it. */
  readonly completion?: string;
  readonly tabbable: boolean;
  readonly onText: (text: string) => void;
  readonly onKeyDown?: (event: TargetedKeyboardEvent<HTMLTextAreaElement>) => void;
}

export const directionOfText = (text: string): 'ltr' | 'rtl' => directionOf(text.split(' '));

export const targetField = (index: number): HTMLTextAreaElement | null =>
  document.querySelector(`[data-row="${index}"] .target textarea`);

/** A new draft may arrive just after the user has selected the old one, or put the caret in it, to type there. */
function useKeptSelection(shown: string): RefObject<HTMLTextAreaElement | null> {
  const element = useRef<HTMLTextAreaElement>(null);
  const field = element.current;
  const isReplaced = field !== null && field === document.activeElement && field.value !== shown;
  const ends =
    isReplaced &&
    [field.selectionStart, field.selectionEnd].map((at) => (at === field.value.length ? shown.length : at));
  useLayoutEffect(() => {
    if (ends) field?.setSelectionRange(ends[0], ends[1]);
  });
  return element;
}

/** A text area that grows with its text. */
export function Field({ label, text, language, completion = '', tabbable, onText, onKeyDown }: FieldProps): VNode {
  // A text area turns every line end into a line feed, so the text's own kind is put back.
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
  const shown = text.replace(/\r\n?/g, '\n');
  const element = useKeptSelection(shown);
  const direction = directionOfText(text);
  const takeCompletion = (event: TargetedKeyboardEvent<HTMLTextAreaElement>): boolean => {
    if (!completion || event.shiftKey || event.currentTarget.selectionStart < shown.length) return false;
    const key = keyName(event);
    if (key !== 'Tab' && key !== (direction === 'rtl' ? 'ArrowLeft' : 'ArrowRight')) return false;
    event.preventDefault();
    // Unlike setting the value, this can be undone.
    return document.execCommand('insertText', false, key === 'Tab' ? /^\s*\S*/.exec(completion)?.[0] : completion);
  };
  return (
    <div class="growing" lang={language} dir={direction}>
      <span aria-hidden="true">
        <span class="typed">{shown}</span>
        <span class="completion">{completion}</span>
        {'\u200b'}
      </span>
      <textarea
        ref={element}
        rows={1}
        aria-label={label}
        tabIndex={tabbable ? 0 : -1}
        value={shown}
        onInput={(event) => onText(event.currentTarget.value.replaceAll('\n', lineEnd))}
        onKeyDown={(event) => event.isComposing || takeCompletion(event) || onKeyDown?.(event)}
      />
    </div>
  );
}
