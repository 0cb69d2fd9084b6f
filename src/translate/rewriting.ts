/** Before the decoder sees a sentence, its words may be put into the target's order and its compounds split. */
import type { Tree } from '../syntax/trees.js';

/** For each word of the rewritten sentence, the position of the token that it came from. Parts stay together. */
export type Places = ArrayLike<number>;

/** Where each original token went: it became the words from `starts[token]` up to `ends[token]`. */
export class Moves {
  readonly starts: number[];
  readonly ends: number[];

  constructor(places: Places) {
    this.starts = new Array(places.length).fill(0);
    this.ends = new Array(places.length).fill(0);
    for (let at = places.length - 1; at >= 0; at--) this.starts[places[at]] = at;
    for (let at = 0; at < places.length; at++) this.ends[places[at]] = at + 1;
  }

  /** The words that the tokens [start, end) became, unless others now stand among them. */
  spanOf(start: number, end: number): { start: number; end: number } | undefined {
    let [first, last, words] = [Number.POSITIVE_INFINITY, 0, 0];
    for (let token = start; token < end; token++) {
      first = Math.min(first, this.starts[token]);
      last = Math.max(last, this.ends[token]);
      words += this.ends[token] - this.starts[token];
    }
    return last - first === words ? { start: first, end: last } : undefined;
  }

  /** The same constituents over the rewritten words. One that was torn apart gives way to its children. */
  treesOf(tree: Tree): Tree[] {
    const span = this.spanOf(tree.start, tree.end);
    const children = tree.children.flatMap((child) => this.treesOf(child)).sort((a, b) => a.start - b.start);
    if (!span) return children;
    const { label } = tree;
    if (children.length === 0 && span.end - span.start > 1) {
      for (let start = span.start; start < span.end; start++)
        children.push({ label, start, end: start + 1, children: [] });
    }
    return [{ label, ...span, children }];
  }
}
