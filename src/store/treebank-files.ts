/** Parallel treebanks in other tools' formats. */

import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { InputError, UsageError } from '../core/errors.js';
import type { Reporter } from '../core/reporter.js';
import { RowsBuilder, row } from '../core/rows.js';
import { decodeText, mapSides, pairCount, type Side, type Sides, swapSides } from '../corpus/corpus.js';
import { invertLinks, linkSource, linkTarget, packLink, type WordLinks } from '../corpus/links.js';
import { describeOrigin } from '../corpus/origins.js';
import { formatPenn } from '../formats/trees/penn.js';
import { readSubTreeFile } from '../formats/trees/subtree-reader.js';
import { subTreePieces } from '../formats/trees/subtree-writer.js';
import type { TigerOutput } from '../formats/trees/tiger-writer.js';
import { drawLinkedPair } from '../formats/trees/tree-drawing.js';
import type { TreePairs } from '../formats/trees/tree-pairs.js';
import { faultIn, inputName, readHead, type TextOptions } from '../io/text-input.js';
import { writeTextFiles } from '../io/text-output.js';
import { unpackNodes } from '../syntax/trees.js';
import { languageMatch } from '../text/languages.js';
import { linkedPairs } from '../tree-align/linked-pairs.js';
import { TreeLinksBuilder, TreePair } from '../tree-align/pair-linker.js';
import { correctedRowsOf, type LinkedTreebank, type ParallelTreebank } from '../treebank/treebank.js';
import { nodeRecords } from '../treebank/word-details.js';

/** How a treebank file or folder is read. */
export interface TreebankReadOptions extends TextOptions {
  /** The languages. A file or folder that names its own is turned to face this way. */
  readonly from?: string;
  readonly to?: string;
  /** Hears of the corrections that were used, and of links that were left out. */
  readonly reporter?: Reporter;
}

/** Formats that are one stream of text. */
export const TREEBANK_TEXT_FORMATS = ['subtree', 'subtree-merged', 'subtree-input', 'json', 'text'] as const;
export const TREEBANK_FORMATS = [...TREEBANK_TEXT_FORMATS, 'treealigner'] as const;
export type TreebankTextFormat = (typeof TREEBANK_TEXT_FORMATS)[number];
/** A format that a treebank can be written in. */
export type TreebankFormat = (typeof TREEBANK_FORMATS)[number];

/** The same treebank for the opposite translation direction. */
export function invertTreebank(treebank: ParallelTreebank): ParallelTreebank {
  const { links, confidence } = treebank.treeLinks;
  const inverted = new TreeLinksBuilder();
  for (let pair = 0; pair < pairCount(treebank.corpus); pair++) {
    for (let at = links.offsets[pair]; at < links.offsets[pair + 1]; at++) {
      inverted.add(linkTarget(links.values[at]), linkSource(links.values[at]), confidence[at]);
    }
    inverted.endPair();
  }
  const wordLinks = invertLinks(treebank.wordLinks);
  return {
    languages: swapSides(treebank.languages),
    letters: treebank.letters && swapSides(treebank.letters),
    segmenters: treebank.segmenters && swapSides(treebank.segmenters),
    corpus: swapSides(treebank.corpus),
    origins: treebank.origins,
    trees: swapSides(treebank.trees),
    wordLinks,
    ...(treebank.correctedLinks && { correctedLinks: correctedRowsOf(wordLinks, treebank.correctedLinks) }),
    treeLinks: inverted.build(),
  };
}

const isFolder = async (path: string): Promise<boolean> =>
  (await stat(path).catch(() => undefined))?.isDirectory() ?? false;

async function loadFolder(path: string, { from, to, reporter }: TreebankReadOptions): Promise<ParallelTreebank> {
  const treebank = await (await import('../store/treebank-folder.js')).loadTreebank(path, reporter);
  const { source, target } = treebank.languages;
  const serves = (asked: string | undefined, held: string): boolean => !asked || languageMatch(asked, held) > 0;
  if (serves(from, source) && serves(to, target)) return treebank;
  if (serves(from, target) && serves(to, source)) return invertTreebank(treebank);
  throw new InputError(`this treebank holds ${source} and ${target}. Check --from and --to.`, { file: path });
}

/** Whether a path is a file that starts as a TreeAligner link file does. */
export async function isTreeAlignerFile(path: string, options: TextOptions = {}): Promise<boolean> {
  const head = await readHead(path, { ...options, xml: true });
  return /^\s*</.test(head) && /<treealign[\s>]/.test(head);
}

/** Reads a TreeAligner link file, a Sub-Tree Aligner file, or a treebank or model folder. */
export async function readTreePairs(path: string, options: TreebankReadOptions = {}): Promise<TreePairs> {
  if (await isFolder(path)) return loadFolder(path, options);
  const isXml = /\.(?:xml|tiger)(?:\.gz)?$/i.test(path) || (await isTreeAlignerFile(path, options));
  const read = isXml ? (await import('../formats/trees/treealigner-reader.js')).readTreeAligner : readSubTreeFile;
  const pairs = await read(path, options);
  if (pairCount(pairs.corpus) === 0) throw faultIn(path, 'no sentence pair was found.');
  return pairs;
}

