import { UsageError } from '../../core/errors.js';
import { NO_TRANSLATIONS, readScoreFiles, type ScoreFiles } from '../../inputs/score-files.js';
import { STANDARD_INPUT } from '../../io/text-input.js';
import { type ScoreRequest, type Scores, scoreTranslations } from '../../jobs/score.js';
import type { Interval } from '../../metrics/bootstrap.js';
import { METRIC_TOKENIZERS } from '../../metrics/metric-tokens.js';
import { METRIC_NAMES, METRICS, type MetricName } from '../../metrics/metrics.js';
import { formatColumns } from '../columns.js';
import type { CommandContext } from '../context.js';
import type { JobCommand } from '../job-command.js';
import { languageCode, type SharedFlags, someOf } from '../options.js';

interface ScoreFlags
  extends SharedFlags,
    Omit<ScoreRequest, 'hypotheses' | 'references' | 'against'>,
    Pick<ScoreFiles, 'against' | 'system' | 'againstSystem'> {
  readonly ref: string[];
  readonly lang?: string;
}

const namesIn = (scores: Scores): MetricName[] => METRIC_NAMES.filter((name) => name in scores);

function scoreTable(scores: Scores): string {
  const { intervals, against, signatures } = scores;
  const rows = namesIn(scores).map((name) => {
    const number = (value = 0): string => value.toFixed(METRICS[name].decimals);
    const range = (interval?: Interval): string[] =>
      interval ? [`${number(interval.low)} to ${number(interval.high)}`] : [];
    const rival = against ? [number(against[name]), ...range(against.intervals[name])] : [];
    const pValue = against?.pValues[name]?.toFixed(3) ?? [];
    return [METRICS[name].label, number(scores[name]), range(intervals?.[name]), rival, pValue, signatures[name] ?? ''];
  });
  const heading = ['', 'Score', '95% interval', ...(against ? ['Against', '95% interval', 'p'] : []), 'Signature'];
  const cells = rows.map((row) => row.flat());
  return formatColumns(intervals ? [heading, ...cells] : cells, (column) => column > 0 && column < cells[0].length - 1);
}

function sentenceTable(scores: Scores): string {
  const names = namesIn(scores);
  const columns = names.map((name) => scores.bySentence?.[name] ?? []);
  const rows = columns[0].map((_, sentence) => columns.map((column) => column[sentence].toFixed(4)));
  return [names, ...rows].map((row) => `${row.join('\t')}\n`).join('');
}

async function score(hypotheses: string = STANDARD_INPUT, flags: ScoreFlags, context: CommandContext): Promise<void> {
  if (hypotheses === STANDARD_INPUT && flags.ref.length > 1 && process.stdin.isTTY)
    throw new UsageError(NO_TRANSLATIONS);

  const { metrics, lowercase, normalize, confidence, bySentence } = flags;
  const texts = await readScoreFiles({ ...flags, hypotheses, references: flags.ref, language: flags.lang });
  const tokenizer = flags.tokenizer ?? (flags.tokenized ? 'none' : undefined);
  const request = { ...texts, metrics, tokenizer, lowercase, normalize, confidence, bySentence };
  const scores = await scoreTranslations(request, context);
  await context.report(scores, (bySentence ? sentenceTable : scoreTable)(scores));
}

export function define(command: JobCommand): void {
  command
    .argument('[hypotheses]', 'the translations, one a line, or a WMT SGML or XML file (default: standard input)')
    .requiredOption('--ref <file...>', 'one or more reference translations')
    .option('--lowercase', 'ignore case in BLEU and chrF, as METEOR and TER always do')
    .option('--normalize', 'treat composed and decomposed accents as equal, which sacreBLEU does not')
    .option('--against <file>', "another system's translations; adds intervals and paired bootstrap p-values")
    .option('--confidence', 'add 95% bootstrap intervals')
    .option('--metrics <names>', `any of ${METRIC_NAMES.join(',')} (default: all but chrf++)`, someOf(METRIC_NAMES))
    .option(
      '--lang <language>',
      "for METEOR's stems and synonyms (default: as the reference says, or en)",
      languageCode,
    )
    .choice(
      '--tokenizer <name>',
      'for BLEU, NIST and METEOR (default: the one that suits the reference, or none with --tokenized)',
      METRIC_TOKENIZERS,
    )
    .option('--by-sentence', "print each sentence's scores")
    .option('--system <name>', 'which output to score, in a WMT file with several')
    .option('--against-system <name>', 'the same for --against')
    .outputOption()
    .examples(
      'twinbank score output.en --ref test.en',
      'twinbank score new.de --ref a.de b.de --against old.de --lowercase',
      'twinbank score wmt.xml --ref wmt.xml --system ours',
      'twinbank translate model test.de | twinbank score --ref test.en --metrics bleu,chrf --json',
    )
    .job(score);
}
