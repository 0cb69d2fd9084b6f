import { UsageError } from '../core/errors.js';
import type { Sides } from '../corpus/corpus.js';
import type { PairStream } from '../corpus/text-pair.js';
import { hasTargets } from '../formats/bitext/detect-format.js';
import { sideLines } from '../formats/bitext/line-aligned.js';
import type { OpenCorpus } from '../inputs/open-corpus.js';
import { inOutputStep } from '../io/output/output-step.js';
import { noteReading } from '../io/text-input.js';
import { writeTextFile } from '../io/text-output.js';
import { PACKAGE } from '../runtime/package-info.js';

const ONE_FILE = /\.(tmx|csv|tsv)(?:\.gz)?$/i;

/** The files that `writeCorpus` would write. It also keeps the corpus's own files from being written to. */
export function corpusDestinations(path: string, { languages, files }: OpenCorpus): string[] {
  if (!ONE_FILE.test(path) && hasTargets(path))
    throw new UsageError('a corpus is written as .tmx, .csv or .tsv, or under a stem as two line-aligned files.');
  if (!ONE_FILE.test(path) && languages.source === languages.target)
    throw new UsageError('the two sides would get the same name. Write a .tmx file instead.');
  for (const file of files) noteReading(file);
  return ONE_FILE.test(path) ? [path] : [`${path}.${languages.source}`, `${path}.${languages.target}`];
}

async function* tablePieces(
  pairs: PairStream,
  languages: Sides<string>,
  format: 'csv' | 'tsv',
  withIds: boolean,
): AsyncGenerator<string> {
  const { tableLines } = await import('../formats/bitext/table.js');
  const lines = (rows: string[][]): string =>
    [...tableLines(withIds ? rows : rows.map((cells) => cells.slice(1)), format)].join('');
  yield lines([['id', languages.source, languages.target]]);
  for await (const batch of pairs) yield lines(batch.map(({ id = '', source, target }) => [id, source, target]));
}

/**
 * Writes a corpus's raw text as TMX, CSV or TSV, or under any other name as two line-aligned files. A table gets a
 * column of ids if `withIds` is set. Gives the files written.
 */
export function writeCorpus(path: string, corpus: OpenCorpus, { withIds = false } = {}): Promise<string[]> {
  return inOutputStep(async () => {
    const paths = corpusDestinations(path, corpus);
    const format = ONE_FILE.exec(path)?.[1].toLowerCase() as 'tmx' | 'csv' | 'tsv' | undefined;
    if (format === 'tmx') {
      const { tmxPieces } = await import('../formats/bitext/tmx.js');
      await writeTextFile(path, tmxPieces(corpus.pairs(), corpus.languages, PACKAGE.version));
    } else if (format) {
      await writeTextFile(path, tablePieces(corpus.pairs(), corpus.languages, format, withIds), {
        forSpreadsheet: true,
      });
    } else {
      await writeTextFile(paths[0], sideLines(corpus.pairs(), 'source'));
      await writeTextFile(paths[1], sideLines(corpus.pairs(), 'target'));
    }
    return paths;
  });
}
