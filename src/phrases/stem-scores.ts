/**
 * Further lexical weights for a phrase table, from word-align/stem-model.ts. Each word of a pair scores
 * ln Σ p(its stem | a stem on the other side), whatever the pair's links are.
 */

import { sharedArray } from '../core/arrays.js';
import { collect, type Executor, type Task } from '../core/executor.js';
import { mapSides, type ParallelCorpus, type Sides } from '../corpus/corpus.js';
import { totalCells } from '../word-align/shard.js';
import { EMPTY_STEM, type StemModel, trainStemModel } from '../word-align/stem-model.js';
import {
  LOWEST_SCORE,
  MAX_PHRASE_LENGTH,
  PhraseTable,
  type PhraseTableData,
  type ScoreColumn,
} from './phrase-table.js';

/** The probability of a word that nothing explains. */
const FLOOR = 1e-3;
/** Scores are relative to this usual probability, so that an option from outside the table loses nothing by having none. */
const USUAL = 0.15;
/** Source words times target words, over all pairs: about 40,000 pairs. Time and memory grow with it, and the gain shrinks. */
const MOST_CELLS = 20e6;

export const isStemScore = (name: string): boolean => /^(?:source|target)Stems\d+$/.test(name);

export function suitsStemScores(corpus: ParallelCorpus): boolean {
  return totalCells(mapSides(corpus, (text) => text.sentences)) <= MOST_CELLS;
}

/** For each stem of one side, `FLOOR` plus its probability given the empty word. */
function unexplained({ stems, index, probabilities }: StemModel): Sides<Float64Array> {
  return mapSides(stems, (ofWords, side) =>
    new Float64Array(ofWords.length + 1).map((_, stem) => {
      const entry = side === 'source' ? index.find(stem, EMPTY_STEM) : index.find(EMPTY_STEM, stem);
      return FLOOR + (entry < 0 ? 0 : probabilities[side][entry]);
    }),
  );
}

function logProduct(sums: Float64Array, length: number): number {
  let product = 1;
  for (let at = 0; at < length; at++) product *= Math.min(1, sums[at]) / USUAL;
  return Math.min(-LOWEST_SCORE, Math.max(LOWEST_SCORE, Math.log(product)));
}

function stemColumns(data: PhraseTableData, model: StemModel): Sides<ScoreColumn> {
  const table = new PhraseTable(data);
  const { stems, index, probabilities } = model;
  const { offsets, values: targets } = data.targets;
  const least = unexplained(model);
  const sums = mapSides(stems, () => new Float64Array(MAX_PHRASE_LENGTH));
  const columns = mapSides(stems, () =>
    sharedArray<ScoreColumn>(data.scoreUnit === 1 ? Float32Array : Int16Array, table.pairCount),
  );
  for (let phrase = 0; phrase < data.trie.words.length; phrase++) {
    const source = table.source(phrase).map((word) => stems.source[word]);
    for (let pair = table.firstPair(phrase); pair < table.endPair(phrase); pair++) {
      const length = offsets[pair + 1] - offsets[pair];
      for (let i = 0; i < source.length; i++) sums.source[i] = least.source[source[i]];
      for (let j = 0; j < length; j++) {
        const target = stems.target[targets[offsets[pair] + j]];
        sums.target[j] = least.target[target];
        for (let i = 0; i < source.length; i++) {
          const entry = index.find(source[i], target);
          if (entry < 0) continue;
          sums.source[i] += probabilities.source[entry];
          sums.target[j] += probabilities.target[entry];
        }
      }
      columns.source[pair] = logProduct(sums.source, source.length) / data.scoreUnit;
      columns.target[pair] = logProduct(sums.target, length) / data.scoreUnit;
    }
  }
  return columns;
}

export interface StemScoreInputs {
  readonly table: PhraseTableData;
  /** With the table's word ids. */
  readonly corpus: ParallelCorpus;
  /** In letters. Each gives two columns. */
  readonly stemLengths: readonly number[];
}

export const stemScoreTask: Task<StemScoreInputs, number, Sides<ScoreColumn>> = {
  label: 'Scoring stems',
  local: true,
  prepare:
    ({ table, corpus }) =>
    (letters) =>
      stemColumns(table, trainStemModel(corpus, letters)),
};

export async function withStemScores(inputs: StemScoreInputs, executor: Executor): Promise<PhraseTableData> {
  const { table, stemLengths } = inputs;
  if (stemLengths.length === 0) return table;
  const columns = await collect(executor.map(stemScoreTask, inputs, stemLengths));
  return {
    ...table,
    scoreNames: [
      ...table.scoreNames,
      ...stemLengths.flatMap((letters) => [`sourceStems${letters}`, `targetStems${letters}`]),
    ],
    scores: [...table.scores, ...columns.flatMap(({ source, target }) => [source, target])],
  };
}
