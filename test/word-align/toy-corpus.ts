import { Random } from '../../src/core/random.js';
import { row, rowCount, rowsOf } from '../../src/core/rows.js';
import { encodeText } from '../../src/corpus/corpus.js';
import { linkSource, linkTarget, packLink, type WordLinks } from '../../src/corpus/links.js';

/** Links from lines such as `0-0 1-2`. */
export const linksOf = (...lines: string[]) =>
  rowsOf(
    Uint32Array,
    lines.map((line) => [...line.matchAll(/(\d+)-(\d+)/g)].map(([, i, j]) => packLink(+i, +j)).sort((a, b) => a - b)),
  );

export const linesOf = (links: WordLinks) =>
  Array.from({ length: rowCount(links) }, (_, pair) =>
    Array.from(row(links, pair), (link) => `${linkSource(link)}-${linkTarget(link)}`).join(' '),
  );

/**
 * Two made-up languages with known links and no likeness in spelling. The target swaps each word from the third
 * of the vocabulary that stands for adjectives with the next word, and has a particle that the source lacks.
 */
export function toyCorpus(pairs: number, longest = 12) {
  const random = new Random(7);
  const spell = (word: number, letters: string) =>
    [...word.toString(6).padStart(4, '0')].map((digit) => letters[+digit]).join('');
  const source: string[][] = [];
  const target: string[][] = [];
  const truth: string[] = [];
  for (let pair = 0; pair < pairs; pair++) {
    const words = Array.from({ length: 1 + random.below(longest) }, () => Math.floor(150 * random.float() ** 2));
    const order = [...words.keys()];
    for (let at = 0; at + 1 < words.length; at++) {
      if (words[at] % 3 === 0) [order[at], order[at + 1], at] = [at + 1, at, at + 1];
    }
    if (random.below(2) === 0) order.splice(random.below(order.length), 0, -1);
    source.push(words.map((word) => spell(word, 'abcdef')));
    target.push(order.map((at) => (at < 0 ? 'ko' : spell(words[at], 'uvwxyz'))));
    truth.push(order.map((at, place) => (at < 0 ? '' : `${at}-${place}`)).join(' '));
  }
  return {
    source,
    target,
    corpus: { source: encodeText(source), target: encodeText(target) },
    truth: linksOf(...truth),
  };
}
