/**
 * The documents that are open in the editor. Each has a folder with its file as it came, its rows, and a log of edits
 * that is only appended to, so several servers may share it.
 */
import { createHash, randomUUID } from 'node:crypto';
import { accessSync, constants, createReadStream, existsSync, realpathSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { jsonOrNothing } from '../core/json.js';
import type { DocumentContent } from '../editor/document-file.js';
import type { RowEdit } from '../editor/row-edit.js';
import { explainFileError } from '../io/file-errors.js';
import { replaceOwnFiles } from '../io/output/partial-file.js';
import type { NamedBytes } from '../io/text-input.js';
import { appendLines } from './append-lines.js';

const FOLDER_NAME = 'documents';
const ORIGINAL_NAME = 'original';
const CONTENT_NAME = 'document.json';
const EDITS_NAME = 'edits.jsonl';

/** It names a folder, so it can hold no dot or slash. */
const ID = /^[\da-f-]{36}$/;

export interface StoredDocument extends DocumentContent {
  readonly id: string;
  readonly name: string;
  /** Of the file's bytes. Pasted text has none. */
  readonly digest?: string;
}

export interface EditsRead {
  readonly edits: readonly RowEdit[];
  /** The byte of the log at which the next edit starts. */
  readonly position: number;
}

export const digestOf = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

/** A line that a crash cut short was never acknowledged, so its sender still has it. */
const parseEdit = (line: string): RowEdit | [] => jsonOrNothing<RowEdit>(line) ?? [];

/** A model that the user may only read, such as a team's, has its documents among the user's own data. */
function documentsFolder(modelFolder: string): string {
  try {
    accessSync(modelFolder, constants.W_OK);
    return join(modelFolder, FOLDER_NAME);
  } catch {
    const data = process.env.XDG_DATA_HOME || process.env.LOCALAPPDATA || join(homedir(), '.local', 'share');
    return join(data, 'twinbank', FOLDER_NAME, digestOf(Buffer.from(realpathSync(modelFolder))).slice(0, 16));
  }
}

export class DocumentStore {
  private readonly folder: string;

  constructor(modelFolder: string) {
    this.folder = documentsFolder(modelFolder);
  }

  has(id: string): boolean {
    return ID.test(id) && existsSync(join(this.folder, id, CONTENT_NAME));
  }

  async ids(): Promise<string[]> {
    return existsSync(this.folder) ? (await readdir(this.folder)).filter((id) => this.has(id)) : [];
  }

  async add(given: Omit<StoredDocument, 'id'>, bytes: Uint8Array): Promise<StoredDocument> {
    const document = { id: randomUUID(), ...given };
    const folder = join(this.folder, document.id);
    await mkdir(folder, { recursive: true }).catch((error) => {
      throw explainFileError(error, this.folder);
    });
    await replaceOwnFiles([
      [join(folder, ORIGINAL_NAME), [bytes]],
      [join(folder, EDITS_NAME), []],
      [join(folder, CONTENT_NAME), [Buffer.from(JSON.stringify(document))]],
    ]);
    return document;
  }

  async read(id: string): Promise<StoredDocument> {
    return JSON.parse(await readFile(join(this.folder, id, CONTENT_NAME), 'utf8'));
  }

  async original({ id, name }: StoredDocument): Promise<NamedBytes> {
    return { name, bytes: await readFile(join(this.folder, id, ORIGINAL_NAME)) };
  }

  async lastChange(id: string): Promise<Date> {
    return (await stat(join(this.folder, id, EDITS_NAME))).mtime;
  }

  async edits(id: string, start = 0): Promise<EditsRead> {
    const bytes = await buffer(createReadStream(join(this.folder, id, EDITS_NAME), { start }));
    const length = bytes.lastIndexOf('\n') + 1;
    return { edits: bytes.toString('utf8', 0, length).split('\n').flatMap(parseEdit), position: start + length };
  }

  /** Resolves once the edits are on disk. */
  append(id: string, edits: readonly RowEdit[]): Promise<void> {
    return appendLines(join(this.folder, id, EDITS_NAME), edits.map((edit) => `${JSON.stringify(edit)}\n`).join(''));
  }

  remove(id: string): Promise<void> {
    return rm(join(this.folder, id), { recursive: true });
  }
}
