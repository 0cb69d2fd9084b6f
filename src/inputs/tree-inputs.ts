/** Gathers the inputs of `align-trees` into one corpus. */

import { basename } from 'node:path';
import { InputError, UsageError } from '../core/errors.js';
import { rowCount, rowsOf } from '../core/rows.js';
import { concatCorpora } from '../corpus/concat.js';
import {
  awaitSides,
  encodeText,
  lowerCasedText,
  mapSides,
  type ParallelCorpus,
  pairCount,
  type Sides,
} from '../corpus/corpus.js';
import { concatOrigins, consecutiveOrigins } from '../corpus/origins.js';
import type { TreePairs } from '../formats/trees/tree-pairs.js';
import type { Runtime } from '../runtime/runtime.js';
import { isTreeAlignerFile, readTreePairs, type TreebankReadOptions } from '../store/treebank-files.js';
import { AnnotatedTreesBuilder } from '../syntax/annotated-trees.js';
import { concatTrees } from '../syntax/trees.js';
import { concatTreeLinks } from '../treebank/treebank.js';
import { sidesWithoutParser } from './no-parser.js';
import type { CorpusInput, CorpusRequest } from './open-corpus.js';

export interface TreeInputRequest extends CorpusRequest {
  /** Each is a TreeAligner link file, a Sub-Tree Aligner file, a treebank or model folder, or two files of trees. */
  readonly inputs: readonly CorpusInput[];
  /** Further text for the word aligner to learn from: corpora, or TreeAligner link files. */
  readonly corpus?: readonly CorpusInput[];
  /** Languages whose trees are set aside, and induced instead. */
  readonly noParser?: readonly string[];
}

export interface TreeInputs extends TreePairs {
  readonly languages: Sides<string>;
  /** `trees`, less those of the languages that are to be induced. */
  readonly usedTrees: Sides<TreePairs['trees']['source']>;
  /** The inputs in order, each with the number of its first pair. */
  readonly parts: readonly (TreePairs & { readonly firstPair: number })[];
  /** Lower-cased: the pairs of `corpus`, then the further text. */
  readonly allText: ParallelCorpus;
}

/** Where a file's trees stand, if what looks like an empty sentence is one. */
interface Layout {
  readonly file: string;
  /** For each tree: its line, and how many trees and empty sentences come before it. */
  readonly trees: readonly { readonly line: number; readonly place: number }[];
  readonly places: number;
}

async function readTreeSide(path: string, options: TreebankReadOptions) {
  const { readTreeFile } = await import('../formats/trees/tree-files.js');
  const sentences: (readonly string[])[] = [];
  const trees = new AnnotatedTreesBuilder();
  const layout = { file: path, trees: [] as Layout['trees'][number][], places: 0 };
  for await (const { tokens, line, ...analysis } of readTreeFile(path, { ...options, keepsEmpty: true })) {
    const place = layout.places++;
    if (tokens.length === 0) continue;
    sentences.push(tokens);
    trees.add(analysis);
    layout.trees.push({ line, place });
  }
  return { text: encodeText(sentences), trees: trees.build(), layout };
}

/** Refuses two files that line up with their empty sentences counted, and would pair otherwise without them. */
function checkEmptySentences({ source, target }: Sides<Layout>): void {
  // Blank lines between all the trees are only spacing.
  const isSpaced = ({ trees }: Layout): boolean =>
    trees.length > 1 && trees.every(({ place }, at) => at === 0 || place > trees[at - 1].place + 1);
  if (isSpaced(source) && isSpaced(target)) return;
  const fitsIn = (one: Layout, other: Layout): boolean => (one.trees.at(-1)?.place ?? 0) < other.places;
  if (!fitsIn(source, target) || !fitsIn(target, source)) return;
  const first = source.trees.findIndex(({ place }, at) => at < target.trees.length && place !== target.trees[at].place);
  if (first < 0) return;
  const [late, other] = source.trees[first].place > target.trees[first].place ? [source, target] : [target, source];
  throw new InputError(
    `a blank line or empty tree comes before this tree, where ${other.file} has a sentence, so the pairs may be out of step. ` +
      'Remove such pairs from both files, or give the trees and their corpus to "twinbank treebank".',
    { file: late.file, line: late.trees[first].line },
  );
}

async function readTwoTreeFiles(paths: Sides<string>, options: TreebankReadOptions): Promise<TreePairs> {
  const sides = await awaitSides(paths, (path) => readTreeSide(path, options));
  checkEmptySentences(mapSides(sides, (side) => side.layout));
  const { source: count, target: targetCount } = mapSides(sides, (side) => rowCount(side.text.sentences));
  if (count !== targetCount || count === 0) {
    const counts = `${paths.source} has ${count} trees, and ${paths.target} has ${targetCount}`;
    throw new InputError(`${counts}. Give one tree in each for every sentence pair.`);
  }
  return {
    corpus: mapSides(sides, (side) => side.text),
    origins: consecutiveOrigins(basename(paths.source), count),
    trees: mapSides(sides, (side) => side.trees),
    treeLinks: { links: rowsOf(Uint32Array, new Array(count).fill([])), confidence: new Float32Array() },
  };
}

export async function loadTreeInputs(request: TreeInputRequest, runtime: Runtime): Promise<TreeInputs> {
  const { inputs, corpus: furtherInputs = [] } = request;
  if (inputs.length === 0)
    throw new UsageError('name a file of tree pairs, or give --source-trees and --target-trees.');
  const options = { from: request.from, to: request.to, encoding: request.encoding, reporter: runtime.reporter };
  const parts: TreeInputs['parts'][number][] = [];
  let firstPair = 0;
  for (const input of inputs) {
    const part = await (typeof input === 'string' ? readTreePairs(input, options) : readTwoTreeFiles(input, options));
    options.from ??= part.languages?.source;
    options.to ??= part.languages?.target;
    parts.push({ ...part, firstPair });
    firstPair += pairCount(part.corpus);
  }
  if (!options.from || !options.to) throw new UsageError('name the languages with --from and --to.');
  const languages = { source: options.from, target: options.to };

  const further: ParallelCorpus[] = [];
  for (const input of furtherInputs) {
    const loaded =
      typeof input === 'string' && (await isTreeAlignerFile(input, options))
        ? await readTreePairs(input, options)
        : await (await import('./load-corpus.js')).loadCorpus({ ...request, ...options, inputs: [input] }, runtime);
    further.push(loaded.corpus);
  }

  const trees = mapSides(languages, (language, side) => {
    const parsed = parts.flatMap((part) => part.trees[side] ?? []);
    if (parsed.length === parts.length) return parsed.length === 1 ? parsed[0] : concatTrees(parsed);
    if (parsed.length === 0) return undefined;
    throw new InputError(`only some of the inputs have trees for ${language}. Link the others in a run of their own.`);
  });
  const isInduced = sidesWithoutParser(languages, request.noParser);
  const corpus = concatCorpora(parts.map((part) => part.corpus));
  return {
    languages,
    corpus,
    origins: concatOrigins(parts.map((part) => part.origins)),
    trees,
    usedTrees: mapSides(trees, (given, side) => (isInduced[side] ? undefined : given)),
    treeLinks: concatTreeLinks(parts.map((part) => part.treeLinks)),
    parts,
    allText: mapSides(concatCorpora([corpus, ...further]), (text) => lowerCasedText(text)),
  };
}
