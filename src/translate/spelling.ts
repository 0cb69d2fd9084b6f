/**
 * Spelling changes between cognates (`-ción` to `-tion`), learnt by a small phrase-based system whose words are letters
 * (Nakov and Tiedemann 2012). It is trained on the linked word pairs that are spelt alike.
 */
import { inlineExecutor } from '../core/executor.js';
import { rowsOf } from '../core/rows.js';
import { encodeText, mapSides, type Sides } from '../corpus/corpus.js';
import { Decoder } from '../decode/decoder.js';
import { BASIC_FEATURES, type DecoderModel } from '../decode/model.js';
import { estimateLanguageModel } from '../lm/kneser-ney.js';
import { buildPhraseTable } from '../phrases/build-table.js';
import { VocabularyBuilder } from '../text/vocabulary.js';
import { alignWords } from '../word-align/align-words.js';

/** Marks both ends of a word. No token holds a space. */
const EDGE = ' ';
const LEAST_LIKENESS = 0.4;
const LEAST_COGNATES = 100;
const MOST_COGNATES = 5000;
const MOST_TARGET_WORDS = 20_000;
const LETTER_ORDER = 6;
const CANDIDATES = 30;
/** For each letter. Below this, about one new word in thirty is right, and a copy misleads a reader less. */
const PLAUSIBLE_SCORE = -0.33;

export function isSpellable(word: string): boolean {
  return /^[\p{L}\p{M}]{5,30}$/u.test(word);
}

const lettersOf = (word: string): string[] => [EDGE, ...word, EDGE];

function letterPairs(word: string): Set<string> {
  const bare = EDGE + word.normalize('NFD').replace(/\p{M}/gu, '');
  return new Set(Array.from({ length: bare.length - 1 }, (_, at) => bare.slice(at, at + 2)));
}

/** Dice's coefficient of the two words' letter pairs, without accents. */
export function likeness({ source, target }: Sides<string>): number {
  const [first, second] = [letterPairs(source), letterPairs(target)];
  return (2 * [...first].filter((pair) => second.has(pair)).length) / (first.size + second.size);
}

/** Undefined when the languages share too few cognates. */
export async function trainSpelling(
  wordPairs: readonly Sides<string>[],
  targetWords: readonly string[],
): Promise<DecoderModel | undefined> {
  const cognates = wordPairs
    .filter((pair) => isSpellable(pair.source) && isSpellable(pair.target) && likeness(pair) >= LEAST_LIKENESS)
    .slice(0, MOST_COGNATES);
  if (cognates.length < LEAST_COGNATES) return undefined;
  const corpus = mapSides(cognates[0], (_, side) => encodeText(cognates.map((pair) => lettersOf(pair[side]))));
  // The corpus is too small to be worth sending anywhere.
  const executor = inlineExecutor;
  const { links } = await alignWords(corpus, { heuristic: 'grow-diag-final-and' }, executor);
  const options = { maxLength: 6, smoothing: 'kneser-ney', maxTargets: 8, compact: true } as const;
  const table = await buildPhraseTable({ corpus, wordLinks: [links] }, options, executor);
  const letters = new VocabularyBuilder(corpus.target.vocabulary);
  const words = targetWords.filter(isSpellable).slice(0, MOST_TARGET_WORDS);
  const spelt = rowsOf(
    Int32Array,
    words.map((word) => lettersOf(word).map((letter) => letters.add(letter))),
  );
  const model = await estimateLanguageModel(spelt, letters.size, { order: LETTER_ORDER }, executor);
  return {
    table,
    features: [...BASIC_FEATURES, { type: 'language-model', name: 'lm', model }],
    weights: {
      lm: 0.35,
      wordPenalty: -0.5,
      phrasePenalty: -0.2,
      targetGivenSource: 0.4,
      sourceGivenTarget: 0.3,
      lexicalTargetGivenSource: 0.1,
      lexicalSourceGivenTarget: 0.1,
    },
    search: { distortionLimit: 0, beamSize: 10 },
  };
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
    const found = this.decoder.translate({ tokens: lettersOf(word) }, { nBest: CANDIDATES, distinct: true });
    return found.map(({ tokens, score }) => ({
      word: tokens.join('').replaceAll(EDGE, ''),
      margin: score - found[0].score,
      plausible: score / (word.length + 2) > PLAUSIBLE_SCORE,
    }));
  }
}
