// lmplz's model and KenLM's scores.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { twinbank } from '../twinbank.js';

/** What KenLM's `query` gives on reference/de-en/test.en. */
const SAMPLE_PERPLEXITIES = { 'europarl.lm': 1.321408e12, 'test.arpa': 1.390413e13, 'test_nounk.arpa': 3.658978e68 };

function ngramsOf(arpa) {
  const rows = arpa.split('\n').map((line) => line.split('\t'));
  return new Map(rows.filter((row) => row.length > 1).map(([p, words, backoff = 0]) => [words, [+p, +backoff]]));
}

export default function* ({ data, reference, work }) {
  const file = (name) => join(reference, name);
  const score = (model, text, ...flags) => twinbank(['lm', 'score', model, text, '--tokenized', ...flags]);
  const perplexityOf = (model, text) => JSON.parse(score(model, text, '--summary', '--json')).perplexity;

  const model = join(work, 'lm.arpa');
  twinbank(['lm', 'train', file('train.en'), '--tokenized', '--order', '5', '--out', model]);
  const ours = ngramsOf(readFileSync(model, 'utf8'));
  const theirs = ngramsOf(gunzipSync(readFileSync(file('lm.arpa.gz'))).toString());
  let missing = 0;
  let largest = 0;
  for (const [words, values] of theirs) {
    if (!ours.has(words)) missing++;
    else largest = Math.max(largest, ...values.map((value, i) => Math.abs(value - ours.get(words)[i])));
  }
  yield {
    name: 'language model: n-grams',
    passed: missing === 0 && ours.size === theirs.size && largest < 1e-4,
    detail: `${ours.size} against ${theirs.size}, ${missing} missing; log10 values differ by at most ${largest.toFixed(6)}`,
  };

  const expected = Number(/including OOVs:\s+(\S+)/.exec(readFileSync(file('test.en.perplexity'), 'utf8'))[1]);
  const perplexity = perplexityOf(model, file('test.en'));
  yield {
    name: 'language model: perplexity',
    passed: Math.abs(perplexity / expected - 1) < 0.001,
    detail: `${perplexity.toFixed(4)} against ${expected.toFixed(4)}`,
  };

  const stored = [...readFileSync(file('test.en.lmscores'), 'utf8').matchAll(/Total: (\S+) OOV: (\d+)/g)];
  const lines = score(file('lm.arpa.gz'), file('test.en')).trimEnd().split('\n');
  const equal = lines.filter((line, i) => {
    const [total, unknown] = line.split('\t');
    return Math.abs(total - stored[i][1]) < 1e-4 && unknown === stored[i][2];
  }).length;
  yield {
    name: "language model: sentence scores with lmplz's model",
    passed: equal === stored.length,
    detail: `${equal} of ${stored.length} within 0.0001`,
  };

  const text = join(data, 'reference', 'de-en', 'test.en');
  for (const [name, kenlm] of Object.entries(SAMPLE_PERPLEXITIES)) {
    const sampled = perplexityOf(join(data, 'formats', 'arpa', name), text);
    yield {
      name: `language model: perplexity with ${name}`,
      passed: Math.abs(sampled / kenlm - 1) < 1e-4,
      detail: `${sampled.toPrecision(6)} against ${kenlm.toPrecision(6)}`,
    };
  }
}
