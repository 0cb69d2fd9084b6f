import { sharedArray, withCapacity } from '../core/arrays.js';
import { concatArrays } from '../core/columns.js';
import { collect, type Executor, shardSpans, type Task } from '../core/executor.js';
import { Random } from '../core/random.js';
import { type Rows, row, rowCount, selectRows } from '../core/rows.js';
import type { EncodedText } from '../corpus/corpus.js';
import { linkSource, linkTarget, type WordLinks } from '../corpus/links.js';
import { GROUPS, groupOf } from '../corpus/runs.js';
import { selectTrees, type Tree, type Trees, unpackNodes } from '../syntax/trees.js';
import { Vocabulary, type VocabularyData } from '../text/vocabulary.js';
import { Family, PAIR_FEATURES, type PreorderData, swapLogOdds } from './preorder.js';

const EPOCHS = 2;
const LEARNING_RATE = 0.08;
/** Damps the first steps of a rare feature. */
const FIRST_SQUARES = 0.5;
const MOST_BUCKETS = 1 << 20;

/** Sibling pairs whose order in the target is known. */
interface SwapExamples {
  readonly features: Int32Array;
  /** From -1 (the two keep their order) to 1 (they swap). */
  readonly outcomes: Float32Array;
  readonly groups: Uint8Array;
}

/** The share of link pairs that cross, less the share that do not. */
function outcomeOf(left: readonly number[], right: readonly number[]): number {
  let balance = 0;
  for (const first of left) for (const second of right) balance += Math.sign(first - second);
  return balance / (left.length * right.length || 1);
}

function swapExamples(vocabulary: Vocabulary, { sentenceGroups, sentences, trees, links }: ExampleShard): SwapExamples {
  let features: Int32Array = new Int32Array(0);
  const [outcomes, groups]: number[][] = [[], []];
  for (const [index, group] of sentenceGroups.entries()) {
    const words = vocabulary.wordsOf(row(sentences, index));
    const own = Array.from(row(links, index));
    const targetsOf = ({ start, end }: Tree): number[] =>
      own.filter((link) => linkSource(link) >= start && linkSource(link) < end).map(linkTarget);
    const pending = unpackNodes(trees, index).slice(0, 1);
    for (let node = pending.pop(); node; node = pending.pop()) {
      if (node.end - node.start === 1) continue;
      const family = new Family(node, words);
      for (const unit of family.units) pending.push(unit.node);
      const targets = family.isMovable ? family.units.map((unit) => targetsOf(unit.node)) : [];
      for (let left = 0; left < targets.length; left++) {
        for (let right = left + 1; right < targets.length; right++) {
          const outcome = outcomeOf(targets[left], targets[right]);
          if (outcome === 0) continue;
          features = withCapacity(features, (outcomes.length + 1) * PAIR_FEATURES);
          family.writeFeatures(left, right, features, outcomes.length * PAIR_FEATURES);
          outcomes.push(outcome);
          groups.push(group);
        }
      }
    }
  }
  return {
    features: features.slice(0, outcomes.length * PAIR_FEATURES),
    outcomes: Float32Array.from(outcomes),
    groups: Uint8Array.from(groups),
  };
}

/** Logistic regression by AdaGrad. */
function fitWeights({ features, outcomes, groups }: SwapExamples, leftOut: number, seed: number): PreorderData {
  const buckets = Math.min(MOST_BUCKETS, 2 ** Math.ceil(Math.log2(2 * outcomes.length + 256)));
  const weights = sharedArray(Float32Array, buckets);
  const squares = new Float32Array(buckets).fill(FIRST_SQUARES);
  const order = new Random(seed).permutation(outcomes.length).filter((example) => groups[example] !== leftOut);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (let step = 0; step < order.length; step++) {
      const at = order[step] * PAIR_FEATURES;
      const gradient = (1 + outcomes[order[step]]) / 2 - 1 / (1 + Math.exp(-swapLogOdds(weights, features, at)));
      for (let feature = at; feature < at + PAIR_FEATURES; feature++) {
        const bucket = features[feature] & (buckets - 1);
        squares[bucket] += gradient * gradient;
        weights[bucket] += (LEARNING_RATE * gradient) / Math.sqrt(squares[bucket]);
      }
    }
  }
  return { weights };
}

/** More than this many pairs teach little more. */
const MOST_PAIRS = 20_000;
const SHARD_PAIRS = 2500;

export interface PreorderModels {
  readonly whole: PreorderData;
  /** For each group, a model trained without it. Its mistakes on that group are like those on new text. */
  readonly without: readonly PreorderData[];
}

interface ExampleShard {
  readonly sentenceGroups: Uint8Array;
  readonly sentences: Rows<Int32Array>;
  readonly trees: Trees;
  readonly links: WordLinks;
}

export const exampleTask: Task<VocabularyData, ExampleShard, SwapExamples> = {
  label: 'Comparing word order',
  prepare(data) {
    const vocabulary = new Vocabulary(data);
    return (shard) => swapExamples(vocabulary, shard);
  },
};

export const fittingTask: Task<{ examples: SwapExamples; seed: number }, { leftOut: number }, PreorderData> = {
  label: 'Learning word order',
  local: true,
  prepare:
    ({ examples, seed }) =>
    ({ leftOut }) =>
      fitWeights(examples, leftOut, seed),
};

/** `text` is lower-cased. */
export async function trainPreorder(
  { text, trees, links, seed }: { text: EncodedText; trees: Trees; links: WordLinks; seed: number },
  executor: Executor,
): Promise<PreorderModels> {
  const sample = new Random(seed).permutation(rowCount(links)).slice(0, MOST_PAIRS);
  const shards = shardSpans(sample.length, SHARD_PAIRS).map(({ start, end }) => {
    const pairs = sample.slice(start, end);
    return {
      sentenceGroups: Uint8Array.from(pairs, (pair) => groupOf(pair, rowCount(links))),
      sentences: selectRows(text.sentences, pairs),
      trees: selectTrees(trees, pairs),
      links: selectRows(links, pairs),
    };
  });
  const parts = await collect(executor.map(exampleTask, text.vocabulary, shards));
  const examples = {
    features: concatArrays(Int32Array, parts, (part) => part.features),
    outcomes: concatArrays(Float32Array, parts, (part) => part.outcomes),
    groups: concatArrays(Uint8Array, parts, (part) => part.groups),
  };
  const fits = Array.from({ length: GROUPS + 1 }, (_, leftOut) => ({ leftOut }));
  const models = await collect(executor.map(fittingTask, { examples, seed }, fits));
  return { whole: models[GROUPS], without: models.slice(0, GROUPS) };
}
