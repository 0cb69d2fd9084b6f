import { describePlace, UsageError } from '../../core/errors.js';
import { MAX_DISTORTION_LIMIT } from '../../decode/coverage.js';
import { MAX_BEAM_SIZE } from '../../decode/model.js';
import {
  DOCUMENT_FORMATS,
  type DocumentFormatName,
  documentFormatOf,
} from '../../formats/documents/document-format.js';
import { escapeBars } from '../../formats/moses/escape.js';
import { featureGrouper, formatNBest } from '../../formats/moses/n-best.js';
import { readSourceLines } from '../../inputs/source-lines.js';
import { STANDARD_INPUT } from '../../io/text-input.js';
import { translateLines, translateStream } from '../../jobs/translate.js';
import { loadLiveModel } from '../../store/live-model.js';
import type { LineOptions, LineTranslation } from '../../translate/line-translation.js';
import type { TranslationModel } from '../../translate/model.js';
import { type TranslatorSetup, translateTask } from '../../translate/translate-task.js';
import type { CommandContext } from '../context.js';
import type { CorpusFlags } from '../corpus-options.js';
import type { JobCommand } from '../job-command.js';
import { languageCode, repeated, type SharedFlags, twoColumns, wholeNumber } from '../options.js';

interface Flags extends SharedFlags, Pick<CorpusFlags, 'columns' | 'from' | 'to'>, LineOptions {
  readonly format?: DocumentFormatName | 'text';
  readonly existing?: string;
  readonly refillFuzzy?: boolean;
  readonly glossary?: string;
  readonly memory?: readonly string[];

  readonly beam?: number;
  readonly distortionLimit?: number;
}

const OTHER_KEYED_FILE = /\.(?:ya?ml|strings|stringsdict|xcstrings|properties|resx|ftl|toml|ini)$/i;
const MAX_N_BEST = 10_000;

function lineFormatter(model: TranslationModel, flags: Flags): (result: LineTranslation, sentence: number) => string {
  if (!flags.json && !flags.nBest) return ({ translation }) => `${translation}\n`;
  const group = featureGrouper(model.decoder);
  return (result, sentence) => {
    const nBest = result.nBest?.map(({ values, ...entry }) => ({ ...entry, features: group(values) }));
    if (flags.json) return `${JSON.stringify({ ...result, nBest })}\n`;
    const lines = nBest?.map((entry) => formatNBest({ ...entry, sentence, tokens: [entry.translation] }, escapeBars));
    return lines?.join('') ?? '';
  };
}

async function* translatedLines(
  setup: TranslatorSetup,
  file: string,
  flags: Flags,
  { executor }: CommandContext,
): AsyncGenerator<string> {
  const { nBest, distinct, alternatives } = flags;
  const format = lineFormatter(setup.model, flags);
  const batches = readSourceLines(file, setup.model.languages.source, flags);
  let sentence = 0;
  for await (const results of translateStream(setup, batches, { nBest, distinct, alternatives }, executor)) {
    yield results.map((result) => format(result, sentence++)).join('');
  }
}

const namedFormat = ({ format }: Flags): DocumentFormatName | undefined => (format === 'text' ? undefined : format);

async function* filledDocument(
  setup: TranslatorSetup,
  file: string,
  flags: Flags,
  { executor, reporter }: CommandContext,
): AsyncGenerator<Uint8Array> {
  const { fillDocument } = await import('../../jobs/fill-document.js');
  const options = { ...flags, format: namedFormat(flags), languages: setup.model.languages };
  const { bytes, filled, warnings } = await fillDocument(file, options, (_, segments) =>
    translateLines(setup, segments, executor),
  );
  for (const { line, message } of warnings) reporter.warn(`${describePlace({ file, line })}: ${message}`);
  reporter.note(`Segments drafted, for a person to review: ${filled}.`);
  yield bytes;
}

async function glossaryOf({ languages }: TranslationModel, flags: Flags, { reporter }: CommandContext) {
  if (flags.glossary === undefined) return undefined;
  const { readGlossary } = await import('../../inputs/glossary.js');
  return readGlossary(flags.glossary, { languages, encoding: flags.encoding, reporter });
}

