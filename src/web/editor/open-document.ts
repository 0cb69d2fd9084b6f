import type { Side, Sides } from '../../corpus/corpus.js';
import type { RowEdit } from '../../editor/row-edit.js';
import { isConfirmed, type Row, Rows, sourceOf, withEdit } from '../../editor/rows.js';
import { faultOf, type LearntPair } from '../../learning/learnt-pair.js';
import type { RowState } from '../../server/api.js';
import type { EditsRead, StoredDocument } from '../../store/document-store.js';
import { Changes } from '../changes.js';
import { request } from '../client.js';
import { Drafter } from './drafter.js';
import { type Outbox, outboxChanges, outboxOf, type Unsaved } from './outbox.js';

/** `crypto.randomUUID` is missing from a page that comes from another machine without HTTPS. */
const newId = (): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join('');

export function stateOf(row: Row): RowState {
  if (isConfirmed(row)) return 'confirmed';
  return row.target.text === null ? 'draft' : 'edited';
}

export function pairOf({ segment: { context, formats, count } }: Row, sides: Sides<string>): LearntPair {
  return { ...sides, context, formats, count };
}

/** A document as this tab sees it: the server's log, and over that the edits that are still in the outbox. */
export class OpenDocument {
  readonly changes = new Changes();
  readonly drafter: Drafter;
  readonly outbox: Outbox;
  rows: readonly Row[] = [];
  private readonly saved: Rows;
  private position = 0;

  constructor(readonly stored: StoredDocument) {
    this.saved = new Rows(stored.segments);
    this.drafter = new Drafter(() => this.rows, this.changes);
    this.outbox = outboxOf(stored.id);
    this.outbox.onSaved = async (entries) => {
      await this.pull();
      if (entries.some(({ learn, forget }) => learn || forget)) this.drafter.redraft();
    };
    outboxChanges.listen(() => this.refresh());
  }

  /** Reads the edits that any tab has saved since the last call. */
  async pull(): Promise<void> {
    const path = `documents/${this.stored.id}/edits?position=${this.position}`;
    const { edits, position } = await request<EditsRead>('GET', path);
    const foreign = edits.filter((edit) => !this.outbox.entries.some((entry) => entry.edit.id === edit.id));
    this.saved.play(edits);
    this.position = Math.max(this.position, position);
    this.refresh();
    if (foreign.some(({ confirms }) => confirms !== undefined)) this.drafter.redraft();
  }

  /** What the row's target field holds. */
  targetOf(index: number): string {
    return this.rows[index].target.text ?? this.drafter.draftOf(index)?.translation ?? '';
  }

  type(index: number, side: Side, text: string): void {
    this.outbox.addTyped(this.entry(index, side, { text }));
  }

  /** The text that goes is kept among the row's earlier wordings. */
  replace(index: number, side: Side, text: string | null): void {
    this.outbox.add(this.entry(index, side, { text, replaces: true }));
  }

  /** A pair with a fault is confirmed without being learnt. */
  confirm(index: number): void {
    const row = this.rows[index];
    const pair = pairOf(row, { source: sourceOf(row), target: this.targetOf(index) });
    const entry = this.entry(index, 'target', { text: pair.target, confirms: pair.source });
    this.outbox.add({ ...entry, forget: this.withdrawn(row), learn: faultOf(pair) ? undefined : pair });
  }

  unconfirm(index: number): void {
    const entry = this.entry(index, 'target', { text: this.targetOf(index) });
    this.outbox.add({ ...entry, forget: this.withdrawn(this.rows[index]) });
  }

  /** The pair that this row taught, unless another row stands by it. */
  private withdrawn(row: Row): LearntPair | undefined {
    const taught = (one: Row): LearntPair | undefined => one.lastConfirmed && pairOf(one, one.lastConfirmed);
    const pair = taught(row);
    const isShared = (other: Row): boolean =>
      other !== row && isConfirmed(other) && JSON.stringify(taught(other)) === JSON.stringify(pair);
    if (!pair || faultOf(pair) || this.rows.some(isShared)) return undefined;
    // With no context given, the pair would be forgotten for the rows that have one too.
    return { ...pair, context: pair.context ?? '' };
  }

  private entry(row: number, side: Side, change: Pick<RowEdit, 'text' | 'replaces' | 'confirms'>): Unsaved {
    const last = this.rows[row][side].edit;
    // An edit is later than the one that it follows, even if that came from a machine whose clock is ahead.
    const time = Math.max(Date.now(), (last?.time ?? 0) + 1);
    const edit = { id: newId(), row, side, time, follows: last?.id, ...change };
    return { document: this.stored.id, name: this.stored.name, edit };
  }

  private refresh(): void {
    const rows = [...this.saved.rows];
    for (const { edit } of this.outbox.entries)
      if (!this.saved.has(edit)) rows[edit.row] = withEdit(rows[edit.row], edit);
    this.rows = rows;
    this.changes.announce();
  }
}

/** They stay, with their drafts, while the user is on another page. */
const opened = new Map<string, OpenDocument>();

export async function openDocument(id: string): Promise<OpenDocument> {
  const known = opened.get(id);
  if (known) return known;
  const document = new OpenDocument(await request('GET', `documents/${encodeURIComponent(id)}`));
  await document.pull();
  opened.set(id, document);
  return document;
}
