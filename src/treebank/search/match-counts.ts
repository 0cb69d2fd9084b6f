/** Counts what each label and each relation turns into. */
import { withRoom } from '../../core/arrays.js';
import { mapSides, type Sides } from '../../corpus/corpus.js';
import { firstNode, nodeCount, type Trees } from '../../syntax/trees.js';
import { type Hierarchy, type NodeColumn, nodeIndexOf } from './node-index.js';
import type { LabelPairCount } from './query.js';

/** Stands for the partner of a node that has no link. */
export const NO_NODE = -1;

class ValuePairCounter {
  /** For each source value that has occurred, the count of each target value. */
  private readonly rows: (Uint32Array | undefined)[];
  private readonly sourceIds: NodeColumn['ids'];
  private readonly targetIds: NodeColumn['ids'];

  constructor(private readonly columns: Sides<NodeColumn>) {
    this.rows = columns.source.values.map(() => undefined);
    this.sourceIds = columns.source.ids;
    this.targetIds = columns.target.ids;
  }

  add(source: number, target: number, times: number): void {
    const id = source === NO_NODE ? 0 : this.sourceIds[source];
    this.rows[id] ??= new Uint32Array(this.columns.target.values.length);
    this.rows[id][target === NO_NODE ? 0 : this.targetIds[target]] += times;
  }

  /** The most frequent first. */
  list(): LabelPairCount[] {
    const { source: sources, target: targets } = mapSides(this.columns, ({ values }) => values.map(String));
    const counted: LabelPairCount[] = [];
    for (const [id, source] of sources.entries()) {
      this.rows[id]?.forEach((count, at) => {
        if (count > 0 && (source || targets[at])) counted.push({ source, target: targets[at], count });
      });
    }
    return counted.sort((a, b) => b.count - a.count);
  }
}

/** Nodes count through the nodes of all pairs. */
export class MatchCounts {
  total = 0;
  readonly labels: ValuePairCounter;
  readonly relations: ValuePairCounter;
  private readonly places: Sides<Hierarchy['places']>;
  /** A cell for each source and target node of the present pair: `stamp` once they have counted as head words. */
  private counted: Int32Array = new Int32Array();
  private stamp = 0;
  private firstSource = 0;
  private firstTarget = 0;
  private width = 0;

  constructor(private readonly trees: Sides<Trees>) {
    const indices = mapSides(trees, nodeIndexOf);
    this.labels = new ValuePairCounter(mapSides(indices, (index) => index.labels()));
    this.relations = new ValuePairCounter(mapSides(indices, (index) => index.relations()));
    this.places = mapSides(indices, (index) => index.dependencies().places);
  }

  startPair(pair: number): void {
    const { source, target } = this.trees;
    this.stamp++;
    this.firstSource = firstNode(source, pair);
    this.firstTarget = firstNode(target, pair);
    this.width = firstNode(target, pair + 1) - this.firstTarget;
    this.counted = withRoom(this.counted, nodeCount(source, pair) * this.width);
  }

  /** A word and the phrases that it heads share one relation, so two head words count once, however many links they have. */
  add(source: number, target: number): void {
    const { places, counted, stamp } = this;
    const row = source === NO_NODE ? 0 : source + places.source[source] - this.firstSource;
    const column = target === NO_NODE ? 0 : target + places.target[target] - this.firstTarget;
    this.total++;
    this.labels.add(source, target, 1);
    this.relations.add(source, target, Number(counted[row * this.width + column] !== stamp));
    counted[row * this.width + column] = stamp;
  }
}
