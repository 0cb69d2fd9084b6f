/** The stages that `train`, `treebank` and `experiment` share: from corpus files to word links and linked trees. */
import { UsageError } from '../core/errors.js';
import { indicesWhere, row, rowCount, rowLength, selectRows } from '../core/rows.js';
import {
  lowerCasedText,
  mapSides,
  type ParallelCorpus,
  pairCount,
  type Side,
  type Sides,
  selectPairs,
} from '../corpus/corpus.js';
import { usablePairs } from '../corpus/filter.js';
import { linkSource, linkTarget, type WordLinks } from '../corpus/links.js';
import { selectOrigins } from '../corpus/origins.js';
import { slipWarning } from '../corpus/slips.js';
import { readLinkScorer } from '../formats/link-scorer.js';
import { readPharaoh } from '../formats/pharaoh.js';
import { importTrees } from '../formats/tree-files.js';
import { parseText } from '../syntax/parse-text.js';
import type { ParserData } from '../syntax/parser/model.js';
import { concatTrees, selectTrees, type Trees } from '../syntax/trees.js';
import { languageMatch } from '../text/languages.js';
import { type LinkedTrees, linkTrees, oversizeWarning } from '../tree-align/link-trees.js';
import type { LinkScorer } from '../tree-align/scored/scorer.js';
import { concatTreeLinks, type ParallelTreebank } from '../tree-align/treebank.js';
import { alignWords } from '../word-align/align-words.js';
import { type LinkPosteriors, linksAbove } from '../word-align/alignment.js';
import { symmetrize } from '../word-align/symmetrize.js';
import type { LoadedCorpus } from './load-corpus.js';
import { hasParser, loadParser } from './parser-model.js';
import type { Recipe } from './recipes.js';
import type { Job } from './stages.js';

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
}

export interface Alignment {
  readonly links: WordLinks;
  /** These two are absent when the user supplied the links. */
  readonly otherLinks?: readonly WordLinks[];
  readonly posteriors?: LinkPosteriors;
}

export function lowerCased(corpus: ParallelCorpus): ParallelCorpus {
  return mapSides(corpus, lowerCasedText);
}

async function givenScorer({ scorer, treebank }: AnnotationRequest, recipe: Recipe): Promise<LinkScorer | undefined> {
  if (scorer === undefined) return undefined;
  if (recipe.treeLinks.method === 'paper') throw new UsageError('--scorer needs --recipe best.');
  if (treebank === false) throw new UsageError('--scorer does not go with --no-treebank.');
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
  const training: TrainingCorpus = {
    corpus: selectPairs(corpus, kept),
    origins: selectOrigins(origins, kept),
    languages,
    givenScorer: await givenScorer(request, recipe),
    givenTrees: { source: await givenTrees('source'), target: await givenTrees('target') },
    givenLinks: wordLinks === undefined ? undefined : selectRows(await readPharaoh(wordLinks, corpus, request), kept),
  };
  for (const path of [request.sourceParser, request.targetParser]) if (path !== undefined) await loadParser(path);
  if (training.givenLinks && !request.tokenized && stopsShort(training.givenLinks, training.corpus)) {
    const cause =
      'they seem to count other tokens than twinbank does. If the text is split as they count it, add --tokenized.';
    job.reporter.warn(`${wordLinks}: the links hardly ever reach the last token, so ${cause}`);
  }
  // Lost pairs are reported even to a user who asked for quiet.
  if (kept.length < pairCount(corpus)) job.reporter.warn(summary);
  else job.reporter.note(summary);
  const slip = slipWarning(corpus, origins);
  if (slip) job.reporter.warn(slip);
  return training;
}

export function alignmentStage(corpus: ParallelCorpus, recipe: Recipe, job: Job): Promise<Alignment> {
  const inputs = { corpus, options: recipe.wordLinks, others: recipe.otherLinks };
  return job.stage('word links', inputs, async ({ options, others }) => {
    const alignment = await alignWords(corpus, options, job.executor);
    const { links, posteriors } = alignment;
    const otherLinks = others.map((other) =>
      typeof other === 'number' ? linksAbove(posteriors, other) : symmetrize(alignment, other),
    );
    return { links, otherLinks, posteriors };
  });
}

