import { dirname, join } from 'node:path';
import { UsageError } from '../core/errors.js';
import type { Reporter } from '../core/reporter.js';
import { mapSides, pairCount } from '../corpus/corpus.js';
import { inOutputStep, type OutputOptions, type OutputStep } from '../io/output/output-step.js';
import { writeTextFiles } from '../io/text-output.js';
import type { Runtime } from '../runtime/runtime.js';
import { openFolder } from '../store/folder.js';
import { isMosesConfig, loadModel } from '../store/model-folder.js';
import { sideNames, type TreebankFormat, writeTreebank } from '../store/treebank-files.js';
import { loadTreebank } from '../store/treebank-folder.js';
import type { ParallelTreebank } from '../treebank/treebank.js';
import { exportSite } from './export-site.js';

/** The file that each treebank format is opened by. */
const TREEBANK_FILES = {
  treealigner: 'links.xml',
  subtree: 'treebank.txt',
  'subtree-merged': 'treebank.txt',
  'subtree-input': 'trees.txt',
  conllu: 'links.tsv',
  json: 'treebank.jsonl',
  text: 'drawings.txt',
} satisfies Record<TreebankFormat | 'conllu', string>;

export type ExportFormat = 'moses' | 'site' | keyof typeof TREEBANK_FILES;
export const EXPORT_FORMATS = ['moses', 'site', ...Object.keys(TREEBANK_FILES)] as readonly ExportFormat[];

/** The options of `twinbank export`. */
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

/** `L.conllu` for each language, beside the table of links at `path`. */
async function writeConllu(treebank: ParallelTreebank, path: string, reporter: Reporter): Promise<void> {
  const { conlluPieces, countBracketsOnly, linkTablePieces } = await import('../formats/trees/conllu-treebank.js');
  const { source, target } = mapSides(sideNames(treebank.languages), (name, side) => {
    const count = countBracketsOnly(treebank.trees[side]);
    if (count > 0) {
      const which = count < pairCount(treebank.corpus) ? `${count} of the` : 'the';
      reporter.warn(
        `${which} ${treebank.languages[side]} trees have brackets only, so ${name}.conllu has their words but no heads or relations.`,
      );
    }
    return { path: join(dirname(path), `${name}.conllu`), pieces: conlluPieces(treebank, side) };
  });
  await writeTextFiles([source, target, { path, pieces: linkTablePieces(treebank) }]);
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
  if (format === 'site') {
    if (!folder) throw new UsageError('a site needs a model folder from "twinbank train", not a moses.ini.');
    return exportSite(input, out, step, reporter);
  }
  if (!folder) throw new UsageError(`a moses.ini holds no treebank to write as ${format}.`);
  const treebank = await loadTreebank(input, reporter);
  const path = join(out, TREEBANK_FILES[format]);
  step.makeFolder(out);
  if (format === 'conllu') await writeConllu(treebank, path, reporter);
  else await writeTreebank(treebank, format, path);
  return path;
}

/** Writes a model, or a treebank with its corrections, for other tools. Gives the path of the file to open there. */
export function exportFolder(request: ExportRequest, runtime: Runtime): Promise<string> {
  return inOutputStep((step) => exportInto(step, request, runtime), request);
}
