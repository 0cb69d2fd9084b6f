import { InvalidArgumentError } from 'commander';
import { jsonWithList } from '../../core/json.js';
import { FAULT_KINDS, type FaultKind } from '../../corpus/faults.js';
import { DEFAULT_FILTER } from '../../corpus/filter.js';
import { type CheckOptions, type StreamedReport, streamCheck } from '../../jobs/check-corpus.js';
import type { CommandContext } from '../context.js';
import { type CorpusFlags, corpusRequest } from '../corpus-options.js';
import type { JobCommand } from '../job-command.js';
import { wholeNumber } from '../options.js';

function faultKinds(text: string): readonly FaultKind[] {
  const kinds = text === 'all' ? FAULT_KINDS : (text.split(',') as FaultKind[]);
  if (kinds.every((kind) => FAULT_KINDS.includes(kind))) return kinds;
  throw new InvalidArgumentError(`Give "all", or some of ${FAULT_KINDS.join(',')}.`);
}

function* reportLines({ languages, pairs, counts, problems, cleaned }: StreamedReport): Generator<string> {
  let repaired = 0;
  for (const { file, line, id, kind, message } of problems) {
    if (kind === 'repaired') repaired++;
    yield `${file}:${line}: ${kind}: ${message}${id ? ` (id ${id})` : ''}\n`;
  }
  const found = FAULT_KINDS.filter((kind) => counts[kind] > 0).map((kind) => `${counts[kind]} ${kind}`);
  if (repaired > 0) found.push(`${repaired} repaired`);
  const checked = `Checked ${pairs} ${pairs === 1 ? 'pair' : 'pairs'} (${languages.source} to ${languages.target})`;
  yield `${checked}: ${found.join(', ') || 'no problems found'}.\n`;
  if (cleaned?.realigned)
    yield `Repaired ${cleaned.realigned} of the slipped pairs by aligning their sentences again.\n`;
  if (cleaned)
    yield `Wrote ${cleaned.pairs} of ${cleaned.realigned ? `the ${pairs}` : 'them'} to ${cleaned.files.join(' and ')}.\n`;
}

async function check(paths: string[], flags: CorpusFlags & CheckOptions, context: CommandContext): Promise<void> {
  const report = await streamCheck(corpusRequest(paths, flags), flags, context);
  const { problems, cleaned, ...totals } = report;
  await context.print(flags.json ? jsonWithList(totals, 'problems', problems, { cleaned }) : reportLines(report));
}

export function define(command: JobCommand): void {
  command
    .corpusArgument()
    .option('--clean <path>', 'write the pairs without problems to a .tmx, .csv or .tsv file, or under a stem')
    .option('--keep <kinds>', `problems to keep when cleaning: all, or some of ${FAULT_KINDS.join(', ')}`, faultKinds)
    .option('--max-tokens <n>', 'a longer side is overlong', wholeNumber(1), DEFAULT_FILTER.maxTokens)
    .outputOption()
    .examples(
      'twinbank check train --from de --to en',
      'twinbank check memory.tmx --from en --to fr --clean clean     # writes clean.en and clean.fr',
      'twinbank check verses.csv --columns English,Kikuyu --from en --to ki --id-column Verse --json',
      'twinbank check train --from de --to en --clean train.tmx --keep all     # converts to TMX',
    )
    .job(check);
}
