/** A search goes through the pairs in blocks. What it needs of a block is copied to the kernel, where it stays in the cache. */
import type { NumberArray } from '../../core/arrays.js';
import type { KernelHeap } from '../../core/kernel-heap.js';
import { valueIn } from '../../core/maps.js';
import type { Rows, Span } from '../../core/rows.js';
import { mapSides, type Side, type Sides } from '../../corpus/corpus.js';
import { firstNode, type Trees } from '../../syntax/trees.js';

export type ScanHeap = KernelHeap<
  | 'enterBlock'
  | 'findEnds'
  | 'averageLinks'
  | 'listLinks'
  | 'listNodes'
  | 'narrowKinds'
  | 'requireKind'
  | 'requireSpan'
  | 'requireParent'
  | 'requireChild'
  | 'dropFailed'
  | 'averageCandidates'
  | 'requireNewPlaces'
  | 'countValues'
>;

/** A candidate's layout, as in scan.kernel.ts. */
export const CANDIDATE_BYTES = 16;
export const SIDE_OFFSETS: Sides<number> = { source: 0, target: 4 };

export class Block {
  readonly nodes: Sides<Span>;
  private readonly size: number;
  private readonly open: number;
  private readonly confidences: number;
  private readonly starts: number;
  private readonly copies = new Map<NumberArray, number>();

  /** Only the pairs that `isOpen` accepts can be hits. */
  constructor(
    private readonly heap: ScanHeap,
    trees: Sides<Trees>,
    readonly pairs: Span,
    isOpen: (pair: number) => boolean,
  ) {
    this.nodes = mapSides(trees, (own) => ({ start: firstNode(own, pairs.start), end: firstNode(own, pairs.end) }));
    this.size = pairs.end - pairs.start;
    this.open = heap.take(this.size * Int32Array.BYTES_PER_ELEMENT);
    this.confidences = heap.take(this.size * Float64Array.BYTES_PER_ELEMENT);
    this.starts = heap.take((this.size + 1) * Int32Array.BYTES_PER_ELEMENT);
    const open = heap.ints(this.open, this.size);
    for (let at = 0; at < open.length; at++) open[at] = Number(isOpen(pairs.start + at));
    heap.kernel.enterBlock(this.size, this.open, this.confidences, this.starts);
  }

  /** The address of the block's offsets. */
  offsets({ offsets }: Rows<NumberArray>): number {
    return this.copy(offsets, this.pairs.start, this.pairs.end + 1);
  }

  /** The address of the block's values. */
  values({ offsets, values }: Rows<NumberArray>): number {
    return this.copy(values, offsets[this.pairs.start], offsets[this.pairs.end]);
  }

  valueCount({ offsets }: Rows<NumberArray>): number {
    return offsets[this.pairs.end] - offsets[this.pairs.start];
  }

  /** The address of the block's part of an array that has an element for each node. */
  byNode(side: Side, array: NumberArray): number {
    return this.copy(array, this.nodes[side].start, this.nodes[side].end);
  }

  nodeCount(side: Side): number {
    return this.nodes[side].end - this.nodes[side].start;
  }

  eachHit(visit: (pair: number, confidence: number) => void): void {
    const open = this.heap.ints(this.open, this.size);
    const confidences = new Float64Array(open.buffer, this.confidences, this.size);
    for (let at = 0; at < open.length; at++) if (open[at]) visit(this.pairs.start + at, confidences[at]);
  }

  /** Their nodes count from the block's first. */
  candidates(): Sides<number>[] {
    const starts = this.heap.ints(this.starts, this.size + 1);
    return Array.from({ length: (starts[this.size] - starts[0]) / CANDIDATE_BYTES }, (_, at) =>
      mapSides(SIDE_OFFSETS, (offset) => this.heap.ints(starts[0] + at * CANDIDATE_BYTES + offset, 1)[0]),
    );
  }

  private copy(array: NumberArray, start: number, end: number): number {
    return valueIn(this.copies, array, () => this.heap.put(array.subarray(start, end)));
  }
}
