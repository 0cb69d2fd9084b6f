import { awaitSides, type EncodedText, mapSides, type ParallelCorpus, type Sides } from '../corpus/corpus.js';
import { importTrees, importTreesAndWords, type TreeFileOptions } from '../formats/trees/tree-files.js';
import type { Trees } from '../syntax/trees.js';

export interface GivenTreesOptions extends TreeFileOptions {
  /** The text is cut into the trees' own words. Otherwise the trees are fitted to its tokens. */
  readonly keepsWords: boolean;
}

/** The user's trees for every pair of a corpus, and the corpus with a token for each of their leaves. */
export async function readGivenTrees(
  corpus: ParallelCorpus,
  paths: Sides<string | undefined>,
  { keepsWords, ...options }: GivenTreesOptions,
): Promise<{ corpus: ParallelCorpus; trees: Sides<Trees | undefined> }> {
  const sides = await awaitSides(corpus, async (text, side): Promise<{ text: EncodedText; trees?: Trees }> => {
    const path = paths[side];
    if (path === undefined) return { text };
    return keepsWords
      ? importTreesAndWords(path, text, options)
      : { text, trees: await importTrees(path, text, options) };
  });
  return { corpus: mapSides(sides, ({ text }) => text), trees: mapSides(sides, ({ trees }) => trees) };
}
