import { UsageError } from '../../core/errors.js';
import { type ProjectRequest, projectCorpus } from '../../jobs/project.js';
import type { CommandContext } from '../context.js';
import { type CorpusFlags, corpusRequest } from '../corpus-options.js';
import type { JobCommand } from '../job-command.js';

type Flags = CorpusFlags & Pick<ProjectRequest, 'sourceTrees' | 'sourceParser' | 'wordLinks' | 'partial'>;

function project(paths: string[], flags: Flags, context: CommandContext): Promise<void> {
  if (flags.json) throw new UsageError('project writes CoNLL-U, and has no --json.');
  return context.print(projectCorpus({ ...flags, ...corpusRequest(paths, flags) }, context));
}

export function define(command: JobCommand): void {
  command
    .description("write CoNLL-U for the target side, from the source side's trees and the word links")
    .argument('[input...]', 'a corpus (bilingual files or stems), or a treebank or model folder')
    .option('--source-trees <file>', 'CoNLL-U for each source sentence, in place of a parser')
    .option('--source-parser <file>', 'a dependency model from "twinbank parser train"')
    .option('--word-links <file>', 'Pharaoh links for each pair')
    .option('--partial', 'write only what crosses the links, with "_" for the rest')
    .corpusOptions()
    .outputOption()
    .clusterOptions()
    .examples(
      'twinbank project corpus --from en --to sw --out sw.conllu',
      'twinbank parser train sw.conllu --lang sw --epochs 10 --out swahili.twb',
      'twinbank project bank --from en --to sw --partial',
    )
    .job(project);
}
