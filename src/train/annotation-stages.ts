import type { DiskArray } from '../core/disk-array.js';
import { indicesWhere, rowCount, rowsInMemory, selectRows } from '../core/rows.js';
import {
  lowerCasedText,
  mapSides,
  type ParallelCorpus,
  pairCount,
  type Side,
  type Sides,
  selectPairs,
  textInMemory,
} from '../corpus/corpus.js';
import type { WordLinks } from '../corpus/links.js';
import type { LoadedCorpus } from '../inputs/load-corpus.js';
import type { Job } from '../runtime/stages.js';
import { loadParser } from '../store/parser-model.js';
import { parseText } from '../syntax/parse-text.js';
import type { ParserData } from '../syntax/parser/model.js';
import { concatTrees, type Trees } from '../syntax/trees.js';
import { CaseRules } from '../text/casing.js';
import { linkTrees, oversizeWarning } from '../tree-align/link-trees.js';
import type { LinkedTrees } from '../treebank/treebank.js';
import {
  type CorrectedLinks,
  concatTreeLinks,
  type ParallelTreebank,
  withCorrectedLinks,
} from '../treebank/treebank.js';
import { alignWords, type WordAlignerData } from '../word-align/align-words.js';
import type { LinkPosteriors } from '../word-align/alignment.js';
import type { Recipe } from './recipes.js';
import type { TrainingCorpus } from './training-corpus.js';

export interface Alignment<D extends DiskArray = never> {
  readonly links: WordLinks<D>;
  /** The user supplied the links, so there is no aligner and there are no posteriors. */
  readonly isGiven?: boolean;
  readonly aligner?: WordAlignerData;
  readonly posteriors?: LinkPosteriors<D>;
  /** `links` holds them already. */
  readonly correctedLinks?: CorrectedLinks;
}

/** A person's word links take the place of the aligner's. */
export function correctAlignment<D extends DiskArray = never>(
  alignment: Alignment<D>,
  corrected: CorrectedLinks = [],
): Alignment<D> {
  if (corrected.length === 0) return alignment;
  return {
    ...alignment,
    links: withCorrectedLinks(rowsInMemory(alignment.links), corrected),
    correctedLinks: [...(alignment.correctedLinks ?? []), ...corrected],
  };
}

export function lowerCased<D extends DiskArray = never>({
  corpus,
  languages,
}: Pick<LoadedCorpus<D>, 'corpus' | 'languages'>): ParallelCorpus<D> {
  return mapSides(corpus, (text, side) => lowerCasedText(text, new CaseRules(languages[side])));
}

export function alignmentStage<D extends DiskArray = never>(
  corpus: ParallelCorpus<D>,
  recipe: Recipe,
  job: Job,
): Promise<Alignment<D>> {
  const options = recipe.wordLinks;
  return job.stage('word links', { corpus, options }, async () => {
    const { links, aligner, posteriors } = await alignWords(corpus, options, job.executor);
    return { links, aligner, posteriors };
  });
}

export async function wordLinksStage<D extends DiskArray = never>(
  training: TrainingCorpus<D>,
  recipe: Recipe,
  job: Job,
): Promise<Alignment<D>> {
  if (training.givenLinks) return { links: training.givenLinks, isGiven: true };
  return correctAlignment(await alignmentStage(lowerCased(training), recipe, job), training.correctedLinks);
}

export interface ParsedText<D extends DiskArray = never> {
  readonly parser: ParserData;
  readonly trees: Trees<D>;
}

/** Undefined for a side that has no parser. */
export async function parsingStage<D extends DiskArray = never>(
  side: Side,
  { corpus, languages, parsers }: TrainingCorpus<D>,
  recipe: Recipe,
  job: Job,
): Promise<ParsedText<D> | undefined> {
  const name = parsers?.[side];
  if (name === undefined) return undefined;
  const inputs = { parser: await loadParser(name), text: corpus[side], style: recipe.brackets };
  const trees = await job.stage(`${languages[side]} trees`, inputs, ({ parser, text, style }) =>
    parseText(parser, text, job.executor, { style }),
  );
  return { parser: inputs.parser, trees };
}

