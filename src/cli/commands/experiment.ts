import { join } from 'node:path';
import { REPORT_FILE } from '../../experiment/experiment-folder.js';
import type { ExperimentResults } from '../../experiment/results.js';
import { type ExperimentRequest, runExperiment } from '../../experiment/run-experiment.js';
import { describeOutcome, describeSetting, experimentTables, type ReportTable } from '../../experiment/tables.js';
import { formatColumns } from '../columns.js';
import type { CommandContext } from '../context.js';
import type { CorpusFlags } from '../corpus-options.js';
import type { JobCommand } from '../job-command.js';
import { type AnnotationFlags, addAnnotationOptions, addRecipeOption, trainingRequest } from '../training-options.js';

type Flags = CorpusFlags & AnnotationFlags & Omit<ExperimentRequest, 'inputs'>;

function tableText({ title, note, columns, rows }: ReportTable): string {
  const headings = columns.map(({ heading }) => heading);
  const body = formatColumns([headings, ...rows], (column) => columns[column].kind === 'number');
  return `${title}\n${body}${note && `${note}\n`}`;
}

function resultsText(results: ExperimentResults): string {
  const summary = [describeSetting(results), ...results.directions.map(describeOutcome)];
  return [...experimentTables(results).map(tableText), `${summary.join('\n')}\n`].join('\n');
}

async function experiment(paths: string[], flags: Flags, context: CommandContext): Promise<void> {
  const { out, test, dev, recipe, bothDirections } = flags;
  const request = { ...trainingRequest(paths, flags), out, test, dev, recipe, bothDirections };
  const results = await runExperiment(request, context);
  await context.report(results, resultsText(results));
  context.reporter.note(`Open ${join(out, REPORT_FILE)}, or compare the outputs with: twinbank serve ${out}`);
}

export function define(command: JobCommand): void {
  command
    .description(
      'Train five systems from the word (W) and phrase (P) pairs of the corpus (C) and of its parallel treebank (T), ' +
        'and compare their translations, as Tinsley, Hearne and Way (2007) did.',
    )
    .requiredOption('--out <folder>', "the folder for each system's output, results.json and report.html")
    .option('--test <corpus>', 'the pairs to test on (default: a tenth of the corpus, at most 1,000 pairs)')
    .option('--dev <corpus>', 'pairs to tune each system on')
    .option('--both-directions', 'also translate from --to into --from')
    .corpusArgument();
  addAnnotationOptions(addRecipeOption(command, 'paper'))
    .examples(
      'twinbank experiment memory.tmx --from de --to en --out trial',
      'twinbank experiment train --test test --from es --to en --both-directions --out trial',
    )
    .job(experiment);
}
