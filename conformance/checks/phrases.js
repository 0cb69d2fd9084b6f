// Moses's extracted pairs, phrase table and reordering table, from its own word links.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { twinbank } from '../twinbank.js';

/** Six printed digits, with room for one step of the last on each side. */
const TOLERANCE = 2e-5;

function linesOf(path) {
  const bytes = readFileSync(path);
  // As Latin-1, lines sort by their bytes.
  return (path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString('latin1').trimEnd().split('\n');
}

/** The third field holds the scores. Every other field, and the order of the lines, must be the same. */
function compareTables(name, ours, theirs) {
  let different = 0;
  let largest = 0;
  for (const [index, line] of theirs.entries()) {
    const [expected, actual] = [line, ours[index] ?? ''].map((text) => text.split(' ||| '));
    const [scores, ourScores] = [expected, actual].map((fields) => fields.splice(2, 1).join().split(' '));
    if (actual.join('\n') !== expected.join('\n') || scores.length !== ourScores.length) different++;
    else largest = Math.max(largest, ...scores.map((score, i) => Math.abs(ourScores[i] / score - 1)));
  }
  return {
    name: `phrases: ${name}`,
    passed: ours.length === theirs.length && different === 0 && largest <= TOLERANCE,
    detail: `${ours.length} against ${theirs.length}, ${different} differ; scores differ by at most ${largest.toExponential(1)} of their value`,
  };
}

export default function* ({ reference, work }) {
  const file = (name) => join(reference, name);
  const hasInstances = existsSync(file('extract.sorted.gz'));
  twinbank([
    ...['phrases', file('train'), '--from', 'de', '--to', 'en', '--tokenized'],
    ...['--word-links', file('aligned.grow-diag-final-and')],
    ...['--out', join(work, 'phrase-table'), '--reordering-table', join(work, 'reordering-table')],
    ...(hasInstances ? ['--extract', join(work, 'extract')] : []),
  ]);
  for (const name of ['extract', 'extract.inv', 'extract.o']) {
    if (!hasInstances) {
      yield { name: `phrases: ${name}`, skipped: 'this set stores no instances; the tables check their counts' };
      continue;
    }
    const ours = linesOf(join(work, name)).sort();
    const theirs = linesOf(file(`${name}.sorted.gz`));
    const equal = theirs.filter((line, index) => line === ours[index]).length;
    yield {
      name: `phrases: ${name}`,
      passed: equal === theirs.length && ours.length === theirs.length,
      detail: `${ours.length} instances against ${theirs.length}, ${equal} identical`,
    };
  }
  for (const name of ['phrase-table', 'reordering-table']) {
    yield compareTables(name, linesOf(join(work, name)), linesOf(file(`${name}.gz`)));
  }
}
