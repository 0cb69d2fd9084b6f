import type { VNode } from 'preact';
import type { Sides } from '../../corpus/corpus.js';
import type { LineTranslation } from '../../translate/line-translation.js';
import { directionOf, writtenTokens } from '../wording.js';
import { ORIGINS, originOf } from './origins.js';

interface PhrasesProps {
  readonly line: LineTranslation;
  readonly languages: Sides<string>;
  readonly selected: number | undefined;
  readonly onSelect: (phrase: number) => void;
}

/** A translated line, in which each phrase is a button. */
export function Phrases({ line, languages, selected, onSelect }: PhrasesProps): VNode {
  const pieces = writtenTokens(line.targetTokens, line.translation);
  return (
    <p class="phrases" lang={languages.target} dir={directionOf(line.targetTokens)}>
      {line.phrases.map((phrase, index) => {
        const text = pieces.slice(phrase.target.start, phrase.target.end).join('');
        const origin = originOf(phrase);
        return [
          text.startsWith(' ') && ' ',
          // biome-ignore lint/a11y/useSemanticElements: a button element cannot break across lines.
          <span
            role="button"
            tabIndex={0}
            class={origin}
            title={ORIGINS[origin].meaning}
            aria-pressed={index === selected}
            onFocus={() => onSelect(index)}
          >
            {text.trim()}
          </span>,
        ];
      })}
    </p>
  );
}
