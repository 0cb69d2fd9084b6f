/** Counts what each label and each relation turns into. */
import { mapSides, SIDES, type Side, type Sides } from '../../corpus/corpus.js';
import type { ParallelTreebank } from '../treebank.js';
import type { Block, ScanHeap } from './block.js';
import { type NodeColumn, type NodeIndex, nodeIndexOf } from './node-index.js';
import type { LabelPairCount } from './query.js';

/** A hash table that `countValues` of scan.kernel.ts fills. */
class ValuePairCounter {
  private readonly ids: Sides<number>;
  private readonly slots: number;
  private readonly table: number;

  constructor(
    private readonly heap: ScanHeap,
    private readonly columns: Sides<NodeColumn>,
    mostMatches: number,
  ) {
    const mostKeys = Math.min(mostMatches, columns.source.values.length * columns.target.values.length);
    this.ids = mapSides(columns, ({ ids }) => heap.put(ids));
    this.slots = 2 ** Math.ceil(Math.log2(1.5 * mostKeys + 1));
    this.table = heap.put(new Int32Array(2 * this.slots));
  }

  add(kinds: Sides<number>): void {
    const { heap, ids, table, slots } = this;
    const columns = this.columns.target.values.length;
    heap.kernel.countValues(kinds.source, ids.source, kinds.target, ids.target, columns, table, slots - 1);
  }

  /** The most frequent first. */
  list(limit: number): LabelPairCount[] {
    const { source: sources, target: targets } = mapSides(this.columns, ({ values }) => values.map(String));
    const table = this.heap.ints(this.table, 2 * this.slots);
    const counted: { key: number; count: number }[] = [];
    for (let at = 0; at < table.length; at += 2) {
      if (table[at + 1] > 0) counted.push({ key: (table[at] - 1) >>> 0, count: table[at + 1] });
    }
    return counted
      .sort((a, b) => b.count - a.count || a.key - b.key)
      .map(({ key, count }) => ({
        source: sources[Math.floor(key / targets.length)],
        target: targets[key % targets.length],
        count,
      }))
      .filter(({ source, target }) => source || target)
      .slice(0, limit);
  }
}

export class MatchCounts {
  readonly labels: ValuePairCounter;
  readonly relations: ValuePairCounter;
  private readonly indices: Sides<NodeIndex>;
  private readonly seenPlaces: number;

  /** With `unlinked`, the matches are that side's nodes alone. */
  constructor(
    private readonly heap: ScanHeap,
    { trees, treeLinks }: ParallelTreebank,
    unlinked: Side | undefined,
  ) {
    this.indices = mapSides(trees, nodeIndexOf);
    const mostMatches = unlinked ? this.indices[unlinked].kinds.length : treeLinks.confidence.length;
    const blank = ({ ids }: NodeColumn): NodeColumn => ({ ids: new Int32Array(ids.length), values: [[]] });
    [this.labels, this.relations] = (['label', 'relation'] as const).map((name) => {
      const columns = mapSides(this.indices, ({ columns }, side) =>
        unlinked && unlinked !== side ? blank(columns[name]) : columns[name],
      );
      return new ValuePairCounter(heap, columns, mostMatches);
    });
    this.seenPlaces = heap.take(Math.ceil((this.indices.source.largestTree * this.indices.target.largestTree) / 8));
  }

  /** A word and the phrases that it heads share one relation, so two head words count once, however many links they have. */
  add(block: Block): void {
    const kinds = mapSides(this.indices, (index, side) => block.byNode(side, index.kinds));
    const places = SIDES.flatMap((side) => {
      const { trees, dependencies } = this.indices[side];
      return [
        block.offsets(trees.nodes),
        block.byNode(side, dependencies.places),
        dependencies.places.BYTES_PER_ELEMENT,
      ];
    });
    this.labels.add(kinds);
    this.heap.kernel.requireNewPlaces(...places, this.seenPlaces);
    this.relations.add(kinds);
  }
}
