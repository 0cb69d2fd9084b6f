/** Counts what each label and each relation turns into. */
import { withCapacity } from '../../core/arrays.js';
import { mapSides, type Sides } from '../../corpus/corpus.js';
import { NO_PARENT, type Trees } from '../../syntax/trees.js';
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

  add(source: number, target: number): void {
    const id = source === NO_NODE ? 0 : this.sourceIds[source];
    this.rows[id] ??= new Uint32Array(this.columns.target.values.length);
    this.rows[id][target === NO_NODE ? 0 : this.targetIds[target]]++;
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

/** The pairs of nodes that one sentence pair has shown so far, as a list for each first node. */
class SeenPairs {
  /** By the low bits of a node, which tell those of one sentence apart: its list's last entry, through the whole search. */
  private readonly lasts = new Int32Array(NO_PARENT + 1).fill(-1);
  private seconds: Int32Array = new Int32Array(1024);
  private earlier: Int32Array = new Int32Array(1024);
  private base = 0;
  private size = 0;

  clear(): void {
    this.base += this.size;
    this.size = 0;
  }

  /** Whether the pair is new. */
  add(first: number, second: number): boolean {
    const last = this.lasts[first & NO_PARENT] - this.base;
    for (let entry = last; entry >= 0; entry = this.earlier[entry]) if (this.seconds[entry] === second) return false;
    if (this.size === this.seconds.length) {
      this.seconds = withCapacity(this.seconds, this.size + 1);
      this.earlier = withCapacity(this.earlier, this.size + 1);
    }
    this.seconds[this.size] = second;
    this.earlier[this.size] = last;
    this.lasts[first & NO_PARENT] = this.base + this.size++;
    return true;
  }
}

/** Nodes count through the nodes of all pairs. */
export class MatchCounts {
  total = 0;
  readonly labels: ValuePairCounter;
  readonly relations: ValuePairCounter;
  private readonly places: Sides<Hierarchy['places']>;
  private readonly seen = new SeenPairs();

  constructor(trees: Sides<Trees>) {
    const indices = mapSides(trees, nodeIndexOf);
    this.labels = new ValuePairCounter(mapSides(indices, (index) => index.labels()));
    this.relations = new ValuePairCounter(mapSides(indices, (index) => index.relations()));
    this.places = mapSides(indices, (index) => index.dependencies().places);
  }

  startPair(): void {
    this.seen.clear();
  }

  /** A word and the phrases that it heads share one relation, so two head words count once, however many links they have. */
  add(source: number, target: number): void {
    const { places } = this;
    this.total++;
    this.labels.add(source, target);
    const isNew = this.seen.add(
      source === NO_NODE ? NO_NODE : source + places.source[source],
      target === NO_NODE ? NO_NODE : target + places.target[target],
    );
    if (isNew) this.relations.add(source, target);
  }
}