/** The tree links that join two word nodes, as links between tokens. */
function linksBetweenWords({ corpus, trees, treeLinks }: LinkedTreebank): WordLinks {
  const links = new RowsBuilder(Uint32Array);
  const { source, target } = new TreePair();
  for (let pair = 0; pair < pairCount(corpus); pair++) {
    source.load(trees.source.nodes, pair);
    target.load(trees.target.nodes, pair);
    for (const link of row(treeLinks.links, pair)) {
      const [s, t] = [linkSource(link), linkTarget(link)];
      if (source.isWord(s) && target.isWord(t)) links.push(packLink(source.start[s], target.start[t]));
    }
    links.endRow();
  }
  return links.build();
}

/** A whole parallel treebank from a file or folder, with its links as they are. A file's word links are those between its word nodes. */
export async function readTreebank(path: string, options: TreebankReadOptions = {}): Promise<ParallelTreebank> {
  if (await isFolder(path)) return loadFolder(path, options);
  const { from, to } = options;
  const pairs = await readTreePairs(path, options);
  const { corpus, origins, trees, treeLinks } = pairs;
  if (!trees.source || !trees.target || treeLinks.confidence.length === 0) {
    throw faultIn(path, 'this file holds no linked trees. Link them with "twinbank align-trees".');
  }
  const languages = pairs.languages ?? (from && to ? { source: from, target: to } : undefined);
  if (!languages) throw new UsageError(`${inputName(path)} does not name its languages. Give --from and --to.`);
  const treebank = { languages, corpus, origins, trees: { source: trees.source, target: trees.target }, treeLinks };
  return { ...treebank, wordLinks: linksBetweenWords(treebank) };
}

function* jsonLines(treebank: LinkedTreebank): Generator<string> {
  let pair = 0;
  for (const { tokens, nodes, links } of linkedPairs(treebank)) {
    const describe = (side: Side, node: number) => {
      const { label, start, end } = nodes[side][node];
      return { node, label, start, end, text: tokens[side].slice(start, end).join(' ') };
    };
    const record = {
      origin: describeOrigin(treebank.origins, pair++),
      ...mapSides(tokens, (words, side) => ({
        tokens: words,
        tree: formatPenn({ tokens: words, tree: nodes[side][0] }),
      })),
      links: links.map(({ source, target, confidence }) => ({
        source: describe('source', source),
        target: describe('target', target),
        confidence: Number(confidence.toFixed(3)),
      })),
    };
    yield `${JSON.stringify(record)}\n`;
  }
}

export function* treebankPieces(treebank: LinkedTreebank, format: TreebankTextFormat): Generator<string> {
  if (format === 'json') yield* jsonLines(treebank);
  else if (format === 'text') for (const pair of linkedPairs(treebank)) yield `${drawLinkedPair(pair)}\n`;
  else
    yield* subTreePieces(treebank, format === 'subtree' ? 'linked' : format === 'subtree-input' ? 'input' : 'merged');
}

function* parsedSentences({ corpus, trees }: LinkedTreebank, side: Side): Generator<TigerOutput> {
  let pair = 0;
  for (const tokens of decodeText(corpus[side])) {
    yield { tokens, tree: unpackNodes(trees[side], pair)[0], records: nodeRecords(trees[side], pair, tokens) };
    pair++;
  }
}

/** What each side's file is called. A language code may come from a file, and here it becomes part of a path. */
export function sideNames(languages: Sides<string>): Sides<string> {
  return mapSides(languages, (language, side) =>
    languages.source !== languages.target && /^[\w-]+$/.test(language) ? language : side,
  );
}

/** The files that make up a treebank in a format. For `treealigner`, `links.xml` comes after `links.de.xml` and `links.en.xml`. */
export async function treebankFiles(
  treebank: LinkedTreebank,
  format: TreebankFormat,
  path: string,
): Promise<{ path: string; pieces: Iterable<string> }[]> {
  if (format !== 'treealigner') return [{ path, pieces: treebankPieces(treebank, format) }];
  const { tigerPieces } = await import('../formats/trees/tiger-writer.js');
  const { treeAlignerPieces } = await import('../formats/trees/treealigner-writer.js');
  const names = sideNames(treebank.languages);
  const paths = mapSides(names, (name) => `${path.replace(/\.xml(?:\.gz)?$/i, '')}.${name}.xml`);
  const tigers = mapSides(paths, (tiger, side) => ({
    path: tiger,
    pieces: tigerPieces(() => parsedSentences(treebank, side), names[side]),
  }));
  const pieces = treeAlignerPieces(
    treebank,
    mapSides(paths, (tiger) => basename(tiger)),
  );
  return [tigers.source, tigers.target, { path, pieces }];
}

/** Writes a treebank in another tool's format, and gives the paths of the files. */
export async function writeTreebank(treebank: LinkedTreebank, format: TreebankFormat, path: string): Promise<string[]> {
  const files = await treebankFiles(treebank, format, path);
  await writeTextFiles(files);
  return files.map((file) => file.path);
}
