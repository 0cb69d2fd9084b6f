import { currentStep } from '../../io/output/output-step.js';
import { EXPORT_FORMATS, type ExportRequest, exportFolder } from '../../jobs/export.js';
import type { CommandContext } from '../context.js';
import type { JobCommand } from '../job-command.js';
import type { SharedFlags } from '../options.js';

type Flags = SharedFlags & Omit<ExportRequest, 'input'>;

async function run(input: string, flags: Flags, context: CommandContext): Promise<void> {
  const path = await exportFolder({ ...flags, input }, context);
  // A site is many files, of which a person opens one.
  const written = (flags.format !== 'site' && currentStep()?.outputPaths) || [path];
  if (flags.json) await context.print(`${JSON.stringify({ path })}\n`);
  else context.noteWhenDone(`Wrote ${written.join(', ')}.`);
}

export function define(command: JobCommand): void {
  const formats =
    'moses writes the model, site a page that translates in a browser, and the others the treebank (default: moses; treealigner for a treebank)';
  command
    .argument('<input>', 'a model folder, a treebank folder or a moses.ini')
    .requiredOption('--out <folder>', 'where to write the files')
    .choice('--format <name>', formats, EXPORT_FORMATS)
    .examples(
      'twinbank export model --out moses-model',
      'twinbank export model --format site --out site',
      'twinbank export treebank --out tiger',
      'twinbank export treebank --format conllu --out ud',
      'twinbank export model --format json --out trees',
    )
    .job(run);
}
