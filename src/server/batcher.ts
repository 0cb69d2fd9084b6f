interface Waiting<Item, Result> {
  readonly item: Item;
  readonly resolve: (result: Result) => void;
  readonly reject: (error: unknown) => void;
}

/**
 * Runs items at once while there is a free lane, and otherwise gathers them into batches. Under load, the threads are
 * then woken once for a batch and not for every item, and a lone item never waits.
 */
export class Batcher<Item, Result> {
  private readonly waiting: Waiting<Item, Result>[] = [];

  constructor(
    /** Gives one result for each item. */
    private readonly runAll: (items: readonly Item[]) => Promise<readonly Result[]>,
    private freeLanes: number,
    private readonly batchSize: number,
  ) {}

  run(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ item, resolve, reject });
      if (this.freeLanes > 0) void this.fillLane();
    });
  }

  private async fillLane(): Promise<void> {
    this.freeLanes--;
    while (this.waiting.length > 0) await this.settle(this.waiting.splice(0, this.batchSize));
    this.freeLanes++;
  }

  private async settle(batch: readonly Waiting<Item, Result>[]): Promise<void> {
    try {
      const results = await this.runAll(batch.map(({ item }) => item));
      for (const [index, { resolve }] of batch.entries()) resolve(results[index]);
    } catch (error) {
      if (batch.length === 1) return batch[0].reject(error);
      // One caller's bad item must not fail the others'.
      for (const entry of batch) await this.settle([entry]);
    }
  }
}
