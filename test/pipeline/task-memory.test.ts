import { expect, test } from 'vitest';
import { type Executor, inlineExecutor } from '../../src/core/executor.js';
import { silentReporter } from '../../src/core/reporter.js';
import { trainStages } from '../../src/jobs/train.js';
import { unsavedStage } from '../../src/runtime/stages.js';
import { flatten } from '../../src/store/container.js';
import { recipeOf } from '../../src/train/recipes.js';
import { scratch } from '../support/files.js';
import { toyCorpus } from '../word-align/toy-corpus.js';

const { source, target } = toyCorpus(25, 8);

/** Trains on copies of one text, so that more copies make a longer corpus but no larger tables. */
async function sharedBytesByTask(copies) {
  const lines = source.map((words, at) => `${words.join(' ')}\t${target[at].join(' ')}\n`);
  const path = scratch({ 'corpus.tsv': lines.join('').repeat(copies) });
  const tasks = new Map<string, { local?: boolean; bytes: number }>();
  const executor: Executor = {
    map(task, shared, shards) {
      const { json, arrays } = flatten(shared);
      const bytes = arrays.reduce((sum, array) => sum + array.byteLength, json.length);
      tasks.set(task.label, { local: task.local, bytes: Math.max(bytes, tasks.get(task.label)?.bytes ?? 0) });
      return inlineExecutor.map(task, shared, shards);
    },
  };
  // One side is parsed, and the other gets induced trees. The word-order model is left out: it has a fixed
  // largest size, but a corpus as small as this gets a smaller one.
  const recipe = {
    ...recipeOf('best'),
    tunesItself: false,
    features: ['class-models', 'operation-sequence'],
    preorders: false,
  };
  const request = { inputs: [path('corpus.tsv')], from: 'en', to: 'fi', tokenized: true, recipe, out: path('model') };
  await trainStages(request, { executor, reporter: silentReporter, seed: 1, stage: unsavedStage });
  return tasks;
}

test('what every cluster job of a training run must load does not grow with the corpus', async () => {
  const [few, many] = [await sharedBytesByTask(8), await sharedBytesByTask(16)];
  const addedTokens = 8 * source.flat().length;
  const growing = [...many].filter(([label, { bytes }]) => bytes - few.get(label).bytes >= addedTokens);
  expect(growing.filter(([, { local }]) => !local)).toEqual([]);
  // These two do hold the corpus, which shows that the measure notices it.
  expect(growing.map(([label]) => label)).toEqual(
    expect.arrayContaining(['Counting phrase pairs', 'Scoring phrase pairs']),
  );
  expect([...many.keys()]).toEqual(
    expect.arrayContaining(['Learning word links', 'Parsing', 'Inducing brackets', 'Linking trees']),
  );
});
