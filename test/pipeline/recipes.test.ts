import { expect, test } from 'vitest';
import { train } from '../../src/jobs/train.js';
import { withRuntime } from '../../src/runtime/runtime.js';
import { flatten } from '../../src/store/container.js';
import { RECIPES } from '../../src/train/recipes.js';
import { scratch } from '../support/files.js';
import { toyCorpus } from '../word-align/toy-corpus.js';

const { source, target } = toyCorpus(60, 8);
const corpus = source.map((words, at) => `${words.join(' ')}\t${target[at].join(' ')}\n`).join('');

async function tableWith(phrases) {
  const path = scratch({ 'corpus.tsv': corpus });
  const recipe = { ...RECIPES.paper, phrases };
  const request = { inputs: [path('corpus.tsv')], from: 'sv', to: 'fi', tokenized: true, recipe, out: path('model') };
  return (await withRuntime({ threads: 1 }, (runtime) => train(request, runtime))).model.decoder.table;
}

test.each([{ kinds: ['wt'] }, { maxSingletonLength: 1 }])(
  "a recipe's own %j makes the table smaller",
  async (limit) => {
    const bytesOf = (table) => flatten(table).arrays.reduce((sum, array) => sum + array.byteLength, 0);
    expect(bytesOf(await tableWith(limit))).toBeLessThan(bytesOf(await tableWith({})));
  },
);
