/** The pairs to learn from, with the trees and links that the user supplied for them. */

import type { DiskArray } from '../core/disk-array.js';
import { UsageError } from '../core/errors.js';
import { indicesWhere, row, rowCount, rowLength, selectRows } from '../core/rows.js';
import {
  awaitSides,
  mapSides,
  type ParallelCorpus,
  pairCount,
  SIDES,
  type Side,
  type Sides,
  selectPairs,
} from '../corpus/corpus.js';
import { usablePairs } from '../corpus/filter.js';
import { linkSource, linkTarget, type WordLinks } from '../corpus/links.js';
import { selectOrigins } from '../corpus/origins.js';
import type { Tokenization } from '../corpus/tokenization.js';
import { readPharaoh } from '../formats/bitext/pharaoh.js';
import { readLinkScorer } from '../formats/trees/link-scorer.js';
import type { EncodeOptions, LoadedCorpus } from '../inputs/load-corpus.js';
import { sidesWithoutParser } from '../inputs/no-parser.js';
import type { Runtime } from '../runtime/runtime.js';
import type { Job } from '../runtime/stages.js';
import { withPartners } from '../sentence-align/repair-slips.js';
import { hasParser, loadParser } from '../store/parser-model.js';
import { selectTrees, type Trees } from '../syntax/trees.js';
import type { SegmenterData } from '../text/segmenter/segmenter.js';
import type { TokenizingRequest } from '../text/tokenizer.js';
import type { LinkScorer } from '../tree-align/scored/scorer.js';
import type { CorrectedLinks, LinkedTrees } from '../treebank/treebank.js';
import { readGivenTrees } from './given-trees.js';
import type { Recipe } from './recipes.js';
import { findSlipped, type SlippedPairs, warnOfSlips } from './slipped-pairs.js';

/** The user's own annotation, in place of the built-in stages. Files have one entry for each pair of the corpus. */
export interface AnnotationRequest extends TokenizingRequest {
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
}

/** The usable pairs of a corpus, with what the user supplied for them. */
export interface TrainingCorpus<D extends DiskArray = never> extends LoadedCorpus<D> {
  /** What `loadParser` takes, for each side that has a parser. */
  readonly parsers?: Sides<string | undefined>;
  readonly givenTrees?: Sides<Trees | undefined>;
  readonly givenLinks?: WordLinks;
  /** The linked trees of the first pairs. */
  readonly givenTreebank?: LinkedTrees;
  /** The word links that a person corrected there. */
  readonly correctedLinks?: CorrectedLinks;
  readonly givenScorer?: LinkScorer;
}

async function givenScorer({ scorer }: AnnotationRequest, recipe: Recipe): Promise<LinkScorer | undefined> {
  if (scorer === undefined) return undefined;
  if (recipe.treeLinks.method === 'paper') throw new UsageError('--scorer needs --recipe best.');
  return readLinkScorer(scorer);
}

/** The parser that the user names, or else the package's, unless that is turned off. */
async function parserFor(language: string, own: string | undefined, isOff: boolean): Promise<string | undefined> {
  if (own !== undefined) return loadParser(own, language).then(() => own);
  return hasParser(language) && !isOff ? language : undefined;
}

/** Sound links reach the last token of most pairs. Those counted before punctuation was split off fall short of it. */
function stopsShort(links: WordLinks, { source, target }: ParallelCorpus<DiskArray>): boolean {
  const reaching = indicesWhere(rowCount(links), (pair) =>
    row(links, pair).some(
      (link) =>
        linkSource(link) + 1 === rowLength(source.sentences, pair) ||
        linkTarget(link) + 1 === rowLength(target.sentences, pair),
    ),
  );
  return reaching.length < rowCount(links) / 4;
}

/** The user's links for every pair, if there are any. */
export async function readGivenLinks(
  request: AnnotationRequest,
  corpus: ParallelCorpus<DiskArray>,
  { reporter }: Runtime,
): Promise<WordLinks | undefined> {
  const { wordLinks: path, tokenized } = request;
  if (path === undefined) return undefined;
  const links = await readPharaoh(path, corpus, request);
  if (!tokenized && stopsShort(links, corpus)) {
    const cause =
      'they seem to count other tokens than twinbank does. If the text is split as they count it, add --tokenized.';
    reporter.warn(`${path}: the links hardly ever reach the last token, so ${cause}`);
  }
  return links;
}

