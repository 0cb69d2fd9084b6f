/** The job of `align-words`: from corpus files to word links, with a new or a saved aligner. */

import type { DiskArray } from '../core/disk-array.js';
import { InputError } from '../core/errors.js';
import { row, rowCount } from '../core/rows.js';
import { mapSides } from '../corpus/corpus.js';
import { filterPairs, usablePairs } from '../corpus/filter.js';
import { linkSource, linkTarget, type WordLinks } from '../corpus/links.js';
import { readPharaoh } from '../formats/bitext/pharaoh.js';
import type { LoadedCorpus } from '../inputs/load-corpus.js';
import type { TextOptions } from '../io/text-input.js';
import type { Runtime } from '../runtime/runtime.js';
import { loadContainer, writeContainerFile } from '../store/container.js';
import { ALIGNER_FORMAT, type SavedAligner } from '../store/formats.js';
import { languageMatch } from '../text/languages.js';
import { RECIPES, type RecipeName } from '../train/recipes.js';
import {
  type Linking,
  learnAligner,
  linkAll,
  type RunRound,
  reuseAligner,
  type WordAlignOptions,
} from '../word-align/align-words.js';
import type { WordAlignment } from '../word-align/alignment.js';
import { MAX_ALIGNED_TOKENS } from '../word-align/layout.js';
import { type Heuristic, symmetrize } from '../word-align/symmetrize.js';

/** Stores an aligner, so that it can link new text later. */
export function saveAligner(path: string, aligner: SavedAligner): Promise<void> {
  return writeContainerFile(path, ALIGNER_FORMAT, aligner);
}

/** Reads a file that `saveAligner` wrote. */
export function loadAligner(path: string): Promise<SavedAligner> {
  return loadContainer(path, ALIGNER_FORMAT);
}

/** How `linkWords` learns or reuses an aligner. */
export interface WordLinkRequest extends Pick<WordAlignOptions, 'heuristic'> {
  /** Default: `best`. */
  readonly recipe?: RecipeName;
  /** Links with this aligner instead of learning one. */
  readonly aligner?: SavedAligner;
}

/** A corpus's word links, with the aligner that made them. */
export interface LinkedWords extends WordAlignment {
  readonly aligner: SavedAligner;
}

/** Learns an aligner, or readies the saved one. A note counts the pairs that will get no links. */
export async function prepareLinking<D extends DiskArray = never>(
  { corpus, languages }: Pick<LoadedCorpus<D>, 'corpus' | 'languages'>,
  { recipe = 'best', heuristic, aligner }: WordLinkRequest,
  { executor, reporter }: Pick<Runtime, 'executor' | 'reporter'>,
  runRound?: RunRound,
): Promise<Linking<D>> {
  const limits = { maxTokens: MAX_ALIGNED_TOKENS, maxRatio: MAX_ALIGNED_TOKENS };
  const { summary, leftOut } = (aligner ? filterPairs : usablePairs)(corpus, limits);
  if (leftOut.empty + leftOut.overlong > 0) reporter.note(`${summary} Their lines hold no links.`);
  if (!aligner) {
    const options = RECIPES[recipe].wordLinks;
    return learnAligner(corpus, { ...options, heuristic: heuristic ?? options.heuristic }, executor, runRound);
  }
  const fits = mapSides(languages, (language, side) => languageMatch(language, aligner.languages[side]) > 0);
  if (!fits.source || !fits.target) {
    const { source, target } = aligner.languages;
    throw new InputError(`this aligner links ${source} to ${target}. Give --from ${source} --to ${target}.`);
  }
  return reuseAligner(aligner, corpus, { heuristic });
}

/** Gives a row for every pair. A pair with an empty or overlong side gets no links, and is counted in a note. */
export async function linkWords(
  loaded: Pick<LoadedCorpus, 'corpus' | 'languages'>,
  request: WordLinkRequest,
  runtime: Pick<Runtime, 'executor' | 'reporter'>,
): Promise<LinkedWords> {
  const linking = await prepareLinking(loaded, request, runtime);
  const aligner = request.aligner ?? { ...linking.aligner, languages: loaded.languages };
  return { ...(await linkAll(linking, runtime.executor)), aligner };
}

/** Whether no position on one side has two links. */
function isOneEach(links: WordLinks, position: (link: number) => number): boolean {
  const seenIn = new Uint32Array(1 << 16);
  for (let pair = 0; pair < rowCount(links); pair++) {
    for (const link of row(links, pair)) {
      if (seenIn[position(link)] > pair) return false;
      seenIn[position(link)] = pair + 1;
    }
  }
  return true;
}

/**
 * Symmetrises the Pharaoh files of two directional aligners, both source first. Tools disagree on which direction is
 * "forward", so the links decide; where they cannot, the first file is the one in which each target word picks.
 */
export async function symmetrizeFiles(
  paths: readonly [string, string],
  heuristic: Heuristic,
  options: TextOptions & { readonly corpus?: LoadedCorpus<DiskArray>['corpus'] } = {},
): Promise<WordLinks> {
  const first = await readPharaoh(paths[0], options.corpus, options);
  const second = await readPharaoh(paths[1], options.corpus, options);
  if (rowCount(first) !== rowCount(second)) {
    const counts = `${paths[0]} has ${rowCount(first)} lines, but ${paths[1]} has ${rowCount(second)}`;
    throw new InputError(`${counts}. Both need one line for each sentence pair.`);
  }
  const suits = (byTarget: WordLinks, bySource: WordLinks): boolean =>
    isOneEach(byTarget, linkTarget) && isOneEach(bySource, linkSource);
  const swapped = !suits(first, second) && suits(second, first);
  if (
    !swapped &&
    !suits(first, second) &&
    [linkSource, linkTarget].some((side) => isOneEach(first, side) && isOneEach(second, side))
  ) {
    throw new InputError(
      `${paths[0]} and ${paths[1]} look like the same direction. One may be written target first: swap its numbers.`,
    );
  }
  return symmetrize(swapped ? { byTarget: second, bySource: first } : { byTarget: first, bySource: second }, heuristic);
}
