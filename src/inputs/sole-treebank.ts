import { stat } from 'node:fs/promises';
import { InputError, UsageError } from '../core/errors.js';
import { hasPart, openFolder } from '../store/folder.js';
import { TREEBANK_FORMAT } from '../store/formats.js';
import { isTreeAlignerFile } from '../store/treebank-files.js';
import type { CorpusRequest } from './open-corpus.js';

async function holdsTreebank(path: string, request: CorpusRequest): Promise<boolean> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isDirectory()) return /\.xml$/i.test(path) && isTreeAlignerFile(path, request);
  if (hasPart(await openFolder(path), TREEBANK_FORMAT)) return true;
  throw new InputError('this model was trained without a treebank. Name its corpus instead.', { file: path });
}

/** For a job that takes either a corpus or a treebank: the treebank's path, or undefined for a corpus. */
export async function soleTreebank(request: CorpusRequest): Promise<string | undefined> {
  const [first, ...others] = request.inputs;
  if (typeof first !== 'string' || !(await holdsTreebank(first, request))) return undefined;
  if (others.length > 0) throw new UsageError(`${first} holds a treebank, so it must be the only input.`);
  return first;
}
