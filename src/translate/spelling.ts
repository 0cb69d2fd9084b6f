/**
 * Spelling changes between cognates (`-ción` to `-tion`), learnt by a small phrase-based system whose words are letters
 * (Nakov and Tiedemann 2012). It is trained on the linked word pairs that are spelt alike.
 */
import type { Sides } from '../corpus/corpus.js';
import { Decoder } from '../decode/decoder.js';
import type { DecoderModel } from '../decode/model.js';

/** Marks both ends of a word. No token holds a space. */
const EDGE = ' ';
const CANDIDATES = 30;
/** For each letter. Below this, about one new word in thirty is right, and a copy misleads a reader less. */
const PLAUSIBLE_SCORE = -0.33;

export function isSpellable(word: string): boolean {
  return /^[\p{L}\p{M}]{5,30}$/u.test(word);
}

export const lettersOf = (word: string): string[] => [EDGE, ...word, EDGE];

export function letterPairs(word: string): Set<string> {
  const bare = EDGE + word.normalize('NFD').replace(/\p{M}/gu, '');
  return new Set(Array.from({ length: bare.length - 1 }, (_, at) => bare.slice(at, at + 2)));
}

/** Dice's coefficient of the two words' letter pairs, without accents. */
export function likeness({ source, target }: Sides<string>): number {
  return diceOf(letterPairs(source), letterPairs(target));
}

export function diceOf(first: ReadonlySet<string>, second: ReadonlySet<string>): number {
  let shared = 0;
  for (const item of first) if (second.has(item)) shared++;
  return (2 * shared) / (first.size + second.size || 1);
}

export interface Respelling {
  readonly word: string;
  /** Its model score less the best one's. */
  readonly margin: number;
  /** Whether it is likely enough to offer even though training never saw it. */
  readonly plausible: boolean;
}

export class Speller {
  private readonly decoder: Decoder;

  constructor(model: DecoderModel) {
    this.decoder = new Decoder(model);
  }

  /** Best first. */
  respell(word: string): Respelling[] {
    const found = this.decoder.wordings({ tokens: lettersOf(word) }, CANDIDATES);
    return found.map(({ tokens, score }) => ({
      word: tokens.join('').replaceAll(EDGE, ''),
      margin: score - found[0].score,
      plausible: score / (word.length + 2) > PLAUSIBLE_SCORE,
    }));
  }
}
