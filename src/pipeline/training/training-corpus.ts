/** The pairs to learn from, with the trees and links that the user supplied for them. */
import { UsageError } from '../../core/errors.js';
import { inBackground, runLone } from '../../core/executor.js';
import { indicesWhere, row, rowCount, rowLength, selectRows } from '../../core/rows.js';
import { type ParallelCorpus, pairCount, type Side, type Sides, selectPairs } from '../../corpus/corpus.js';
import { usablePairs } from '../../corpus/filter.js';
import { linkSource, linkTarget, type WordLinks } from '../../corpus/links.js';
import { selectOrigins } from '../../corpus/origins.js';
import { slipWarningTask } from '../../corpus/slips.js';
import { readLinkScorer } from '../../formats/link-scorer.js';
import { readPharaoh } from '../../formats/pharaoh.js';
import { importTrees } from '../../formats/tree-files.js';
import { selectTrees, type Trees } from '../../syntax/trees.js';
import { languageMatch } from '../../text/languages.js';
import type { LinkedTrees } from '../../tree-align/link-trees.js';
import type { LinkScorer } from '../../tree-align/scored/scorer.js';
import type { LoadedCorpus } from '../inputs/load-corpus.js';
import { loadParser } from '../parser-model.js';
import type { Runtime } from '../runtime.js';
import type { Job } from '../stages.js';
import type { Recipe } from './recipes.js';

/** The user's own annotation, in place of the built-in stages. Files have one entry for each pair of the corpus. */
export interface AnnotationRequest {
  /** Penn brackets, CoNLL-U or TIGER-XML. */
  readonly sourceTrees?: string;
  readonly targetTrees?: string;
  /** Pharaoh links. */
  readonly wordLinks?: string;
  /** A treebank folder or file, whose tree links are used as they are. Other pairs of the corpus are linked afresh. */
  readonly treebank?: string | false;
  /** Parser model files, in place of the built-in ones. */
  readonly sourceParser?: string;
  readonly targetParser?: string;
  /** A file from `align-trees --train`, in place of the `best` tree linker's weights. */
  readonly scorer?: string;
  /** Languages to treat as having no parser. */
  readonly noParser?: readonly string[];
  readonly encoding?: string;
  readonly tokenized?: boolean;
}

/** The usable pairs of a corpus, with what the user supplied for them. */
export interface TrainingCorpus extends LoadedCorpus {
  readonly givenTrees: Sides<Trees | undefined>;
  readonly givenLinks?: WordLinks;
  /** The linked trees of the first pairs. */
  readonly givenTreebank?: LinkedTrees;
  readonly givenScorer?: LinkScorer;
  /** Warns of sides that have slipped. It goes on while the words are linked. */
  readonly slipCheck: Promise<void>;
}

async function givenScorer({ scorer }: AnnotationRequest, recipe: Recipe): Promise<LinkScorer | undefined> {
  if (scorer === undefined) return undefined;
  if (recipe.treeLinks.method === 'paper') throw new UsageError('--scorer needs --recipe best.');
  return readLinkScorer(scorer);
}

/** Sound links reach the last token of most pairs. Those counted before punctuation was split off fall short of it. */
function stopsShort(links: WordLinks, { source, target }: ParallelCorpus): boolean {
  const reaching = indicesWhere(rowCount(links), (pair) =>
    row(links, pair).some(
      (link) =>
        linkSource(link) + 1 === rowLength(source.sentences, pair) ||
        linkTarget(link) + 1 === rowLength(target.sentences, pair),
    ),
  );
  return reaching.length < rowCount(links) / 4;
}

export async function warnOfSlips({ corpus, origins }: Omit<LoadedCorpus, 'languages'>, job: Runtime): Promise<void> {
  const slip = await runLone(slipWarningTask, [corpus, origins], job.executor);
  if (slip) job.reporter.warn(slip);
}

/** Reads the user's trees and links, so that a fault in them stops the run before any work, and filters the pairs. */
export async function trainingCorpus(
  { corpus, origins, languages }: LoadedCorpus,
  request: AnnotationRequest,
  recipe: Recipe,
  job: Job,
): Promise<TrainingCorpus> {
  const { encoding, wordLinks } = request;
  const stranger = request.noParser?.find((off) => !Object.values(languages).some((own) => languageMatch(off, own)));
  if (stranger)
    throw new UsageError(
      `--no-parser names ${stranger}, but the languages are ${Object.values(languages).join(' and ')}.`,
    );
  const { kept, summary } = usablePairs(corpus);
  const givenTrees = async (side: Side): Promise<Trees | undefined> => {
    const path = request[`${side}Trees`];
    if (path === undefined) return undefined;
    return selectTrees(await importTrees(path, corpus[side], { encoding, style: recipe.brackets }), kept);
  };
  const training = {
    corpus: selectPairs(corpus, kept),
    origins: selectOrigins(origins, kept),
    languages,
    givenScorer: await givenScorer(request, recipe),
    givenTrees: { source: await givenTrees('source'), target: await givenTrees('target') },
    givenLinks: wordLinks === undefined ? undefined : selectRows(await readPharaoh(wordLinks, corpus, request), kept),
  };
  for (const side of ['source', 'target'] as const) {
    const path = request[`${side}Parser`];
    if (path !== undefined) await loadParser(path, languages[side]);
  }
  if (training.givenLinks && !request.tokenized && stopsShort(training.givenLinks, training.corpus)) {
    const cause =
      'they seem to count other tokens than twinbank does. If the text is split as they count it, add --tokenized.';
    job.reporter.warn(`${wordLinks}: the links hardly ever reach the last token, so ${cause}`);
  }
  // Lost pairs are reported even to a user who asked for quiet.
  if (kept.length < pairCount(corpus)) job.reporter.warn(summary);
  else job.reporter.note(summary);
  return { ...training, slipCheck: inBackground(warnOfSlips({ corpus, origins }, job)) };
}
