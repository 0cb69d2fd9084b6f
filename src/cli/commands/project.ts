import type { Command } from 'commander';
import { UsageError } from '../../core/errors.js';
import { type ProjectRequest, projectCorpus } from '../../jobs/project.js';
import { runCommand } from '../context.js';
import { addCorpusOptions, type CorpusFlags, corpusRequest, namedCorpusFiles } from '../corpus-options.js';
import { addExecutorOptions } from '../executor-options.js';
import { addExamples, addOutputOption, addSharedOptions } from '../options.js';

type Flags = CorpusFlags & Pick<ProjectRequest, 'sourceTrees' | 'sourceParser' | 'wordLinks' | 'partial'>;

function project(paths: string[], flags: Flags): Promise<void> {
  if (flags.json) throw new UsageError('project writes CoNLL-U, and has no --json.');
  const { sourceTrees, sourceParser, wordLinks, partial } = flags;
  const request = { ...corpusRequest(paths, flags), sourceTrees, sourceParser, wordLinks, partial };
  return runCommand(flags, (context) => context.print(projectCorpus(request, context)), {
    inputs: [...namedCorpusFiles(paths, flags), sourceTrees, sourceParser, wordLinks],
  });
}

export function define(command: Command): void {
  command
    .description("write CoNLL-U for the target side, from the source side's trees and the word links")
    .argument('[input...]', 'a corpus (bilingual files or stems), or a treebank or model folder')
    .option('--source-trees <file>', 'CoNLL-U for each source sentence, in place of a parser')
    .option('--source-parser <file>', 'a dependency model from "twinbank parser train"')
    .option('--word-links <file>', 'Pharaoh links for each pair')
    .option('--partial', 'write only what crosses the links, with "_" for the rest');
  addExamples(
    addExecutorOptions(addSharedOptions(addOutputOption(addCorpusOptions(command)))),
    'twinbank project corpus --from en --to sw --out sw.conllu',
    'twinbank parser train sw.conllu --lang sw --epochs 10 --out swahili.twb',
    'twinbank project bank --from en --to sw --partial',
  ).action(project);
}
