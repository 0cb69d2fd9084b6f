import { UsageError } from '../../core/errors.js';
import { GROUP_FORMATS, groupPieces, hasBothSides } from '../../formats/bitext/sentence-groups.js';
import {
  type AlignedDocuments,
  alignSentences,
  isFolder,
  type SentenceAlignRequest,
} from '../../jobs/align-sentences.js';
import { SENTENCE_SPLITS } from '../../jobs/document-sentences.js';
import { PACKAGE } from '../../runtime/package-info.js';
import type { CommandContext } from '../context.js';
import type { JobCommand } from '../job-command.js';
import { languageCode, type SharedFlags } from '../options.js';

type Flags = SharedFlags & Omit<SentenceAlignRequest, 'source' | 'target'>;

const DOUBTFUL = 0.9;

function summary(documents: readonly AlignedDocuments[]): string {
  const groups = documents.flatMap((document) => document.groups);
  const pairs = groups.filter(hasBothSides);
  const doubtful = pairs.filter(({ confidence }) => confidence < DOUBTFUL);
  return `Pairs: ${pairs.length}, of which ${doubtful.length} with a confidence below ${DOUBTFUL}. Sentences with no translation: ${groups.length - pairs.length}.`;
}

async function run(source: string, target: string, flags: Flags, context: CommandContext): Promise<void> {
  const { from, to, json, out, format = 'tsv' } = flags;
  const languages = { source: from, target: to };
  if (!json && out === undefined && (await isFolder(source)) && (await isFolder(target)))
    throw new UsageError('two folders need --out, a folder that gets a file for each pair of documents.');

  const documents = await alignSentences({ ...flags, source, target }, context);
  if (json) await context.print(`${JSON.stringify({ languages, documents })}\n`);
  else if (out === undefined) await context.print(groupPieces(documents[0].groups, format, languages, PACKAGE.version));
  context.noteWhenDone(summary(documents));
}

export function define(command: JobCommand): void {
  command
    .description('find which sentences of two documents translate each other, with no dictionary')
    .argument('<source>', 'a text, Markdown, HTML, DOCX, subtitle, JSON or Android file, or a folder of them')
    .argument('<target>', 'its translation, or a folder with files of the same names')
    .requiredOption('--from <language>', 'source language code', languageCode)
    .requiredOption('--to <language>', 'target language code', languageCode)
    .choice('--split <unit>', 'with "lines", each line is a sentence', SENTENCE_SPLITS)
    .choice('--format <format>', 'default: by the name of --out, or tsv', GROUP_FORMATS)
    .option('--model <folder>', 'a model of these languages, whose word translations help')
    .option('--out <path>', 'write to a file; for two folders, to a folder with a file for each pair')
    .examples(
      'twinbank align-sentences report.de.docx report.fr.docx --from de --to fr --out report.tmx',
      'twinbank align-sentences german/ french/ --from de --to fr --out aligned',
      'twinbank align-sentences book.de book.fr --from de --to fr --split lines --format indices',
    )
    .job(run);
}
