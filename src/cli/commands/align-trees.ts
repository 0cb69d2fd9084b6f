import { UsageError } from '../../core/errors.js';
import { linkScorerText, readLinkScorer } from '../../formats/trees/link-scorer.js';
import {
  alignTrees,
  evaluateTreeAligner,
  type TreeAlignerEvaluation,
  type TreeAlignRequest,
  trainTreeScorer,
} from '../../jobs/align-trees.js';
import { TREEBANK_FORMATS, type TreebankFormat, treebankPieces, writeTreebank } from '../../store/treebank-files.js';
import type { Agreement } from '../../tree-align/evaluate.js';
import type { CommandContext } from '../context.js';
import { bothOrNeither, type CorpusFlags } from '../corpus-options.js';
import type { JobCommand } from '../job-command.js';
import { wholeNumber } from '../options.js';
import { type AnnotationFlags, addLanguages, annotationRequest } from '../training-options.js';

interface Flags extends CorpusFlags, AnnotationFlags, Pick<TreeAlignRequest, 'recipe' | 'lexicon' | 'skip' | 'score'> {
  readonly corpus?: string[];
  readonly format?: TreebankFormat;
  readonly evaluate?: boolean;
  readonly train?: boolean;
  readonly span1: boolean;
}

async function requestOf(paths: readonly string[], flags: Flags): Promise<TreeAlignRequest> {
  return {
    ...flags,
    inputs: [...paths, ...bothOrNeither(flags.sourceTrees, flags.targetTrees, '--source-trees and --target-trees')],
    corpus: [...(flags.corpus ?? []), ...bothOrNeither(flags.source, flags.target, '--source and --target')],
    noParser: annotationRequest(flags).noParser,
    span1: flags.span1 ? undefined : false,
    scorer: flags.scorer === undefined ? undefined : await readLinkScorer(flags.scorer),
  };
}

function evaluationText({
  pairs,
  phrases,
  words,
  calibration = [],
  files = [],
  brackets = {},
}: TreeAlignerEvaluation): string {
  const cells = (values: readonly (string | number)[]): string =>
    values.map((value) => String(value).padStart(10)).join('');
  const line = (name: string, { precision, recall, f1, proposed, gold }: Agreement): string =>
    `${cells([precision.toFixed(1), recall.toFixed(1), f1.toFixed(1), proposed, gold])}  ${name}`;
  const lines = [cells(['precision', 'recall', 'F1', 'proposed', 'gold'])];
  if (phrases && words) lines.push(line(`phrase links in ${pairs} sentence pairs`, phrases), line('word links', words));
  for (const part of files) lines.push(line(`phrase links in ${part.file}`, part.phrases));
  for (const side of [brackets.source, brackets.target]) {
    if (!side) continue;
    lines.push(line(`${side.language} brackets, induced`, side.induced));
    lines.push(line(`${side.language} brackets, left-branching`, side.leftBranching));
    lines.push(line(`${side.language} brackets, right-branching`, side.rightBranching));
  }
  const bands = calibration.filter((band) => band.links > 0);
  if (bands.length > 0) lines.push('', `${cells(['confidence', 'precision', 'links'])}  phrase links, by confidence`);
  for (const band of bands) lines.push(cells([band.meanConfidence.toFixed(1), band.precision.toFixed(1), band.links]));
  return `${lines.join('\n')}\n`;
}

async function run(paths: string[], flags: Flags, context: CommandContext): Promise<void> {
  const { format = flags.json ? 'json' : flags.recipe === 'paper' ? 'subtree-merged' : 'subtree', out } = flags;
  if (format === 'treealigner' && out === undefined)
    throw new UsageError('--format treealigner writes three files. Give --out.');
  if (flags.train && flags.recipe !== 'best') throw new UsageError('only the "best" recipe has a scorer to train.');

  const request = await requestOf(paths, flags);
  if (flags.train) return context.print(linkScorerText(await trainTreeScorer(request, context)));
  if (flags.evaluate) {
    const evaluation = await evaluateTreeAligner(request, context);
    return context.print(flags.json ? `${JSON.stringify(evaluation, null, 2)}\n` : evaluationText(evaluation));
  }
  const treebank = await alignTrees(request, context);
  if (format !== 'treealigner') return context.print(treebankPieces(treebank, format));
  context.noteWhenDone(`Wrote ${(await writeTreebank(treebank, format, out as string)).join(', ')}.`);
}

export function define(command: JobCommand): void {
  command
    .argument('[input...]', 'TreeAligner link files, Sub-Tree Aligner files (- for standard input) or treebank folders')
    .option('--source-trees <file>', 'source trees as Penn brackets, CoNLL-U or TIGER-XML')
    .option('--target-trees <file>', 'their target trees, in the same order')
    .option('--corpus <corpus...>', 'more text to learn word links from: corpora or TreeAligner link files')
    .option('--no-parser <language>', "set this language's trees aside and induce its brackets", addLanguages)
    .choice('--recipe <name>', 'word aligner and tree linker', ['best', 'paper'], 'best')
    .choice('--format <name>', 'output format (default: subtree; subtree-merged for paper)', TREEBANK_FORMATS)
    .option('--evaluate', "score fresh links against the input's own; with --no-parser, score brackets")
    .conflicts('format')
    .option('--train', "learn a scorer from the input's links, and print it")
    .conflicts('evaluate', 'format', 'scorer', 'parser', 'lexicon')
    .option('--scorer <file>', 'link with a scorer from --train')
    .outputOption()
    .optionsGroup('With --recipe paper:')
    .option('--lexicon <stem>', 'Moses lexical tables of lower-cased words: lex for lex.f2e and lex.e2f')
    .option('--skip <1|2>', 'how conflicting ties are passed over (default: 2)', wholeNumber(1, 2))
    .option('--score <1|2>', 'how word probabilities combine (default: 2)', wholeNumber(1, 2))
    .option('--no-span1', 'do not link phrases before words')
    .corpusOptions()
    .examples(
      'twinbank align-trees --source-trees de.conllu --target-trees en.conllu --from de --to en --format text',
      'twinbank align-trees pairs.txt --from de --to en --recipe paper --lexicon model/lex',
      'twinbank align-trees links.xml --corpus europarl --evaluate',
      'twinbank align-trees links.xml --train --out scorer.json',
      'twinbank align-trees treebank/ --scorer scorer.json --format treealigner --out links.xml',
    )
    .job(run);
}
