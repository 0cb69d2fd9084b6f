/** Learns what guesser.ts and spelling.ts need. It is apart from them so that translating loads no aligner. */
import { sharedCopy } from '../core/arrays.js';
import { inlineExecutor, loneTask } from '../core/executor.js';
import { rowsOf } from '../core/rows.js';
import { encodeText, mapSides, type Sides } from '../corpus/corpus.js';
import { BASIC_FEATURES, type DecoderModel } from '../decode/model.js';
import { estimateLanguageModel } from '../lm/kneser-ney.js';
import { buildPhraseTable } from '../phrases/build-table.js';
import { PhraseTable, type PhraseTableData } from '../phrases/phrase-table.js';
import { Vocabulary, VocabularyBuilder } from '../text/vocabulary.js';
import { alignWords } from '../word-align/align-words.js';
import { type GuesserData, hasTranslation } from './guesser.js';
import { isSpellable, lettersOf, likeness } from './spelling.js';

const LEAST_LIKENESS = 0.4;
const LEAST_COGNATES = 100;
const MOST_COGNATES = 5000;
const MOST_TARGET_WORDS = 20_000;
const LETTER_ORDER = 6;

/** Undefined when the languages share too few cognates. */
async function trainSpelling(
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

export async function trainGuesser(data: PhraseTableData, targetCounts: Uint32Array): Promise<GuesserData> {
  const table = new PhraseTable(data);
  const [sourceWords, targetWords] = [data.vocabularies.source, data.vocabularies.target].map((words) =>
    new Vocabulary(words).words(),
  );
  const known = [...sourceWords.keys()].filter((word) => hasTranslation(table, word));
  const wordPairs: Sides<string>[] = known.flatMap((word) =>
    table
      .pairsFor([word])
      .filter((pair) => table.target(pair).length === 1)
      .map((pair) => ({ source: sourceWords[word], target: targetWords[table.target(pair)[0]] })),
  );
  return {
    alphabetical: sharedCopy(Int32Array.from(known.sort((a, b) => (sourceWords[a] < sourceWords[b] ? -1 : 1)))),
    targetCounts,
    spelling: await trainSpelling(wordPairs, [...new Set(wordPairs.map((pair) => pair.target))]),
  };
}

export const guesserTask = loneTask('Learning to guess words', trainGuesser);
