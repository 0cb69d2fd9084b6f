/** Counts what each label and each relation turns into. */
import { withCapacity } from '../../core/arrays.js';
import { PairIndex } from '../../core/pair-index.js';
import { mapSides, type Sides } from '../../corpus/corpus.js';
import { NO_PARENT, type Trees } from '../../syntax/trees.js';
import { type NodeColumn, nodeIndexOf } from './node-index.js';
import type { LabelPairCount } from './query.js';

/** Stands for the partner of a node that has no link. */
export const NO_NODE = -1;

class ValuePairCounter {
  private readonly index = new PairIndex(1024);
  private counts: Uint32Array = new Uint32Array(1024);
  private readonly sourceIds: NodeColumn['ids'];
  private readonly targetIds: NodeColumn['ids'];

  constructor(private readonly columns: Sides<NodeColumn>) {
    this.sourceIds = columns.source.ids;
    this.targetIds = columns.target.ids;
  }

  add(source: number, target: number): void {
    const id = this.index.add(
      source === NO_NODE ? 0 : this.sourceIds[source],
      target === NO_NODE ? 0 : this.targetIds[target],
    );
    if (id === this.counts.length) this.counts = withCapacity(this.counts, id + 1);
    this.counts[id]++;
  }

  /** The most frequent first. */
  list(): LabelPairCount[] {
    const { pairs, size } = this.index;
    return Array.from({ length: size }, (_, id) => ({
      source: this.columns.source.values[pairs[2 * id]].join(),
      target: this.columns.target.values[pairs[2 * id + 1]].join(),
      count: this.counts[id],
    }))
      .filter(({ source, target }) => source || target)
      .sort((a, b) => b.count - a.count);
  }
}

/** The pairs of node numbers that one sentence pair has shown so far, as a list for each first number. */
class SeenPlaces {
  /** The index of each list's last entry, counted through the whole search. */
  private readonly lasts = new Int32Array(NO_PARENT + 1).fill(-1);
  private readonly seconds: number[] = [];
  private readonly earlier: number[] = [];
  private base = 0;
  private size = 0;

  clear(): void {
    this.base += this.size;
    this.size = 0;
  }

  /** Whether the pair is new. */
  add(first: number, second: number): boolean {
    const last = this.lasts[first] - this.base;
    for (let entry = last; entry >= 0; entry = this.earlier[entry]) if (this.seconds[entry] === second) return false;
    this.seconds[this.size] = second;
    this.earlier[this.size] = last;
    this.lasts[first] = this.base + this.size++;
    return true;
  }
}

/** Nodes count through the nodes of all pairs. */
export class MatchCounts {
  total = 0;
  readonly labels: ValuePairCounter;
  readonly relations: ValuePairCounter;
  private readonly places: Sides<Uint16Array>;
  private readonly seen = new SeenPlaces();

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
      source === NO_NODE ? NO_PARENT : places.source[source],
      target === NO_NODE ? NO_PARENT : places.target[target],
    );
    if (isNew) this.relations.add(source, target);
  }
}
