// The corpora that learning is measured on, and chrF as it is counted there.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { loadModel, train, withRuntime } from '../dist/index.js';
import { readPairsToLearn } from '../dist/jobs/learn.js';
import { takeAccessKey } from '../dist/message/access-keys.js';
import { chrf } from '../dist/metrics/chrf.js';
import { measure } from '../dist/metrics/metric.js';

export const CATALOGUES = ['de', 'ru', 'ja', 'tr'];
export const LOW_RESOURCE = ['bzd', 'cni', 'hch', 'shp'];

const silent = { progress() {}, note() {}, warn() {} };

function filesOf(data, language) {
  if (LOW_RESOURCE.includes(language)) {
    const folder = join(data, 'low-resource', language);
    return { from: 'es', inputs: [join(folder, 'train')], dev: join(folder, 'dev') };
  }
  const folder = join(data, 'catalogues', language);
  const inputs = readdirSync(join(folder, 'train')).map((name) => join(folder, 'train', name));
  return { from: 'en', inputs, dev: join(folder, 'dev.po') };
}

/** The model, which is trained into `models` unless it is there, with its training pairs and the pairs to replay. */
export async function openSet(data, models, language) {
  const { from, inputs, dev } = filesOf(data, language);
  const out = join(models, language);
  if (!existsSync(out)) await withRuntime({}, (runtime) => train({ inputs, from, to: language, out }, runtime));
  const model = await loadModel(out);
  const read = async (files) => (await readPairsToLearn({ inputs: files }, model.languages, silent)).pairs;
  return { model, trained: await read(inputs), replayed: await read([dev]) };
}

export const withoutKey = (text) => takeAccessKey(text, () => true).text;

/** The statistics of each translation against its reference. Where an access key stands is left out of account. */
export function statisticsOf(pairs) {
  const segments = pairs.map(([ours, real]) => ({ hypothesis: withoutKey(ours), references: [withoutKey(real)] }));
  const rows = measure(chrf, segments, { lowercase: false });
  return segments.map((_, at) => rows.subarray(at * chrf.width, (at + 1) * chrf.width));
}

export function chrfOf(pairs) {
  const total = new Float64Array(chrf.width);
  for (const row of statisticsOf(pairs)) for (const [at, count] of row.entries()) total[at] += count;
  return chrf.score(total);
}
