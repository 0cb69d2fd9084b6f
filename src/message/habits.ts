/** How a corpus writes what the models do not see: its quotation marks, end marks and access keys. */

import { mostFrequent } from '../core/counts.js';
import { type KeyManner, takeAccessKey } from './access-keys.js';
import { findPairs } from './marks.js';
import { modelMark } from './model-words.js';

/** Where the corpus shows nothing, a field is absent and the source's way is kept. */
export interface Habits {
  /** The opening and the closing mark. */
  readonly quotes?: readonly string[];
  /** By the form that the models know, the form that the corpus writes: `。` for `.`. */
  readonly marks?: Readonly<Record<string, string>>;
  /** Whether a question or an exclamation opens with `¿` or `¡`. */
  readonly invertsMarks?: boolean;
  readonly accessKeys?: KeyManner;
}

/** Enough to show a habit. A larger corpus is sampled evenly. */
export const HABIT_SAMPLE = 5000;

const WRITTEN_MARKS = ['.', '?', '!', ':', '…', '(', ')'];

/** Where raw lines put their access keys. */
export function learnKeyManner(lines: readonly string[]): KeyManner | undefined {
  return mostFrequent(lines.flatMap((line) => takeAccessKey(line).key?.manner ?? []))[0];
}

/** The habits that tokens show: all but that of the access keys. */
export function learnHabits(sentences: Iterable<readonly string[]>): Habits {
  const quotes: string[] = [];
  const forms = new Map(WRITTEN_MARKS.map((mark) => [mark, [] as string[]]));
  let [questions, inverted] = [0, 0];
  for (const tokens of sentences) {
    for (const token of tokens) forms.get(modelMark(token))?.push(token);
    for (const { opening, closing, kind } of findPairs(tokens.map((text) => ({ text })))) {
      if (kind === 'quote') quotes.push(`${tokens[opening]} ${tokens[closing]}`);
    }
    if (tokens.includes('?')) questions++;
    if (tokens.includes('¿')) inverted++;
  }
  const marks = [...forms].flatMap(([mark, written]) => (written.length > 0 ? [[mark, mostFrequent(written)[0]]] : []));
  return {
    quotes: mostFrequent(quotes)[0]?.split(' '),
    marks: Object.fromEntries(marks),
    invertsMarks: questions > 0 ? 2 * inverted > questions : undefined,
  };
}
