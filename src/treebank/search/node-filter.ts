import type { Side } from '../../corpus/corpus.js';
import { NODE_END, NODE_FIELDS, NODE_START, type Trees } from '../../syntax/trees.js';
import type { ParallelTreebank } from '../treebank.js';
import { type NodeMarks, passingNodes } from './node-conditions.js';
import { nodeIndexOf } from './node-index.js';
import { NEVER, type Phrase } from './phrase-finder.js';
import { nodePatterns, type TreebankQuery } from './query.js';

/** A query's conditions on the nodes of one side. */
export class NodeFilter {
  private readonly nodes: Trees['nodes'];
  private readonly marks: NodeMarks | undefined;
  private readonly minLength: number;
  private readonly maxLength: number;
  private readonly looksAtSpan: boolean;
  /** From `findEnds`, for the present pair. With no phrase, they stay 0. */
  private readonly phraseEnds = new Int32Array(NEVER);

  constructor(
    { trees, languages }: ParallelTreebank,
    query: TreebankQuery,
    side: Side,
    private readonly phrase: Phrase | undefined,
  ) {
    const covers = query.shape?.split('-')[side === 'source' ? 0 : 1];
    this.nodes = trees[side].nodes;
    this.marks = passingNodes(nodeIndexOf(trees[side]), nodePatterns(query, side), languages[side]);
    this.minLength = covers === 'phrase' ? 2 : 1;
    this.maxLength = covers === 'word' ? 1 : query.exact && phrase ? phrase.length : 0xffff;
    this.looksAtSpan = Boolean(covers || phrase);
  }

  /** Turns to a pair, and says whether its sentence holds the words. */
  enter(pair: number): boolean {
    this.phrase?.findEnds(pair, this.phraseEnds);
    return this.phraseEnds[0] !== NEVER;
  }

  /** `node` counts through the nodes of all pairs. */
  passes(node: number): boolean {
    if (this.marks && this.marks[node] === 0) return false;
    if (!this.looksAtSpan) return true;
    const start = this.nodes.values[node * NODE_FIELDS + NODE_START];
    const end = this.nodes.values[node * NODE_FIELDS + NODE_END];
    return end - start >= this.minLength && end - start <= this.maxLength && this.phraseEnds[start] <= end;
  }
}
