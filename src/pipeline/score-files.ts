import { InputError } from '../core/errors.js';
import { inputName, readLines, type TextOptions } from '../io/text-input.js';
import type { ScoreRequest } from './score.js';

export interface ScoreFiles extends TextOptions {
  readonly hypotheses: string;
  readonly references: readonly string[];
  readonly against?: string;
}

/** Reads the texts that `scoreTranslations` takes. */
export async function readScoreFiles(files: ScoreFiles): Promise<ScoreRequest> {
  const first = await readLines(files.references[0], files);
  if (first.length === 0) throw new InputError('the reference is empty.', { file: inputName(files.references[0]) });
  const read = async (path: string): Promise<string[]> => {
    const lines = await readLines(path, files);
    if (lines.length === first.length) return lines;
    const other = `${inputName(files.references[0])} has ${first.length}`;
    throw new InputError(`this has ${lines.length} lines, but ${other}. Each needs one line for each sentence.`, {
      file: inputName(path),
    });
  };
  return {
    hypotheses: await read(files.hypotheses),
    references: [first, ...(await Promise.all(files.references.slice(1).map(read)))],
    against: files.against === undefined ? undefined : await read(files.against),
    language: /\.([a-z]{2})(\.txt)?(\.gz)?$/.exec(files.references[0].replace(/\.gz$/, ''))?.[1],
  };
}
