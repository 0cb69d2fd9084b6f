interface Waiting<Item, Result> {
  readonly item: Item;
  readonly signal?: AbortSignal;
  readonly resolve: (result: Result) => void;
  readonly reject: (error: unknown) => void;
}

export interface BatchLimits<Item> {
  /** How many batches run at once. */
  readonly lanes: number;
  /** The most that a batch's sizes add up to. A larger item goes alone. */
  readonly capacity: number;
  /** Default: 1. */
  readonly sizeOf?: (item: Item) => number;
}

/** Stopping a batch costs a new thread, so one that nobody wants may still end by itself within this time. */
const GRACE_MS = 500;

/**
 * Runs items at once while there is a free lane, and otherwise gathers them into batches. Under load, the threads are
 * then woken once for a batch and not for every item, and a lone item never waits. Callers take turns, so one who
 * brings a single item does not wait for all of another's.
 */
export class Batcher<Item, Result> {
  /** A queue for each caller, who is known by their signal. The first has the next turn. */
  private readonly queues = new Map<AbortSignal | undefined, Waiting<Item, Result>[]>();
  private busyLanes = 0;

  constructor(
    /** Gives one result for each item. The signal says that all of their callers have left. */
    private readonly runAll: (items: readonly Item[], signal: AbortSignal) => Promise<readonly Result[]>,
    private readonly limits: BatchLimits<Item>,
  ) {}

  /** Once `signal` is aborted, the item is dropped. */
  run(item: Item, signal?: AbortSignal): Promise<Result> {
    return new Promise((resolve, reject) => {
      const queue = this.queues.get(signal) ?? [];
      queue.push({ item, signal, resolve, reject });
      this.queues.set(signal, queue);
      if (this.busyLanes < this.limits.lanes) void this.fillLane();
    });
  }

  private async fillLane(): Promise<void> {
    this.busyLanes++;
    for (let batch = this.nextBatch(); batch.length > 0; batch = this.nextBatch()) await this.settle(batch);
    this.busyLanes--;
  }

  private nextBatch(): Waiting<Item, Result>[] {
    const batch: Waiting<Item, Result>[] = [];
    let size = 0;
    // A queue that is set again goes to the end of the map, where this loop meets it again.
    for (const [signal, queue] of this.queues) {
      if (signal?.aborted) {
        for (const { reject } of queue.splice(0)) reject(signal.reason);
      } else {
        size += this.limits.sizeOf?.(queue[0].item) ?? 1;
        if (batch.length > 0 && size > this.limits.capacity) break;
        batch.push(...queue.splice(0, 1));
      }
      this.queues.delete(signal);
      if (queue.length > 0) this.queues.set(signal, queue);
    }
    return batch;
  }

  private async settle(batch: readonly Waiting<Item, Result>[]): Promise<void> {
    try {
      const results = await this.runWhileWanted(batch);
      for (const [index, { resolve }] of batch.entries()) resolve(results[index]);
    } catch (error) {
      // One caller's bad item must not fail the others'.
      for (const entry of batch) {
        if (batch.length === 1 || entry.signal?.aborted) entry.reject(error);
        else await this.settle([entry]);
      }
    }
  }

  private async runWhileWanted(batch: readonly Waiting<Item, Result>[]): Promise<readonly Result[]> {
    const items = batch.map(({ item }) => item);
    const unwanted = new AbortController();
    const watch = setInterval(() => batch.every(({ signal }) => signal?.aborted) && unwanted.abort(), GRACE_MS);
    try {
      return await this.runAll(items, unwanted.signal);
    } finally {
      clearInterval(watch);
    }
  }
}
