// The Sub-Tree Aligner's links, from the same trees and lexical tables.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { twinbank } from '../twinbank.js';

const LINES_PER_PAIR = 4;
const LINK_LINE = 2;

function split(output) {
  const lines = output.split('\n');
  const isLinkLine = (number) => number % LINES_PER_PAIR === LINK_LINE;
  const links = lines.flatMap((line, number) =>
    isLinkLine(number) ? (line.match(/\d+ \d+/g) ?? []).map((link) => `${number}: ${link}`) : [],
  );
  return { trees: lines.filter((_, number) => number % LINES_PER_PAIR < LINK_LINE), links };
}

export default function* ({ reference }) {
  const flags = ['--from', 'de', '--to', 'en', '--recipe', 'paper', '--lexicon', join(reference, 'lex')];
  const ours = split(twinbank(['align-trees', join(reference, 'treealign.in.gz'), ...flags]));
  const theirs = split(gunzipSync(readFileSync(join(reference, 'treealign.out.gz'))).toString());

  const equal = theirs.trees.filter((tree, number) => tree === ours.trees[number]).length;
  yield {
    name: 'tree aligner: trees, ids and merged chains',
    passed: equal === theirs.trees.length && equal === ours.trees.length,
    detail: `${equal} of ${theirs.trees.length} lines are identical`,
  };

  const wanted = new Set(theirs.links);
  const f = (200 * ours.links.filter((link) => wanted.has(link)).length) / (ours.links.length + theirs.links.length);
  yield {
    name: 'tree aligner: links',
    passed: f >= 98,
    detail: `F ${f.toFixed(2)}; ${ours.links.length} links against ${theirs.links.length}`,
  };
}
