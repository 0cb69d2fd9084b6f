import { join } from 'node:path';
import type { Command } from 'commander';
import { REPORT_FILE } from '../../experiment/experiment-folder.js';
import type { ExperimentResults } from '../../experiment/results.js';
import { type ExperimentRequest, runExperiment } from '../../experiment/run-experiment.js';
import { describeOutcome, describeSetting, experimentTables, type ReportTable } from '../../experiment/tables.js';
import { formatColumns } from '../columns.js';
import { runCommand } from '../context.js';
import { addCorpusArguments, type CorpusFlags } from '../corpus-options.js';
import { addExamples, addSharedOptions } from '../options.js';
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

function experiment(paths: string[], flags: Flags): Promise<void> {
  return runCommand({ ...flags, out: undefined }, async (context) => {
    const { out, test, dev, recipe, bothDirections } = flags;
    const request = { ...trainingRequest(paths, flags), out, test, dev, recipe, bothDirections };
    const results = await runExperiment(request, context);
    await context.print(flags.json ? `${JSON.stringify(results)}\n` : resultsText(results));
    context.reporter.note(`Open ${join(out, REPORT_FILE)}, or compare the outputs with: twinbank serve ${out}`);
  });
}

export function define(command: Command): void {
  command
    .description(
      'Train five systems from the word (W) and phrase (P) pairs of the corpus (C) and of its parallel treebank (T), ' +
        'and compare their translations, as Tinsley, Hearne and Way (2007) did.',
    )
    .requiredOption('--out <folder>', "the folder for each system's output, results.json and report.html")
    .option('--test <corpus>', 'the pairs to test on (default: a tenth of the corpus, at most 1,000 pairs)')
    .option('--dev <corpus>', 'pairs to tune each system on')
    .option('--both-directions', 'also translate from --to into --from');
  addExamples(
    addSharedOptions(addAnnotationOptions(addCorpusArguments(addRecipeOption(command, 'paper')))),
    'twinbank experiment memory.tmx --from de --to en --out trial',
    'twinbank experiment train --test test --from es --to en --both-directions --out trial',
  ).action(experiment);
}
