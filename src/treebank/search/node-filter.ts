import type { Rows } from '../../core/rows.js';
import type { Side } from '../../corpus/corpus.js';
import type { ParallelTreebank } from '../treebank.js';
import { type Block, type ScanHeap, SIDE_OFFSETS } from './block.js';
import { type NodeTests, nodeTests, type RelativeTest } from './node-conditions.js';
import { type NodeIndex, nodeIndexOf } from './node-index.js';
import type { Phrase } from './phrase-finder.js';
import { nodePatterns, type TreebankQuery } from './query.js';

/** A query's conditions on the nodes of one side. */
export class NodeFilter {
  private readonly index: NodeIndex;
  private readonly sentences: Rows<Int32Array>;
  private readonly tests: NodeTests;
  private readonly minLength: number;
  private readonly maxLength: number;
  private readonly looksAtSpan: boolean;
  /** The addresses of the phrase's masks, and of where it ends in the present block. They are 0 without a phrase. */
  private readonly masks: number;
  private phraseEnds = 0;

  constructor(
    private readonly heap: ScanHeap,
    { corpus, trees, languages }: ParallelTreebank,
    query: TreebankQuery,
    private readonly side: Side,
    private readonly phrase: Phrase | undefined,
  ) {
    const covers = query.shape?.split('-')[side === 'source' ? 0 : 1];
    this.index = nodeIndexOf(trees[side]);
    this.sentences = corpus[side].sentences;
    this.tests = nodeTests(heap, this.index, nodePatterns(query, side), languages[side]);
    this.minLength = covers === 'phrase' ? 2 : 1;
    this.maxLength = covers === 'word' ? 1 : query.exact && phrase ? phrase.length : 0xffff;
    this.looksAtSpan = Boolean(covers || phrase);
    this.masks = phrase ? heap.put(phrase.masks) : 0;
  }

  /** Closes the pairs whose sentences lack the words. */
  findWords(block: Block): void {
    const { heap, phrase, sentences } = this;
    if (!phrase) return;
    this.phraseEnds = heap.take(block.valueCount(sentences) * Int32Array.BYTES_PER_ELEMENT);
    heap.kernel.findEnds(block.offsets(sentences), block.values(sentences), this.masks, phrase.length, this.phraseEnds);
  }

  /** Fails each candidate whose node breaks a condition. */
  narrow(block: Block): void {
    const { heap, side, index, minLength, maxLength } = this;
    const { own, parent, child } = this.tests;
    const offset = SIDE_OFFSETS[side];
    const kinds = (): number => block.byNode(side, index.kinds);
    const relative = ({ fits, flip, above }: RelativeTest): number[] => {
      return [offset, kinds(), fits, flip, block.byNode(side, above), above.BYTES_PER_ELEMENT];
    };
    if (own) heap.kernel.requireKind(offset, kinds(), own);
    if (this.looksAtSpan) {
      const nodes = block.values(index.trees.nodes);
      heap.kernel.requireSpan(offset, nodes, minLength, maxLength, block.offsets(this.sentences), this.phraseEnds);
    }
    if (parent) heap.kernel.requireParent(...relative(parent));
    if (child) {
      const count = block.nodeCount(side);
      const room = [heap.take(count * Int32Array.BYTES_PER_ELEMENT), heap.take(count + 1)];
      heap.kernel.requireChild(...relative(child), block.byNode(side, child.places), ...room, count);
    }
  }
}