export async function wordLinksStage(training: TrainingCorpus, recipe: Recipe, job: Job): Promise<Alignment> {
  return training.givenLinks ? { links: training.givenLinks } : alignmentStage(training.corpus, recipe, job);
}

/** One side's parser and its trees, if the user names a parser, or the package has one that is not turned off. */
export async function parsingStage(
  side: Side,
  { corpus, languages }: Pick<LoadedCorpus, 'corpus' | 'languages'>,
  request: AnnotationRequest,
  recipe: Recipe,
  job: Job,
): Promise<{ parser: ParserData; trees: Trees } | undefined> {
  const language = languages[side];
  const own = request[`${side}Parser`];
  const turnedOff = request.noParser?.some((other) => languageMatch(other, language));
  if (own === undefined && (turnedOff || !hasParser(language))) return undefined;
  const inputs = { parser: await loadParser(own ?? language), text: corpus[side], style: recipe.brackets };
  const trees = await job.stage(`${language} trees`, inputs, ({ parser, text, style }) =>
    parseText(parser, text, job.executor, { style }),
  );
  return { parser: inputs.parser, trees };
}

function describeRoute(trees: Sides<Trees | undefined>, { source, target }: Sides<string>): string | undefined {
  if (trees.source && trees.target) return undefined;
  if (!trees.source && !trees.target) {
    return `No parser for ${source} or ${target}: inducing the brackets of both from the word links.`;
  }
  const [parsed, unparsed] = trees.source ? [source, target] : [target, source];
  return `No parser for ${unparsed}: inducing its brackets from the ${parsed} trees and the word links.`;
}

async function linkedTreesStages(
  training: TrainingCorpus,
  alignment: Alignment,
  request: AnnotationRequest,
  recipe: Recipe,
  job: Job,
): Promise<LinkedTrees> {
  const { corpus, languages } = training;
  const treesOf = async (side: Side): Promise<Trees | undefined> =>
    training.givenTrees[side] ?? (await parsingStage(side, training, request, recipe, job))?.trees;
  const trees = { source: await treesOf('source'), target: await treesOf('target') };
  const route = describeRoute(trees, languages);
  if (route) job.reporter.note(route);
  const options = training.givenScorer ? { ...recipe.treeLinks, scorer: training.givenScorer } : recipe.treeLinks;
  const linked = await job.stage('tree links', { corpus, trees, alignment, options }, () =>
    linkTrees(
      { corpus: lowerCased(corpus), trees, wordLinks: alignment.links, posteriors: alignment.posteriors },
      options,
      job.executor,
    ),
  );
  const oversize = oversizeWarning(linked.trees);
  if (oversize) job.reporter.warn(oversize);
  return linked;
}

export async function treebankStages(
  training: TrainingCorpus,
  alignment: Alignment,
  request: AnnotationRequest,
  recipe: Recipe,
  job: Job,
): Promise<ParallelTreebank> {
  const { languages, corpus, origins, givenTreebank: given } = training;
  const text = { languages, corpus, origins, wordLinks: alignment.links };
  if (!given) return { ...text, ...(await linkedTreesStages(training, alignment, request, recipe, job)) };
  const rest = indicesWhere(pairCount(corpus), (pair) => pair >= rowCount(given.treeLinks.links));
  job.reporter.note(
    `The treebank supplies ${pairCount(corpus) - rest.length} pairs, and the corpus ${rest.length} more.`,
  );
  if (rest.length === 0) return { ...text, ...given };
  const others = { ...training, corpus: selectPairs(corpus, rest) };
  const built = await linkedTreesStages(others, { links: selectRows(alignment.links, rest) }, request, recipe, job);
  const trees = mapSides(given.trees, (side, name) => concatTrees([side, built.trees[name]]));
  return { ...text, trees, treeLinks: concatTreeLinks([given.treeLinks, built.treeLinks]) };
}
