/** Edits on their way to the server. Each is in the browser's storage from its keystroke until the server has it on disk. */

import { valueIn } from '../../core/maps.js';
import type { RowEdit } from '../../editor/row-edit.js';
import type { LearntPair } from '../../learning/learnt-pair.js';
import { Changes } from '../changes.js';
import { ApiError, request } from '../client.js';
import { recall, remember, storedKeys } from '../storage.js';

const KEY_PREFIX = 'twinbank.edit.';
const SAVE_DELAY_MS = 250;
const RETRY_MS = 2000;

export interface Unsaved {
  readonly document: string;
  readonly name: string;
  readonly edit: RowEdit;
  readonly learn?: LearntPair;
  readonly forget?: LearntPair;
}

/** The pair was never learnt, or is forgotten already. */
function ignoreAbsentPair(error: unknown): void {
  if (!(error instanceof ApiError && (error.status === 404 || error.status === 409))) throw error;
}

export const outboxChanges = new Changes();

export class Outbox {
  entries: readonly Unsaved[] = [];
  /** Why the last try failed. */
  error?: string;
  /** Why the last confirmed row was saved but not learnt. */
  learningError?: string;
  /** Whether the browser has stored every entry. */
  isStored = true;
  /** Called once entries are saved, and before they leave the outbox. */
  onSaved?: (entries: readonly Unsaved[]) => Promise<void>;
  /** The last keystroke's edit, as long as no request has carried it. */
  private open?: RowEdit;
  private timer?: ReturnType<typeof setTimeout>;
  private sending?: Promise<void>;

  constructor(readonly document: string) {}

  /** A run of keystrokes in one field becomes one edit. */
  addTyped(entry: Unsaved): void {
    const { open } = this;
    const continues = open !== undefined && open.id === entry.edit.follows;
    const edit = continues ? { ...entry.edit, follows: open.follows } : entry.edit;
    this.add({ ...entry, edit }, SAVE_DELAY_MS);
    if (continues) this.remove(this.entries.filter((other) => other.edit === open));
    this.open = edit;
  }

  add(entry: Unsaved, delay = 0): void {
    if (this.entries.some(({ edit }) => edit.id === entry.edit.id)) return;
    this.isStored = remember('localStorage', KEY_PREFIX + entry.edit.id, entry) && this.isStored;
    this.entries = [...this.entries, entry];
    this.open = undefined;
    this.schedule(delay);
    outboxChanges.announce();
  }

  remove(gone: readonly Unsaved[]): void {
    for (const { edit } of gone) remember('localStorage', KEY_PREFIX + edit.id, undefined);
    this.entries = this.entries.filter((entry) => !gone.includes(entry));
    this.isStored ||= this.entries.length === 0;
    outboxChanges.announce();
  }

  /** Tries once to save all that waits. */
  async flush(): Promise<void> {
    while (this.sending) await this.sending;
    if (this.entries.length === 0) return;
    this.sending = this.send(this.entries);
    await this.sending;
    this.sending = undefined;
  }

  private schedule(delay: number): void {
    if (delay > 0 && this.timer !== undefined) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      void this.flush();
    }, delay);
  }

  /** A refusal, as from a folder that is read-only, must not hold up the edits that follow. */
  private async teach({ forget, learn }: Unsaved): Promise<void> {
    try {
      if (forget) await request('DELETE', 'learn', forget).catch(ignoreAbsentPair);
      if (learn) await request('POST', 'learn', learn);
      if (learn) this.learningError = undefined;
    } catch (error) {
      if (!(error instanceof ApiError) || error.status === 429) throw error;
      this.learningError = error.message;
    }
  }

  private async send(entries: readonly Unsaved[]): Promise<void> {
    this.open = undefined;
    try {
      await request('POST', `documents/${this.document}/edits`, { edits: entries.map(({ edit }) => edit) });
      for (const entry of entries) await this.teach(entry);
      await this.onSaved?.(entries);
      this.error = undefined;
      this.remove(entries);
    } catch (error) {
      this.error = (error as Error).message;
      this.schedule(RETRY_MS);
      outboxChanges.announce();
    }
  }
}

export const outboxes = new Map<string, Outbox>();

export function outboxOf(document: string): Outbox {
  return valueIn(outboxes, document, () => new Outbox(document));
}

export function resend(entries: readonly Unsaved[]): void {
  for (const entry of entries.toSorted((first, second) => first.edit.time - second.edit.time))
    outboxOf(entry.document).add(entry);
}

/** Takes over what a closed or reloaded tab left unsaved. */
export function resendStored(): void {
  resend(storedKeys('localStorage', KEY_PREFIX).flatMap((key) => recall<Unsaved>('localStorage', key) ?? []));
}
