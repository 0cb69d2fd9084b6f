/** The last check, on a sentence's finished translation. It says only what a person would want to look at. */
import { mapSides, type Sides } from '../corpus/corpus.js';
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

const quoted = (words: readonly string[]): string => words.map((word) => `"${word}"`).join(', ');

function negationWarnings({ tokens, excused }: CheckedSentence, words: Sides<string[]>, meaning: Meaning): Warning[] {
  if (!meaning.seesNegation) return [];
  const negations = mapSides(words, (own, side) =>
    meaning.negation[side].negationsIn(own).filter((at) => !excused[side].has(at)),
  );
  const mayNegate = mapSides(words, (own, side) => meaning.negation[side].mayNegate(own));
  const named = mapSides(negations, (places, side) => quoted(places.map((at) => tokens[side][at])));
  if (negations.source.length > 0 && !mayNegate.target) {
    return [
      {
        kind: 'negation',
        message: `The source is negated by ${named.source}, and the translation does not seem to be.`,
      },
    ];
  }
  if (negations.target.length > 0 && !mayNegate.source) {
    return [
      {
        kind: 'negation',
        message: `The translation is negated by ${named.target}, and the source does not seem to be.`,
      },
    ];
  }
  return [];
}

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
  const warnings = negationWarnings(sentence, words, meaning);
  for (const { side, text, position } of numberChanges(words, meaning)) {
    if (excused[side].has(position)) continue;
    const message =
      side === 'source' ? `The translation lacks the number "${text}".` : `The source lacks the number "${text}".`;
    warnings.push({ kind: 'number', message });
  }
  const lostNames = names.filter(
    (at) => !excused.source.has(at) && !tokens.target.map(withoutAccents).includes(withoutAccents(tokens.source[at])),
  );
  if (lostNames.length > 0) {
    warnings.push({
      kind: 'name',
      message: `The translation lacks the name ${quoted(lostNames.map((at) => tokens.source[at]))}.`,
    });
  }
  const repeated = repeatedWord(words.source, 2, 4) ? undefined : repeatedWord(words.target, 5, 2);
  if (repeated)
    warnings.push({
      kind: 'repetition',
      message: `The translation repeats "${repeated}", and the source does not.`,
    });
  const missing = omitted.filter((at) => !excused.source.has(at) && CONTENT_WORD.test(tokens.source[at]));
  if (missing.length > 0) {
    warnings.push({
      kind: 'omission',
      message: `The translation may leave out ${quoted(missing.map((at) => tokens.source[at]))}.`,
    });
  }
  const wordCount = tokens.source.filter((token) => /\p{L}/u.test(token)).length;
  if (untranslated.length >= Math.max(LEAST_UNTRANSLATED, UNTRANSLATED_SHARE * wordCount)) {
    const left = quoted([...new Set(untranslated.map((at) => tokens.source[at]))].slice(0, 10));
    warnings.push({
      kind: 'untranslated',
      message: `${untranslated.length} of ${wordCount} words are not translated: ${left}.`,
    });
  }
  return warnings;
}
