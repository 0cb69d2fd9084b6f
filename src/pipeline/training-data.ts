/** The stages that `train`, `treebank` and `experiment` share: from corpus files to word links and linked trees. */
import { selectRows } from '../core/rows.js';
import { mapSides, mapWords, type ParallelCorpus, type Side, type Sides, selectPairs } from '../corpus/corpus.js';
import { usablePairs } from '../corpus/filter.js';
import type { WordLinks } from '../corpus/links.js';
import { selectOrigins } from '../corpus/origins.js';
import { readPharaoh } from '../formats/pharaoh.js';
import { importTrees } from '../formats/tree-files.js';
import { parseText } from '../syntax/parse-text.js';
import { selectTrees, type Trees } from '../syntax/trees.js';
import { languageMatch } from '../text/languages.js';
import { linkTrees } from '../tree-align/link-trees.js';
import type { ParallelTreebank } from '../tree-align/treebank.js';
import { alignWords } from '../word-align/align-words.js';
import type { LinkPosteriors } from '../word-align/alignment.js';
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
  /** Parser model files, in place of the built-in ones. */
  readonly sourceParser?: string;
  readonly targetParser?: string;
  /** Languages to treat as having no parser. */
  readonly noParser?: readonly string[];
  readonly encoding?: string;
}

/** The usable pairs of a corpus, with what the user supplied for them. */
export interface TrainingCorpus extends LoadedCorpus {
  readonly givenTrees: Sides<Trees | undefined>;
  readonly givenLinks?: WordLinks;
}

export interface Alignment {
  readonly links: WordLinks;
  /** Absent when the user supplied the links. */
  readonly posteriors?: LinkPosteriors;
}

export function lowerCased(corpus: ParallelCorpus): ParallelCorpus {
  return mapSides(corpus, (text) => mapWords(text, (word) => word.toLowerCase()));
}

/** Reads the user's trees and links, so that a fault in them stops the run before any work, and filters the pairs. */
export async function trainingCorpus(
  { corpus, origins, languages }: LoadedCorpus,
  request: AnnotationRequest,
  recipe: Recipe,
  job: Job,
): Promise<TrainingCorpus> {
  const { encoding, wordLinks } = request;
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
    givenTrees: { source: await givenTrees('source'), target: await givenTrees('target') },
    givenLinks: wordLinks === undefined ? undefined : selectRows(await readPharaoh(wordLinks, corpus, request), kept),
  };
  job.reporter.note(summary);
  return training;
}

export async function wordLinksStage(training: TrainingCorpus, recipe: Recipe, job: Job): Promise<Alignment> {
  if (training.givenLinks) return { links: training.givenLinks };
  return job.stage(
    'word links',
    { corpus: training.corpus, options: recipe.wordLinks },
    async ({ corpus, options }) => {
      const { links, posteriors } = await alignWords(corpus, options, job.executor);
      return { links, posteriors };
    },
  );
}

/** The parser for one side, if the user names one or the package has one that the user has not turned off. */
export async function parserFor(
  side: Side,
  languages: Sides<string>,
  request: AnnotationRequest,
): Promise<Awaited<ReturnType<typeof loadParser>> | undefined> {
  const language = languages[side];
  const own = request[`${side}Parser`];
  if (own !== undefined) return loadParser(own);
  const turnedOff = request.noParser?.some((other) => languageMatch(other, language));
  return !turnedOff && hasParser(language) ? loadParser(language) : undefined;
}

function describeRoute(trees: Sides<Trees | undefined>, { source, target }: Sides<string>): string | undefined {
  if (trees.source && trees.target) return undefined;
  if (!trees.source && !trees.target) {
    return `No parser for ${source} or ${target}: inducing the brackets of both from the word links.`;
  }
  const [parsed, unparsed] = trees.source ? [source, target] : [target, source];
  return `No parser for ${unparsed}: inducing its brackets from the ${parsed} trees and the word links.`;
}

export async function treebankStages(
  training: TrainingCorpus,
  alignment: Alignment,
  request: AnnotationRequest,
  recipe: Recipe,
  job: Job,
): Promise<ParallelTreebank> {
  const { corpus, origins, languages } = training;
  const treesOf = async (side: Side): Promise<Trees | undefined> => {
    const parser = training.givenTrees[side] ? undefined : await parserFor(side, languages, request);
    if (!parser) return training.givenTrees[side];
    const inputs = { parser, text: corpus[side], style: recipe.brackets };
    return job.stage(`${languages[side]} trees`, inputs, ({ text, style }) =>
      parseText(parser, text, job.executor, { style }),
    );
  };
  const trees = { source: await treesOf('source'), target: await treesOf('target') };
  const route = describeRoute(trees, languages);
  if (route) job.reporter.note(route);
  const linked = await job.stage('tree links', { corpus, trees, alignment, options: recipe.treeLinks }, ({ options }) =>
    linkTrees(
      { corpus: lowerCased(corpus), trees, wordLinks: alignment.links, posteriors: alignment.posteriors },
      options,
      job.executor,
    ),
  );
  return { languages, corpus, origins, wordLinks: alignment.links, ...linked };
}
