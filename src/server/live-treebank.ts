import { randomUUID } from 'node:crypto';
import { CorrectionsFile } from '../store/corrections-file.js';
import { applyCorrections, facing } from '../treebank/corrections/apply.js';
import { firstId, isEdit } from '../treebank/corrections/correction.js';
import type { EditContent } from '../treebank/corrections/overlap.js';
import type { ParallelTreebank } from '../treebank/treebank.js';
import type { EditRequest } from './api.js';
import { checkedEdit, checkedRedo, checkedUndo } from './edit-checks.js';
import type { TreebankState } from './treebank-state.js';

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
    return this.inTurn((state) => this.append(checkedEdit(state, pair, request)));
  }

  undo(id: string, options: { readonly unlessBuiltOn: boolean }): Promise<void> {
    return this.inTurn((state) =>
      this.file.append({ undoes: checkedUndo(state, id, options).id, time: new Date().toISOString() }),
    );
  }

  /** Makes an undone edit again, and gives its new id. */
  redo(id: string): Promise<string> {
    return this.inTurn((state) => {
      const edit = checkedRedo(state, id);
      const { id: _id, time: _time, ...content } = edit;
      return this.append({ ...content, redoes: firstId(edit) });
    });
  }

  private async append(content: EditContent): Promise<string> {
    const id = randomUUID();
    await this.file.append({ id, time: new Date().toISOString(), ...content });
    return id;
  }

  private async load(): Promise<TreebankState> {
    try {
      const { entries, unreadableLines } = await this.file.read();
      const log = entries.map((entry) => (isEdit(entry) ? facing(entry, this.built.languages) : entry));
      return { ...applyCorrections(this.built, log), log, unreadableLines };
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
