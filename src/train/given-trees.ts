import type { DiskArray } from '../core/disk-array.js';
import {
  awaitSides,
  type EncodedText,
  mapSides,
  type ParallelCorpus,
  type Sides,
  textInMemory,
} from '../corpus/corpus.js';
import { importTrees, importTreesAndWords, type TreeFileOptions } from '../formats/trees/tree-files.js';
import type { Trees } from '../syntax/trees.js';

export interface GivenTreesOptions extends TreeFileOptions {
  /** The text is cut into the trees' own words. Otherwise the trees are fitted to its tokens. */
  readonly keepsWords: boolean;
}

/** The user's trees for every pair of a corpus, and the corpus with a token for each of their leaves. */
export async function readGivenTrees<D extends DiskArray = never>(
  corpus: ParallelCorpus<D>,
  paths: Sides<string | undefined>,
  { keepsWords, ...options }: GivenTreesOptions,
): Promise<{ corpus: ParallelCorpus<D>; trees: Sides<Trees | undefined> }> {
  const sides = await awaitSides(corpus, async (text, side): Promise<{ text: EncodedText<D>; trees?: Trees }> => {
    const path = paths[side];
    if (path === undefined) return { text };
    return keepsWords
      ? importTreesAndWords(path, textInMemory(text), options)
      : { text, trees: await importTrees(path, textInMemory(text), options) };
  });
  return { corpus: mapSides(sides, ({ text }) => text), trees: mapSides(sides, ({ trees }) => trees) };
}
