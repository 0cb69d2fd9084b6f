import { randomUUID } from 'node:crypto';
import { mapSides, type Sides } from '../corpus/corpus.js';
import { applyCorrections, type CorrectedTreebank, fits } from '../corrections/apply.js';
import type { Edit, LinkChange } from '../corrections/correction.js';
import { addressOf } from '../corrections/node-address.js';
import { PairEditor } from '../corrections/pair-editor.js';
import { CorrectionsFile } from '../pipeline/folders/corrections-file.js';
import type { ParallelTreebank } from '../tree-align/treebank.js';
import type { EditRequest } from './api.js';
import { Refusal } from './request.js';

export interface TreebankState extends CorrectedTreebank {
  readonly unreadableLines: readonly number[];
}

export function editorOf(state: TreebankState, pair: number): PairEditor {
  return state.edited.get(pair) ?? new PairEditor(state.treebank, pair);
}

function changesFor(editor: PairEditor, request: EditRequest): LinkChange[] {
  const change = (action: LinkChange['action'], link: Sides<number>, keepConflicts = false): LinkChange => ({
    action,
    ...mapSides(editor.nodes, (nodes, side) => addressOf(nodes, link[side])),
    ...(keepConflicts && { keepConflicts }),
  });
  if (request.action === 'approve') {
    if (request.edits && request.edits.join() !== editor.edits.map(({ id }) => id).join()) {
      throw new Refusal(409, 'This pair was edited elsewhere meanwhile. Look at its links again before you approve.');
    }
    return editor.links.map((link) => change('add', link, true));
  }
  if (request.source >= editor.nodes.source.length || request.target >= editor.nodes.target.length) {
    throw new Refusal(400, 'This pair has no such node.');
  }
  if (request.action === 'remove') {
    if (editor.links.some(({ source, target }) => source === request.source && target === request.target)) {
      return [change('remove', request)];
    }
    throw new Refusal(409, 'These nodes are not linked.');
  }
  const conflicts = editor.conflictsOf(request);
  if (conflicts.length === 0) return [change('add', request)];
  if (request.conflicts === 'keep') return [change('add', request, true)];
  if (request.conflicts === 'replace')
    return [...conflicts.map((link) => change('remove', link)), change('add', request)];
  throw new Refusal(409, 'This link would be ill-formed. Set "conflicts" to "replace" or "keep".', { conflicts });
}

/** A treebank that follows its folder's corrections, whichever process makes them. The file is the only record. */
export class LiveTreebank {
  private readonly file: CorrectionsFile;
  private loaded: { readonly stamp: string | undefined; readonly state: Promise<TreebankState> } | undefined;
  private lastWrite: Promise<unknown> = Promise.resolve();

  constructor(
    readonly built: ParallelTreebank,
    folder: string,
  ) {
    this.file = new CorrectionsFile(folder);
  }

  async current(): Promise<TreebankState> {
    const stamp = await this.file.stamp();
    if (!this.loaded || this.loaded.stamp !== stamp) this.loaded = { stamp, state: this.load() };
    return this.loaded.state;
  }

  /** Gives the edit's id once it is on disk. */
  edit(pair: number, request: EditRequest): Promise<string> {
    return this.inTurn(async (state) => {
      const editor = editorOf(state, pair);
      const edit: Edit = {
        id: randomUUID(),
        time: new Date().toISOString(),
        languages: this.built.languages,
        tokens: editor.tokens,
        changes: changesFor(editor, request),
        ...(request.action === 'approve' && { approves: true }),
      };
      await this.file.append(edit);
      return edit.id;
    });
  }

  undo(id: string): Promise<void> {
    return this.inTurn(async ({ outcomes }) => {
      const index = outcomes.findIndex(({ edit }) => edit.id === id);
      if (index < 0) throw new Refusal(404, 'There is no such edit, or it is undone already.');
      // An approval restates all of its pair's links, so taking back an edit from before it would change nothing.
      const [undone, ...later] = outcomes.slice(index);
      if (fits(undone) && later.some((it) => it.edit.approves && fits(it) && it.pairs[0] === undone.pairs[0])) {
        throw new Refusal(409, 'The pair was approved after this edit. Undo the approval first.');
      }
      await this.file.append({ undoes: id, time: new Date().toISOString() });
    });
  }

  private async load(): Promise<TreebankState> {
    try {
      const { entries, unreadableLines } = await this.file.read();
      return { ...applyCorrections(this.built, entries), unreadableLines };
    } catch (error) {
      this.loaded = undefined;
      throw error;
    }
  }

  /** Each write is checked against the state that the one before it left. */
  private inTurn<T>(write: (state: TreebankState) => Promise<T>): Promise<T> {
    const result = this.lastWrite.then(async () => write(await this.current()));
    this.lastWrite = result.catch(() => {});
    return result;
  }
}
