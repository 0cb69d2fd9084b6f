import type { ConflictDetails, EditReply, EditRequest } from '../../server/api.js';
import { Changes } from '../changes.js';
import { ApiError } from '../client.js';
import type { NamedEdit, Step } from './step.js';

/** The latest step of each comes last. */
export interface Stacks {
  readonly done: readonly Step[];
  readonly undone: readonly Step[];
}

/** A write that is on disk. */
export interface Outcome {
  readonly kind: 'edit' | 'undo' | 'redo';
  readonly step: Step;
}

export interface Failure {
  readonly kind: Outcome['kind'];
  readonly edit: NamedEdit;
  readonly reason: string;
}

/** Loads afresh what a part of the page shows, after a write. One that failed has no outcome. */
export type Reload = (outcome: Outcome | undefined) => Promise<unknown> | undefined;

type Send = (method: string, path: string, body?: unknown) => Promise<unknown>;

const without = (steps: readonly Step[], { id }: Step): Step[] => steps.filter((step) => step.id !== id);
const pathOf = ({ id }: Step): string => `corrections/${encodeURIComponent(id)}`;

function conflictsIn(error: unknown): ConflictDetails | undefined {
  const { conflicts, edits } = (error instanceof ApiError ? error.details : {}) as Partial<ConflictDetails>;
  return conflicts && edits && { conflicts, edits };
}

/**
 * One tab's edits, undos and redos. All its writes go through here, one at a time, so each is reported whichever pair
 * or page the user has moved on to.
 */
export class TabHistory {
  readonly changes = new Changes();
  readonly reloads = new Set<Reload>();
  outcome: Outcome | undefined;
  /** Each stays until the user dismisses it, or the same write succeeds. */
  failures: readonly Failure[] = [];
  /** The writes that are not yet answered and shown. */
  pending = 0;
  private lastWrite: Promise<boolean> = Promise.resolve(true);
  /** Whether the writes now waiting follow one that failed. Finding nothing to undo or redo is no failure. */
  private isAfterFailure = false;

  constructor(
    private readonly send: Send,
    public stacks: Stacks = { done: [], undone: [] },
  ) {}

  get isBlank(): boolean {
    return this.stacks.done.length + this.stacks.undone.length + this.pending === 0;
  }

  /**
   * Resolves to whether the edit was saved. If its link is ill-formed, `warn` is called, and says whether the user is
   * still there to decide; if not, that is a failure like any other.
   */
  save(edit: NamedEdit, body: EditRequest, warn: (details: ConflictDetails) => boolean): Promise<boolean> {
    return this.inTurn(async () => {
      try {
        const { id } = (await this.send('POST', `pairs/${edit.pair}/edits`, body)) as EditReply;
        const step = { ...edit, id };
        this.stacks = { done: [...this.stacks.done, step], undone: [] };
        return { kind: 'edit', step };
      } catch (error) {
        this.isAfterFailure = true;
        const conflicts = conflictsIn(error);
        if (conflicts && warn(conflicts)) return undefined;
        // The server words its first warning for a program.
        const isFirstWarning = conflicts && body.action === 'add' && !body.conflicts;
        this.fail('edit', edit, isFirstWarning ? 'The link would be ill-formed.' : (error as Error).message);
      }
    });
  }

  /** Takes back this step, or else the tab's last. */
  undo(named?: Step): Promise<boolean> {
    return this.move('undo', named, (step) => this.send('DELETE', `${pathOf(step)}?unlessBuiltOn=true`));
  }

  redo(named?: Step): Promise<boolean> {
    return this.move('redo', named, (step) => this.send('POST', `${pathOf(step)}/redo`));
  }

  dismiss(failure: Failure): void {
    this.failures = this.failures.filter((other) => other !== failure);
    this.changes.announce();
  }

  /** Moves a step from one stack to the other. */
  private move(
    kind: 'undo' | 'redo',
    named: Step | undefined,
    write: (step: Step) => Promise<unknown>,
  ): Promise<boolean> {
    const [from, to] = kind === 'undo' ? (['done', 'undone'] as const) : (['undone', 'done'] as const);
    return this.inTurn(async () => {
      // An Undo that waited for a write was meant for it, and must not take an older step if that write failed.
      const step = named ?? (this.isAfterFailure ? undefined : this.stacks[from].at(-1));
      if (!step) return undefined;
      try {
        await write(step);
        this.stacks = {
          ...this.stacks,
          [from]: without(this.stacks[from], step),
          [to]: [...without(this.stacks[to], step), step],
        };
        return { kind, step };
      } catch (error) {
        this.isAfterFailure = true;
        // Another tab has done it already.
        if (error instanceof ApiError && error.status === 404) {
          this.stacks = { ...this.stacks, [from]: without(this.stacks[from], step) };
        }
        this.fail(kind, step, (error as Error).message);
      }
    });
  }

  private fail(kind: Failure['kind'], edit: NamedEdit, reason: string): void {
    this.failures = [...this.failuresBesides(kind, edit), { kind, edit, reason }];
    this.changes.announce();
  }

  private failuresBesides(kind: Failure['kind'], { name }: NamedEdit): Failure[] {
    return this.failures.filter((failure) => failure.kind !== kind || failure.edit.name !== name);
  }

  private inTurn(write: () => Promise<Outcome | undefined>): Promise<boolean> {
    this.pending++;
    this.changes.announce();
    this.lastWrite = this.lastWrite.then(async () => {
      const outcome = await write();
      if (outcome) this.failures = this.failuresBesides(outcome.kind, outcome.step);
      // A refusal, too, may mean that another tab has changed what is shown.
      await Promise.all([...this.reloads].map((reload) => reload(outcome)));
      this.outcome = outcome;
      this.pending--;
      if (outcome || this.pending === 0) this.isAfterFailure = false;
      this.changes.announce();
      return outcome !== undefined;
    });
    return this.lastWrite;
  }
}
