import { type Row, sourceOf } from '../../editor/rows.js';
import type { DraftsReply } from '../../server/api.js';
import type { Draft, Segment } from '../../translate/segment.js';
import type { Changes } from '../changes.js';
import { request } from '../client.js';

/** Small, so that the rows in view never wait long behind others. */
const BATCH_ROWS = 8;
const BATCH_CHARACTERS = 2000;
/** After a confirmation, only this many rows on each side of the view are redrafted until the user pauses. */
const NEAR_ROWS = 40;
const PAUSE_MS = 5000;
const RETRY_MS = 2000;

export interface RowDraft extends Draft {
  readonly source: string;
  /** Of the nearest stored pair. */
  readonly similarity?: number;
  /** The drafter's `lessons` when this was asked for. */
  readonly lessons: number;
}

export function segmentOf(row: Row): Segment {
  const { formats, count, context } = row.segment;
  return { text: sourceOf(row), formats, count, context };
}

function rowDraft(reply: DraftsReply['drafts'][number], source: string, lessons: number): RowDraft {
  if ('error' in reply)
    return { source, lessons, translation: '', warnings: [{ kind: 'error', message: reply.error }] };
  const { translation, warnings, match } = reply;
  return { source, lessons, translation, warnings, similarity: match?.similarity };
}

/** Keeps the drafts of the untouched rows up to date, nearest to the user first. */
export class Drafter {
  /** How often the model has been taught. */
  lessons = 0;
  error?: string;
  private readonly drafts = new Map<number, RowDraft>();
  /** The rows to draft first. Undefined while the editor is not shown. */
  private wanted?: readonly number[];
  private nearOnlyUntil = 0;
  private timer?: ReturnType<typeof setTimeout>;
  private running?: Promise<void>;
  private finishing = false;

  constructor(
    private readonly rows: () => readonly Row[],
    private readonly changes: Changes,
  ) {}

  /** A draft from before the last lesson is still shown, but not one for another source. */
  draftOf(index: number): RowDraft | undefined {
    const draft = this.drafts.get(index);
    return draft?.source === sourceOf(this.rows()[index]) ? draft : undefined;
  }

  isDue(index: number): boolean {
    return this.rows()[index].target.text === null && this.draftOf(index)?.lessons !== this.lessons;
  }

  want(rows: readonly number[] | undefined): void {
    this.wanted = rows;
    void this.run();
  }

  redraft(): void {
    this.lessons++;
    this.nearOnlyUntil = Date.now() + PAUSE_MS;
    this.changes.announce();
    void this.run();
  }

  /** Resolves once every draft is up to date. */
  async finish(): Promise<void> {
    this.finishing = true;
    do await this.run();
    while (!this.error && this.nextBatch().length > 0);
    this.finishing = false;
    if (this.error) throw new Error(this.error);
  }

  private run(): Promise<void> {
    this.running ??= this.draftDue().finally(() => {
      this.running = undefined;
    });
    return this.running;
  }

  private runIn(delay: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.run(), delay);
  }

  private *byUrgency(): Generator<number> {
    if (!this.wanted && !this.finishing) return;
    const { length } = this.rows();
    const wanted = this.wanted ?? [];
    yield* wanted;
    const centre = wanted.at(-1) ?? 0;
    const pause = this.finishing ? 0 : this.nearOnlyUntil - Date.now();
    if (pause > 0) this.runIn(pause);
    for (let distance = 0; distance < (pause > 0 ? NEAR_ROWS : length); distance++) {
      if (centre + distance < length) yield centre + distance;
      if (centre - distance >= 0) yield centre - distance;
    }
  }

  private nextBatch(): number[] {
    const batch = new Set<number>();
    let characters = 0;
    for (const index of this.byUrgency()) {
      if (!this.isDue(index) || batch.has(index)) continue;
      characters += sourceOf(this.rows()[index]).length;
      if (batch.size === BATCH_ROWS || (batch.size > 0 && characters > BATCH_CHARACTERS)) break;
      batch.add(index);
    }
    return [...batch];
  }

  private async draftDue(): Promise<void> {
    const failed = this.error;
    try {
      for (let batch = this.nextBatch(); batch.length > 0; batch = this.nextBatch()) {
        const { lessons } = this;
        const segments = batch.map((index) => segmentOf(this.rows()[index]));
        const { drafts } = await request<DraftsReply>('POST', 'drafts', { segments });
        for (const [at, index] of batch.entries())
          this.drafts.set(index, rowDraft(drafts[at], segments[at].text, lessons));
        this.error = undefined;
        this.changes.announce();
      }
      this.error = undefined;
    } catch (error) {
      this.error = (error as Error).message;
      this.runIn(RETRY_MS);
    }
    if (this.error !== failed) this.changes.announce();
  }
}
