/** The last check, on a sentence's finished translation. It says only what a person would want to look at. */
import { mapSides, otherSide, SIDES, type Sides } from '../corpus/corpus.js';
import { withoutAccents } from './learn-names.js';
import type { Meaning } from './meaning.js';
import { numberChanges } from './number-changes.js';

/** Something in a translation that a person should look at. */
export interface Warning {
  readonly kind: string;
  readonly message: string;
}

export interface CheckedSentence {
  /** Cased tokens. */
  readonly tokens: Sides<readonly string[]>;
  /** The positions of words in an idiom or a term, which need no counterpart of their own. */
  readonly excused: Sides<ReadonlySet<number>>;
  /** The source positions of the names. */
  readonly names: readonly number[];
  /** The source positions of the other words that were copied for lack of a translation. */
  readonly untranslated: readonly number[];
  /** The source positions of the words that no word of the translation stands for. */
  readonly omitted: readonly number[];
}

/** One unknown word is easily seen. A sentence of which this many, and this share, are left is no translation. */
const LEAST_UNTRANSLATED = 3;
const UNTRANSLATED_SHARE = 0.25;

/** Shorter words are mostly grammar, which often has no word of its own in a translation. */
const CONTENT_WORD = /^\p{L}{7}/u;

const SIDE_NAMES: Sides<string> = { source: 'source', target: 'translation' };

const quoted = (words: readonly string[]): string => words.map((word) => `"${word}"`).join(', ');

/** The first word of at least `letters` letters that comes again within `distance` words. */
function repeatedWord(words: readonly string[], letters: number, distance: number): string | undefined {
  return words.find(
    (word, at) =>
      word.length >= letters && /^\p{L}+$/u.test(word) && words.slice(at + 1, at + 1 + distance).includes(word),
  );
}

export function checkSentence(sentence: CheckedSentence, meaning: Meaning): Warning[] {
  const { tokens, excused, names, untranslated, omitted } = sentence;
  const words = mapSides(tokens, (own, side) => own.map((token) => meaning.rules[side].lower(token)));
  const warnings: Warning[] = [];
  const warn = (kind: string, message: string): unknown => warnings.push({ kind, message });
  const sourceWords = (places: readonly number[]): string[] => places.map((at) => tokens.source[at]);
  for (const side of meaning.seesNegation ? SIDES : []) {
    const other = otherSide(side);
    const negations = meaning.negation[side].negationsIn(words[side]).filter((at) => !excused[side].has(at));
    if (negations.length === 0 || meaning.negation[other].mayNegate(words[other])) continue;
    const named = quoted(negations.map((at) => tokens[side][at]));
    warn(
      'negation',
      `The ${SIDE_NAMES[side]} is negated by ${named}, and the ${SIDE_NAMES[other]} does not seem to be.`,
    );
  }
  for (const { side, text, position } of numberChanges(words, meaning)) {
    if (!excused[side].has(position)) warn('number', `The ${SIDE_NAMES[otherSide(side)]} lacks the number "${text}".`);
  }
  const lostNames = names.filter(
    (at) => !excused.source.has(at) && !tokens.target.map(withoutAccents).includes(withoutAccents(tokens.source[at])),
  );
  if (lostNames.length > 0) warn('name', `The translation lacks the name ${quoted(sourceWords(lostNames))}.`);
  const repeated = repeatedWord(words.source, 2, 4) ? undefined : repeatedWord(words.target, 5, 2);
  if (repeated) warn('repetition', `The translation repeats "${repeated}", and the source does not.`);
  const missing = omitted.filter((at) => !excused.source.has(at) && CONTENT_WORD.test(tokens.source[at]));
  if (missing.length > 0) warn('omission', `The translation may leave out ${quoted(sourceWords(missing))}.`);
  const wordCount = tokens.source.filter((token) => /\p{L}/u.test(token)).length;
  if (untranslated.length >= Math.max(LEAST_UNTRANSLATED, UNTRANSLATED_SHARE * wordCount)) {
    const left = quoted([...new Set(sourceWords(untranslated))].slice(0, 10));
    warn('untranslated', `${untranslated.length} of ${wordCount} words are not translated: ${left}.`);
  }
  return warnings;
}
