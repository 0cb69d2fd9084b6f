/** Shares the translator's threads among the clients of every route. */
import type { TranslatorPool } from '../jobs/translate.js';
import type { LineOptions, LineTranslation } from '../translate/line-translation.js';
import { Batcher } from './batcher.js';

/** What one request may ask for. */
export const MAX_TEXT_LENGTH = 50_000;
export const MAX_LINES = 500;

/** A second batch is ready when a thread finishes its first. */
const LANES_A_THREAD = 2;
const BATCH_LINES = 8;
/** A long line goes alone, so that it holds up no other and can be stopped. */
const BATCH_CHARACTERS = 2000;

export class TranslationQueue {
  private readonly plain: Batcher<string, LineTranslation>;
  /** Those who ask for more are people at the page, and do not queue with the programs that translate in bulk. */
  private readonly detailed: Batcher<[string, LineOptions], LineTranslation>;

  constructor(translator: TranslatorPool, threads: number) {
    const lanes = LANES_A_THREAD * threads;
    // A bad line ends up alone, and then its error must not give its place in a batch.
    const translateBatch = async (lines: readonly string[], signal: AbortSignal): Promise<LineTranslation[]> =>
      lines.length === 1
        ? [await translator.translate(lines[0], {}, signal)]
        : translator.translateAll(lines, {}, signal);
    this.plain = new Batcher(translateBatch, {
      lanes,
      capacity: BATCH_CHARACTERS,
      sizeOf: (line) => Math.max(line.length, BATCH_CHARACTERS / BATCH_LINES),
    });
    this.detailed = new Batcher(
      async ([[line, options]], signal) => [await translator.translate(line, options, signal)],
      { lanes, capacity: 1 },
    );
  }

  /** `hangUp` names the client, and drops its work when it aborts. */
  translate(line: string, hangUp: AbortSignal, options?: LineOptions): Promise<LineTranslation> {
    return options ? this.detailed.run([line, options], hangUp) : this.plain.run(line, hangUp);
  }
}
