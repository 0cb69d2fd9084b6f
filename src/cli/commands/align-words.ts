import type { Disk, DiskArray } from '../../core/disk-array.js';
import { InputError, UsageError } from '../../core/errors.js';
import { shardSpans } from '../../core/executor.js';
import { row, rowCount, sliceRows } from '../../core/rows.js';
import { lowerCasedText, mapSides, type ParallelCorpus } from '../../corpus/corpus.js';
import { linkSource, linkTarget, type WordLinks } from '../../corpus/links.js';
import { pharaohLines, readGoldLinks, readPharaoh } from '../../formats/bitext/pharaoh.js';
import { lexiconFiles, writeMosesLexicon } from '../../formats/moses/lexicon.js';
import { type CorpusRequest, encodeSides } from '../../inputs/load-corpus.js';
import { openCorpus } from '../../inputs/open-corpus.js';
import { type Scratch, withScratch } from '../../io/scratch.js';
import {
  loadAligner,
  prepareLinking,
  saveAligner,
  symmetrizeFiles,
  type WordLinkRequest,
} from '../../jobs/link-words.js';
import { withStagesBeside } from '../../runtime/stages.js';
import { ALIGNER_FORMAT } from '../../store/formats.js';
import { CaseRules } from '../../text/casing.js';
import { linkAll, linkShards } from '../../word-align/align-words.js';
import { slicePosteriors, type WordAlignment } from '../../word-align/alignment.js';
import { evaluateWordLinks, type GoldLinks } from '../../word-align/evaluate.js';
import { buildLexicon } from '../../word-align/lexicon.js';
import { HEURISTICS } from '../../word-align/symmetrize.js';
import type { CommandContext } from '../context.js';
import { type CorpusFlags, corpusRequest } from '../corpus-options.js';
import type { JobCommand } from '../job-command.js';
import { addRecipeOption } from '../training-options.js';

interface Flags extends CorpusFlags, Omit<WordLinkRequest, 'aligner'> {
  readonly save?: string;
  readonly model?: string;
  readonly forward?: string;
  readonly reverse?: string;
  readonly wordLinks?: string;
  readonly lexicon?: string;
  readonly lowercase?: boolean;
  readonly evaluate?: string;
}

interface Result<D extends DiskArray = never> extends Partial<WordAlignment<D>> {
  readonly links: WordLinks<D>;
}

/** Pairs whose lines are written at once. */
const PRINTED_PAIRS = 1000;

const rounded = (value: number): number => Math.round(value * 1e4) / 1e4;

function* jsonLines({ links, posteriors, scores }: Result): Generator<string> {
  const positions = (link: number): number[] => [linkSource(link), linkTarget(link)];
  for (let pair = 0; pair < rowCount(links); pair++) {
    const probabilities =
      posteriors &&
      Array.from(row(posteriors.links, pair), (link, at) => [
        ...positions(link),
        rounded(posteriors.probabilities[posteriors.links.offsets[pair] + at]),
      ]);
    const score = scores && rounded(scores[pair]);
    yield `${JSON.stringify({ links: Array.from(row(links, pair), positions), probabilities, score })}\n`;
  }
}

/** The lines of each result in turn. */
async function* textOf(
  results: AsyncIterable<Result> | Iterable<Result<DiskArray>>,
  { json }: Flags,
): AsyncGenerator<string> {
  for await (const { links, posteriors, scores } of results) {
    for (const span of shardSpans(rowCount(links), PRINTED_PAIRS)) {
      const part = {
        links: sliceRows(links, span),
        posteriors: posteriors && slicePosteriors(posteriors, span),
        scores: scores?.subarray(span.start, span.end),
      };
      yield [...(json ? jsonLines(part) : pharaohLines(part.links))].join('');
    }
  }
}

function evaluationText(links: WordLinks<DiskArray>, gold: GoldLinks, flags: Flags): string {
  if (rowCount(gold.sure) > rowCount(links)) {
    const counts = `${rowCount(gold.sure)} lines of gold links for ${rowCount(links)} pairs`;
    throw new InputError(`there are ${counts}. They must cover the first pairs.`, { file: flags.evaluate });
  }
  const evaluation = evaluateWordLinks(links, gold);
  if (flags.json) return `${JSON.stringify(evaluation)}\n`;
  const [aer, precision, recall, f1] = (['aer', 'precision', 'recall', 'f1'] as const).map((name) =>
    evaluation[name].toFixed(1),
  );
  return `AER ${aer}, precision ${precision}, recall ${recall}, F1 ${f1} on ${evaluation.pairs} pairs\n`;
}

