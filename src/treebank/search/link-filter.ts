import { mapSides, type Sides } from '../../corpus/corpus.js';
import { linkSource, linkTarget } from '../../corpus/links.js';
import { NODE_END, NODE_FIELDS, NODE_LABEL, NODE_START, type Trees } from '../../syntax/trees.js';
import type { ParallelTreebank } from '../treebank.js';
import { labelMask } from './patterns.js';
import type { Phrase } from './phrase-finder.js';
import type { TreebankQuery } from './query.js';

const REJECTED = -1;

/** A query's conditions on the node at one end of a link. */
class NodeFilter {
  private readonly labels: Uint8Array;
  private readonly minLength: number;
  private readonly maxLength: number;

  constructor(
    private readonly trees: Trees,
    label: string | undefined,
    covers: string | undefined,
    private readonly phrase: Phrase | undefined,
    exact: boolean,
  ) {
    this.labels = labelMask(trees.labels, label);
    this.minLength = Math.max(covers === 'phrase' ? 2 : 1, phrase?.length ?? 1);
    this.maxLength = covers === 'word' ? 1 : exact && phrase ? phrase.length : 0xffff;
  }

  /** The node's label if it passes, else `REJECTED`. */
  test(pair: number, node: number): number {
    const { offsets, values } = this.trees.nodes;
    const at = offsets[pair] + node * NODE_FIELDS;
    const label = values[at + NODE_LABEL];
    const start = values[at + NODE_START];
    const end = values[at + NODE_END];
    if (!this.labels[label] || end - start < this.minLength || end - start > this.maxLength) return REJECTED;
    return this.phrase && this.phrase.firstIn(pair, start, end) < 0 ? REJECTED : label;
  }
}

/** A query's conditions on one link. */
export class LinkFilter {
  /** False if the query asks for words alone, so that a pair needs no matching link. */
  readonly required: boolean;
  /** The labels of the link that last passed. */
  sourceLabel = 0;
  targetLabel = 0;
  private readonly nodes: Sides<NodeFilter>;
  private readonly links: Uint32Array;
  private readonly confidence: Float32Array;
  private readonly minConfidence: number;
  private readonly maxConfidence: number;

  constructor({ trees, treeLinks }: ParallelTreebank, query: TreebankQuery, phrases: Sides<Phrase | undefined>) {
    const { labels, shape, exact = false, minConfidence = 0, maxConfidence = 1 } = query;
    const [source, target] = shape?.split('-') ?? [];
    const covers = { source, target };
    this.nodes = mapSides(
      trees,
      (its, side) => new NodeFilter(its, labels?.[side], covers[side], phrases[side], exact),
    );
    this.required = Boolean(
      labels?.source || labels?.target || shape || exact || minConfidence > 0 || maxConfidence < 1,
    );
    this.links = treeLinks.links.values;
    this.confidence = treeLinks.confidence;
    // Confidence is stored in single precision, where 0.7 is a little under the double 0.7.
    this.minConfidence = Math.fround(minConfidence);
    this.maxConfidence = Math.fround(maxConfidence);
  }

  /** `index` counts through the links of all pairs. */
  passes(pair: number, index: number): boolean {
    if (this.confidence[index] < this.minConfidence || this.confidence[index] > this.maxConfidence) return false;
    this.sourceLabel = this.nodes.source.test(pair, linkSource(this.links[index]));
    if (this.sourceLabel === REJECTED) return false;
    this.targetLabel = this.nodes.target.test(pair, linkTarget(this.links[index]));
    return this.targetLabel !== REJECTED;
  }
}