/** Whether the user's trees or links count the corpus's tokens, which must then be those of `twinbank tokenize`. */
export function hasOwnAnnotation({ sourceTrees, targetTrees, wordLinks }: AnnotationRequest): boolean {
  return (sourceTrees ?? targetTrees ?? wordLinks) !== undefined;
}

/** The word boundaries of the user's parsers, or else those that a given treebank was cut with. */
async function segmentersFor(
  request: AnnotationRequest,
  languages: Sides<string>,
  treebank?: Tokenization,
): Promise<Tokenization['segmenters']> {
  // Given links count the tokens of `twinbank tokenize`.
  if (request.wordLinks !== undefined && !request.tokenized) return undefined;
  const segmenterOf = async (side: Side): Promise<SegmenterData | undefined> => {
    const path = request[`${side}Parser`];
    return path === undefined ? treebank?.segmenters?.[side] : (await loadParser(path, languages[side])).segmenter;
  };
  const segmenters = { source: await segmenterOf('source'), target: await segmenterOf('target') };
  return segmenters.source || segmenters.target ? segmenters : undefined;
}

/** How the text to learn from is read. */
export async function encodingFor(
  request: AnnotationRequest,
  languages: Sides<string>,
  treebank?: Tokenization,
): Promise<EncodeOptions> {
  const isFree = !hasOwnAnnotation(request);
  return {
    languages,
    tokenized: request.tokenized,
    letters: request.letters,
    segmenters: await segmentersFor(request, languages, treebank),
    asMessages: isFree,
    learnsLetters: isFree,
  };
}

const describeLetters = (languages: Sides<string>, letters: Sides<string>): string =>
  SIDES.flatMap((side) => (letters[side] ? `${[...letters[side]].join(' ')} in ${languages[side]}` : [])).join('; ');

/**
 * Reads the user's trees and links, so that a fault in them stops the run before any work, and filters the pairs.
 * With `repairs`, slipped runs are paired afresh, unless such trees or links tie their sides together.
 */
export async function trainingCorpus<D extends DiskArray = never>(
  loaded: LoadedCorpus<D>,
  request: AnnotationRequest,
  recipe: Recipe,
  job: Job,
  { repairs = false } = {},
): Promise<{ training: TrainingCorpus<D>; kept: Uint32Array } & Partial<SlippedPairs>> {
  const { origins, languages, letters, segmenters } = loaded;
  const { encoding, wordLinks } = request;
  const isParserOff = sidesWithoutParser(languages, request.noParser);
  if (recipe.likeMoses) await warnOfSlips(loaded, job);
  const mayRepair = repairs && !hasOwnAnnotation(request);
  const { slipped, partners }: Partial<SlippedPairs> = recipe.likeMoses
    ? {}
    : await findSlipped(loaded, mayRepair, job);
  const { corpus, trees } = await readGivenTrees(
    partners ? withPartners(loaded.corpus, partners) : loaded.corpus,
    { source: request.sourceTrees, target: request.targetTrees },
    // Given links count the tokens that the corpus came with.
    { encoding, style: recipe.brackets, keepsWords: Boolean(recipe.keepsTreeWords) && wordLinks === undefined },
  );
  const usable = usablePairs(corpus);
  // Lost pairs are reported even to a user who asked for quiet.
  if (usable.kept.length < pairCount(corpus)) job.reporter.warn(usable.summary);
  else job.reporter.note(usable.summary);
  if (letters) job.reporter.note(`Letters beside the usual ones: ${describeLetters(languages, letters)}.`);
  const kept = usable.kept.filter((pair) => !slipped?.[pair]);
  const links = await readGivenLinks(request, corpus, job);
  const training = {
    corpus: selectPairs(corpus, kept),
    origins: selectOrigins(origins, kept),
    languages,
    letters,
    segmenters,
    parsers: await awaitSides(languages, (language, side) =>
      parserFor(language, request[`${side}Parser`], isParserOff[side]),
    ),
    givenScorer: await givenScorer(request, recipe),
    givenTrees: mapSides(trees, (given) => given && selectTrees(given, kept)),
    givenLinks: links && selectRows(links, kept),
  };
  return { training, kept, slipped, partners };
}
