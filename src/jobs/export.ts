import { join } from 'node:path';
import { UsageError } from '../core/errors.js';
import { inOutputStep, type OutputOptions, type OutputStep } from '../io/output/output-step.js';
import type { Runtime } from '../runtime/runtime.js';
import { openFolder } from '../store/folder.js';
import { isMosesConfig, loadModel } from '../store/model-folder.js';
import { type TreebankFormat, writeTreebank } from '../store/treebank-files.js';
import { loadTreebank } from '../store/treebank-folder.js';

/** The file that each treebank format is opened by. */
const TREEBANK_FILES = {
  treealigner: 'links.xml',
  subtree: 'treebank.txt',
  'subtree-merged': 'treebank.txt',
  'subtree-input': 'trees.txt',
  json: 'treebank.jsonl',
  text: 'drawings.txt',
} satisfies Record<TreebankFormat, string>;

export type ExportFormat = 'moses' | TreebankFormat;
export const EXPORT_FORMATS = ['moses', ...Object.keys(TREEBANK_FILES)] as readonly ExportFormat[];

export interface ExportRequest extends OutputOptions {
  /** A model folder, a treebank folder or a moses.ini. */
  readonly input: string;
  /** The folder to write in. */
  readonly out: string;
  /** Default: `moses` for a model, `treealigner` for a treebank. */
  readonly format?: ExportFormat;
  /** Moses is to take text as it was given, without entities. Default: as the model was trained. */
  readonly tokenized?: boolean;
}

async function exportInto(step: OutputStep, request: ExportRequest, { executor, reporter }: Runtime): Promise<string> {
  const { input, out } = request;
  const folder = isMosesConfig(input) ? undefined : await openFolder(input);
  const { format = folder?.kind === 'treebank' ? 'treealigner' : 'moses' } = request;
  if (format === 'moses') {
    const { tokenized = !folder || folder.facts.tokenized === true } = request;
    const { decoder } = await loadModel(input, { tokenized, executor });
    const { exportMoses } = await import('../formats/moses/model.js');
    await exportMoses(decoder, out, { tokenized, executor });
    return join(out, 'moses.ini');
  }
  if (!folder) throw new UsageError(`a moses.ini holds no treebank to write as ${format}.`);
  const treebank = await loadTreebank(input, reporter);
  const path = join(out, TREEBANK_FILES[format]);
  step.makeFolder(out);
  await writeTreebank(treebank, format, path);
  return path;
}

/** Writes a model, or a treebank with its corrections, for other tools. Gives the path of the file to open there. */
export function exportFolder(request: ExportRequest, runtime: Runtime): Promise<string> {
  return inOutputStep((step) => exportInto(step, request, runtime), request);
}