async function memoryOf({ languages }: TranslationModel, flags: Flags, { reporter }: CommandContext) {
  if (flags.memory === undefined) return [];
  const { readPairsToLearn } = await import('../../jobs/learn.js');
  const { encoding, tokenized } = flags;
  return (await readPairsToLearn({ inputs: flags.memory, encoding, tokenized }, languages, reporter)).pairs;
}

/** Refuses options that do not suit the file, before the model is loaded. */
async function isDocumentToFill(file: string, flags: Flags): Promise<boolean> {
  const options = { ...flags, format: namedFormat(flags) };
  const format = flags.format === 'text' ? undefined : await documentFormatOf(file, options);
  if (flags.existing !== undefined && !format?.keyed) throw new UsageError('--existing is for JSON and Android files.');
  if (flags.refillFuzzy && !format?.hasFuzzyEntries) throw new UsageError('--refill-fuzzy is for PO files.');
  if (!format) return false;
  if (!format.fillTargets && !format.fillBytes)
    throw new UsageError(`${file} cannot be filled in. Give plain text, or a document such as an XLIFF or PO file.`);
  if (flags.json || flags.nBest)
    throw new UsageError('--json and --n-best are for plain text, not for filling in a file.');
  if (format.fillBytes && flags.out === undefined) throw new UsageError('a Word file needs --out.');
  return true;
}

async function run(path: string, file: string, flags: Flags, context: CommandContext): Promise<void> {
  const isDocument = await isDocumentToFill(file, flags);
  if (!isDocument && flags.format === undefined && OTHER_KEYED_FILE.test(file)) {
    throw new UsageError(
      `${file} is of a format that twinbank does not know, so its keys would be translated too. Convert it to PO or JSON, or add --format text.`,
    );
  }
  await context.expect?.(translateTask);
  const loaded = await loadLiveModel(path, { ...flags, executor: context.executor });
  const learnt = [...(loaded.learnt ?? []), ...(await memoryOf(loaded, flags, context))];
  const { search = {} } = loaded.decoder;
  const { beam: beamSize = search.beamSize, distortionLimit = search.distortionLimit } = flags;
  const model = { ...loaded, learnt, decoder: { ...loaded.decoder, search: { ...search, beamSize, distortionLimit } } };
  const setup = {
    model,
    settings: { tokenized: flags.tokenized, letters: flags.letters, glossary: await glossaryOf(model, flags, context) },
  };
  await context.print((isDocument ? filledDocument : translatedLines)(setup, file, flags, context));
}

export function define(command: JobCommand): void {
  command
    .argument('<model>', 'a folder from "twinbank train", or a moses.ini')
    .argument('[file]', 'text, one sentence a line; or a document in one of the formats below', STANDARD_INPUT)
    .choice('--format <format>', "the file's format (default: by its name)", ['text', ...DOCUMENT_FORMATS])
    .option('--existing <file>', "a JSON or Android file's translation so far; only the keys that it lacks are drafted")
    .option('--refill-fuzzy', "draft a PO file's fuzzy entries afresh too")
    .option('--glossary <file>', 'terms that must be used: CSV, TSV or TBX')
    .option('--memory <corpus>', 'pairs to learn for this run only, such as a TMX file; may be repeated', repeated)
    .option('--n-best <n>', "print the best n translations of each line, in Moses's format", wholeNumber(1, MAX_N_BEST))
    .option('--distinct', 'with --n-best: each wording once')
    .option('--alternatives <n>', 'with --json: other translations of each phrase', wholeNumber(0))
    .option('--beam <n>', 'hypotheses in each stack; more is slower and searches better', wholeNumber(1, MAX_BEAM_SIZE))
    .option('--distortion-limit <n>', 'the longest jump; 0 keeps the order', wholeNumber(0, MAX_DISTORTION_LIMIT))
    .option('--columns <a,b>', "a table's source and target columns, by heading or number", twoColumns)
    .option('--from <language>', "a moses.ini's source language, for tokenising", languageCode)
    .option('--to <language>', 'its target language', languageCode)
    .outputOption()
    .clusterOptions()
    .examples(
      'echo "Das ist ein Test." | twinbank translate model',
      'twinbank translate model messages.po --glossary terms.csv --out messages.en.po',
      'twinbank translate model report.docx --out report.en.docx',
      'twinbank translate model de.json --existing en.json --out en.new.json',
      'twinbank translate moses.ini test.de --tokenized --n-best 10',
    )
    .job(run);
}