/** The links of `--word-links`, or of `--forward` and `--reverse`. */
async function givenLinks(flags: Flags, corpus?: ParallelCorpus<DiskArray>): Promise<WordLinks> {
  const { wordLinks, forward, reverse, encoding, heuristic = 'grow-diag-final-and' } = flags;
  if (wordLinks !== undefined) return readPharaoh(wordLinks, corpus, { encoding });
  if (forward === undefined || reverse === undefined) throw new UsageError('--forward and --reverse go together.');
  if (heuristic === 'posterior') throw new UsageError('files of links hold no posteriors. Choose another --heuristic.');
  return symmetrizeFiles([forward, reverse], heuristic, { corpus, encoding });
}

async function readCorpus(request: CorpusRequest, context: CommandContext, disk: Disk) {
  const { languages, pairs } = await openCorpus(request, context.reporter);
  return encodeSides(pairs(), { ...request, languages, disk }, context);
}

async function run(paths: string[], flags: Flags, context: CommandContext, disk: Scratch): Promise<void> {
  const { save, model, lexicon, evaluate, recipe, heuristic } = flags;
  const tables = lexicon === undefined ? undefined : lexiconFiles(lexicon);
  const aligner = model === undefined ? undefined : await loadAligner(model);
  const { from = aligner?.languages.source, to = aligner?.languages.target } = flags;
  const hasLinks = (flags.wordLinks ?? flags.forward ?? flags.reverse) !== undefined;
  const needsCorpus = !hasLinks || tables || paths.length > 0 || (flags.source ?? flags.target) !== undefined;
  const loaded = needsCorpus
    ? await readCorpus(corpusRequest(paths, { ...flags, from, to }), context, disk)
    : undefined;
  const gold = evaluate === undefined ? undefined : await readGoldLinks(evaluate, loaded?.corpus, flags);

  const report = async (result: Result<DiskArray>): Promise<void> => {
    if (loaded && tables) {
      const corpus = mapSides(loaded.corpus, (text, side) =>
        flags.lowercase ? lowerCasedText(text, new CaseRules(loaded.languages[side])) : text,
      );
      await writeMosesLexicon(tables, buildLexicon(corpus, result.links), corpus);
    }
    await context.print(gold ? evaluationText(result.links, gold, flags) : textOf([result], flags));
  };
  if (!loaded || hasLinks) return report({ links: await givenLinks(flags, loaded?.corpus) });

  // The rounds of a small corpus are not worth saving.
  await withStagesBeside(disk.isUsed && !aligner ? (flags.out ?? save) : undefined, context, async (stage) => {
    const linking = await prepareLinking(loaded, { recipe, heuristic, aligner }, context, stage);
    if (save !== undefined) await saveAligner(save, { ...linking.aligner, languages: loaded.languages });
    if (tables || gold) return report(await linkAll(linking, context.executor));
    await context.print(textOf(linkShards(linking, context.executor), flags));
  });
}

export function define(command: JobCommand): void {
  const learning = ['recipe', 'save'];

  addRecipeOption(command, 'best')
    .choice('--heuristic <name>', "how the two directions are joined (default: the recipe's)", [
      'posterior',
      ...HEURISTICS,
    ])
    .option('--save <file>', 'save the aligner')
    .writes({ kind: ALIGNER_FORMAT.kind })
    .option('--model <file>', 'link with a saved aligner instead of learning one')
    .conflicts(...learning)
    .option('--lexicon <stem>', "also write Moses's lexical tables, STEM.f2e and STEM.e2f")
    .writes({ files: (stem) => Object.values(lexiconFiles(stem)) })
    .option('--lowercase', 'lower-case the words of those tables')
    .option('--evaluate <file>', 'print the error rate against gold links (0-0 sure, 0?1 possible) of the first pairs')
    .outputOption()
    .optionsGroup('Links from another aligner, source first:')
    .option('--forward <file>', 'one direction, to symmetrise with --reverse')
    .conflicts(...learning, 'model')
    .option('--reverse <file>', 'the other direction')
    .conflicts(...learning, 'model')
    .option('--word-links <file>', 'finished links, for --lexicon or --evaluate')
    .conflicts(...learning, 'model', 'forward', 'reverse', 'heuristic')
    .corpusArgument()
    .clusterOptions()
    .examples(
      'twinbank align-words train --from de --to en --tokenized --out train.links',
      'twinbank align-words train --from de --to en --save de-en.aligner --lexicon lex',
      'twinbank align-words news --model de-en.aligner --json',
      'twinbank align-words --forward a.links --reverse b.links --heuristic grow-diag-final-and',
      'twinbank align-words corpus --from de --to en --tokenized --evaluate gold.links',
    )
    .job((paths: string[], flags: Flags, context: CommandContext) =>
      withScratch(context, (disk) => run(paths, flags, context, disk)),
    );
}
