import { type Command, Option } from 'commander';
import { currentStep } from '../../io/output/output-step.js';
import { EXPORT_FORMATS, type ExportRequest, exportFolder } from '../../jobs/export.js';
import { runCommand } from '../context.js';
import { addExamples, addSharedOptions, type SharedFlags } from '../options.js';

type Flags = SharedFlags & Omit<ExportRequest, 'input'>;

export function define(command: Command): void {
  const formats =
    'moses writes the model, site a page that translates in a browser, and the others the treebank (default: moses; treealigner for a treebank)';
  command
    .argument('<input>', 'a model folder, a treebank folder or a moses.ini')
    .requiredOption('--out <folder>', 'where to write the files')
    .addOption(new Option('--format <name>', formats).choices(EXPORT_FORMATS));
  addExamples(
    addSharedOptions(command),
    'twinbank export model --out moses-model',
    'twinbank export model --format site --out site',
    'twinbank export treebank --out tiger',
    'twinbank export treebank --format conllu --out ud',
    'twinbank export model --format json --out trees',
  ).action((input: string, { out, ...flags }: Flags) =>
    runCommand(flags, async (context) => {
      const path = await exportFolder({ ...flags, input, out }, context);
      // A site is many files, of which a person opens one.
      const written = (flags.format !== 'site' && currentStep()?.outputPaths) || [path];
      if (flags.json) await context.print(`${JSON.stringify({ path })}\n`);
      else context.noteWhenDone(`Wrote ${written.join(', ')}.`);
    }),
  );
}