function describeRoute(
  trees: Sides<Trees<DiskArray> | undefined>,
  { source, target }: Sides<string>,
): string | undefined {
  if (trees.source && trees.target) return undefined;
  if (!trees.source && !trees.target) {
    return `No parser for ${source} or ${target}: inducing the brackets of both from the word links.`;
  }
  const [parsed, unparsed] = trees.source ? [source, target] : [target, source];
  return `No parser for ${unparsed}: inducing its brackets from the ${parsed} trees and the word links.`;
}

async function linkedTreesStages<D extends DiskArray = never>(
  training: TrainingCorpus<D>,
  alignment: Alignment<D>,
  recipe: Recipe,
  job: Job,
): Promise<LinkedTrees<D>> {
  const { corpus, languages } = training;
  const treesOf = async (side: Side): Promise<Trees<D> | undefined> =>
    training.givenTrees?.[side] ?? (await parsingStage(side, training, recipe, job))?.trees;
  const trees = { source: await treesOf('source'), target: await treesOf('target') };
  const route = describeRoute(trees, languages);
  if (route) job.reporter.note(route);
  const options = training.givenScorer ? { ...recipe.treeLinks, scorer: training.givenScorer } : recipe.treeLinks;
  const linked = await job.stage('tree links', { corpus, trees, alignment, options }, () =>
    linkTrees(
      { corpus: lowerCased(training), trees, wordLinks: alignment.links, posteriors: alignment.posteriors },
      options,
      job.executor,
    ),
  );
  const oversize = oversizeWarning(linked.trees);
  if (oversize) job.reporter.warn(oversize);
  return linked;
}

export async function treebankStages<D extends DiskArray = never>(
  training: TrainingCorpus<D>,
  alignment: Alignment<D>,
  recipe: Recipe,
  job: Job,
): Promise<ParallelTreebank<D>> {
  const { languages, letters, segmenters, corpus, origins, givenTreebank: given } = training;
  const text = { languages, letters, segmenters, corpus, origins, wordLinks: alignment.links };
  if (!given) return { ...text, ...(await linkedTreesStages(training, alignment, recipe, job)) };
  const rest = indicesWhere(pairCount(corpus), (pair) => pair >= rowCount(given.treeLinks.links));
  job.reporter.note(
    `The treebank supplies ${pairCount(corpus) - rest.length} pairs, and the corpus ${rest.length} more.`,
  );
  if (rest.length === 0) return { ...text, ...given };
  const others = { ...training, corpus: selectPairs(mapSides(corpus, textInMemory), rest) };
  const built = await linkedTreesStages(
    others,
    { links: selectRows(rowsInMemory(alignment.links), rest) },
    recipe,
    job,
  );
  const trees = mapSides(given.trees, (side, name) => concatTrees([side, built.trees[name]]));
  return { ...text, trees, treeLinks: concatTreeLinks([given.treeLinks, built.treeLinks]) };
}

/** As `treebankStages`, for a source side that may have been parsed already. */
export function treebankWithSyntax(
  training: TrainingCorpus,
  alignment: Alignment,
  syntax: ParsedText | undefined,
  recipe: Recipe,
  job: Job,
): Promise<ParallelTreebank> {
  const { givenTrees, givenTreebank } = training;
  // Beside a given treebank, only the other pairs' trees are wanted.
  const source = givenTrees?.source ?? (givenTreebank ? undefined : syntax?.trees);
  return treebankStages({ ...training, givenTrees: { source, target: givenTrees?.target } }, alignment, recipe, job);
}

/** As much of the links and trees as a model is made from. */
export interface Annotation {
  readonly alignment: Omit<Alignment, 'aligner' | 'posteriors'>;
  readonly syntax?: ParsedText;
  readonly treebank?: LinkedTrees;
}

export function annotationOf(
  { aligner: _aligner, posteriors: _posteriors, ...alignment }: Alignment,
  syntax: ParsedText | undefined,
  treebank: ParallelTreebank | undefined,
): Annotation {
  return {
    alignment: correctAlignment(alignment, treebank?.correctedLinks),
    syntax,
    treebank: treebank && { trees: treebank.trees, treeLinks: treebank.treeLinks },
  };
}
