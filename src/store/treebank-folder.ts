import type { Reporter } from '../core/reporter.js';
import type { ParallelTreebank } from '../treebank/treebank.js';
import { withCorrections } from './corrections-file.js';
import { loadPart, openFolder } from './folder.js';
import { TREEBANK_FORMAT } from './formats.js';

/** The treebank of a treebank or model folder, as it was built. */
export async function loadUncorrectedTreebank(path: string): Promise<ParallelTreebank> {
  return loadPart(await openFolder(path), TREEBANK_FORMAT);
}

/** The treebank of a treebank or model folder, with the user's corrections. */
export async function loadTreebank(path: string, reporter?: Reporter): Promise<ParallelTreebank> {
  return withCorrections(await loadUncorrectedTreebank(path), path, reporter);
}
