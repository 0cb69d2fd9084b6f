// symal's five heuristics and Moses's lexical tables, from mgiza's two directions.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { twinbank } from '../twinbank.js';

const HEURISTICS = ['intersect', 'union', 'grow-diag', 'grow-diag-final', 'grow-diag-final-and'];
/** One step of the seventh decimal, for a value that lies halfway. */
const TOLERANCE = 1.01e-7;

const linesOf = (text) => text.replace(/\n$/, '').split('\n');
/** The order of the links within a line means nothing. */
const linkSets = (text) => linesOf(text).map((line) => line.trim().split(' ').sort().join(' '));

function readTable(path) {
  const entry = (line) => [line.slice(0, line.lastIndexOf(' ')), Number(line.slice(line.lastIndexOf(' ')))];
  return new Map(linesOf(readFileSync(path, 'utf8')).map(entry));
}

export default function* ({ reference, work }) {
  const file = (name) => join(reference, name);
  const directions = ['--forward', file('forward.align'), '--reverse', file('reverse.align')];
  for (const heuristic of HEURISTICS) {
    const name = `word links: ${heuristic}`;
    if (!existsSync(file(`aligned.${heuristic}`))) {
      yield { name, skipped: 'this set does not store it' };
      continue;
    }
    const ours = linkSets(twinbank(['align-words', ...directions, '--heuristic', heuristic]));
    const theirs = linkSets(readFileSync(file(`aligned.${heuristic}`), 'utf8'));
    const equal = theirs.filter((line, index) => line === ours[index]).length;
    const passed = equal === theirs.length && ours.length === theirs.length;
    yield { name, passed, detail: `${equal} of ${theirs.length} lines identical` };
  }
  const corpus = [file('train'), '--from', 'de', '--to', 'en', '--tokenized'];
  twinbank(['align-words', ...corpus, ...directions, '--lexicon', join(work, 'lex')]);
  for (const table of ['lex.f2e', 'lex.e2f']) {
    const [ours, theirs] = [readTable(join(work, table)), readTable(file(table))];
    const equal = [...theirs].filter(([words, value]) => Math.abs(ours.get(words) - value) <= TOLERANCE).length;
    yield {
      name: `word links: ${table}`,
      passed: equal === theirs.size && ours.size === theirs.size,
      detail: `${ours.size} entries against ${theirs.size}, ${equal} equal to seven decimals`,
    };
  }
}
