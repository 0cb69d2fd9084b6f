// Moses's translations, scores and feature values, and models that are exported to it.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { twinbank } from '../twinbank.js';

const TOLERANCE = 0.01;
/** Moses2's mean score on reference/de-en, with cube pruning and a pop limit of 400. */
const MOSES2_MEAN = -201.114;
const EXPORTED_SENTENCES = 50;
/** Exports are compared by their scores, so neither decoder may miss the best translation. */
const WIDE_BEAM = '1000';

const linesOf = (text) => text.trimEnd().split('\n');
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

function agreement(name, ours, theirs, share) {
  const equal = ours.filter((score, i) => Math.abs(score - theirs[i]) <= TOLERANCE).length;
  const passed = ours.length === theirs.length && equal >= share * theirs.length;
  return { name, passed, detail: `${equal} of ${theirs.length} totals within ${TOLERANCE}` };
}

/** By sentence, words and spans. Derivations that cut the same words differently are told apart by the spans. */
function derivationsOf(list) {
  const entries = linesOf(list).map((line) => line.split('|||').map((field) => field.trim()));
  return new Map(entries.map(([id, words, values, total, spans]) => [`${id}|${words}|${spans}`, `${values} ${total}`]));
}

function sameValues(ours, theirs) {
  const [a, b] = [ours.split(/ +/), theirs.split(/ +/)];
  return a.length === b.length && a.every((item, i) => item === b[i] || Math.abs(item - b[i]) <= TOLERANCE);
}

export default function* ({ reference, set, work, peers }) {
  const file = (name) => join(reference, name);
  const read = (name) => readFileSync(file(name), 'utf8');
  const translate = (model, text, ...flags) => twinbank(['translate', model, '--tokenized', ...flags], text);
  const scoresOf = (...call) => linesOf(translate(...call, '--json')).map((line) => JSON.parse(line).score);
  const storedScores = (name) => linesOf(read(name)).map(Number.parseFloat);
  const [ini, source] = [file('moses.ini'), read('test.de')];

  const scores = scoresOf(ini, source);
  if (set === 'de-en') {
    const detail = `${mean(scores).toFixed(4)} against Moses2's ${MOSES2_MEAN}`;
    yield { name: 'decoder: mean score', passed: mean(scores) >= MOSES2_MEAN, detail };
  } else {
    yield agreement('decoder: best translations', scores, storedScores('test.1best.scored'), 0.98);
    const monotone = scoresOf(ini, source, '--distortion-limit', '0');
    yield agreement('decoder: monotone translations', monotone, storedScores('test.1best.scored.monotone'), 0.98);
  }

  const ours = derivationsOf(translate(ini, source, '--n-best', '10'));
  const theirs = derivationsOf(read('test.10best'));
  const shared = [...theirs.keys()].filter((key) => ours.has(key));
  const different = shared.filter((key) => !sameValues(ours.get(key), theirs.get(key))).length;
  yield {
    name: 'decoder: feature values',
    passed: different === 0 && shared.length >= 0.85 * theirs.size,
    detail: `${shared.length} of Moses's ${theirs.size} 10-best derivations found, ${different} with other values`,
  };

  const unsupported = join(work, 'unsupported.ini');
  writeFileSync(unsupported, read('moses.ini').replace('\nDistortion\n', '\nOpSequenceModel name=OSM0 path=osm\n'));
  let message = 'it was accepted';
  try {
    twinbank(['translate', unsupported], '', { stdio: 'pipe' });
  } catch (error) {
    message = error.stderr;
  }
  const named = message.includes('OpSequenceModel');
  yield { name: 'decoder: an unsupported feature', passed: named, detail: named ? 'refused by name' : message };

  const sample = `${linesOf(source).slice(0, EXPORTED_SENTENCES).join('\n')}\n`;
  for (const recipe of ['paper', 'moses']) {
    const [model, exported] = [join(work, `${recipe}-model`), join(work, `${recipe}-export`)];
    const corpus = [file('train'), '--from', 'de', '--to', 'en', '--tokenized'];
    twinbank(['train', ...corpus, '--recipe', recipe, '--out', model]);
    twinbank(['export', model, '--out', exported]);
    const exportedIni = join(exported, 'moses.ini');
    const expected = scoresOf(model, sample, '--beam', WIDE_BEAM);
    yield agreement(
      `export of ${recipe}: reloaded`,
      scoresOf(exportedIni, sample, '--beam', WIDE_BEAM),
      expected,
      0.98,
    );
    const name = `export of ${recipe}: in Moses`;
    if (!peers.moses) {
      yield { name, skipped: 'give --moses PROGRAM' };
      continue;
    }
    const options = { input: sample, encoding: 'utf8', stdio: 'pipe' };
    const output = execFileSync(
      peers.moses,
      ['-f', exportedIni, '-v', '0', '-stack', WIDE_BEAM, '-output-hypo-score'],
      options,
    );
    yield agreement(name, linesOf(output).map(Number.parseFloat), expected, 0.98);
  }
}
