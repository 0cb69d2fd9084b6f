import type { Executor } from '../core/executor.js';
import { type EncodedText, mapSides } from '../corpus/corpus.js';
import { type KindStatistics, pairStatistics } from '../phrases/statistics.js';
import { tagKind } from '../syntax/tags.js';
import { type Trees, tokenLabels } from '../syntax/trees.js';
import { Vocabulary } from '../text/vocabulary.js';
import { lowerCased } from '../train/annotation-stages.js';
import type { Recipe } from '../train/recipes.js';
import type { ParallelTreebank } from '../treebank/treebank.js';
import type { ExperimentResults, KindResults } from './results.js';

/** A function word is one that is mostly tagged as such, or as punctuation. */
function functionWordTest(text: EncodedText, trees: Trees): (word: string) => boolean {
  const vocabulary = new Vocabulary(text.vocabulary);
  const votes = new Int32Array(vocabulary.size);
  const voteOf = trees.labels.map((label) => (tagKind(label) === 'content' ? -1 : 1));
  for (const [at, label] of tokenLabels(trees, text.sentences).entries())
    votes[text.sentences.values[at]] += voteOf[label];
  return (word) => votes[vocabulary.idOf(word)] > 0;
}

/** The figures of the paper's section 5. */
export async function describePairs(
  { trees, treeLinks, wordLinks, ...cased }: ParallelTreebank,
  recipe: Recipe,
  executor: Executor,
): Promise<ExperimentResults['pairs']> {
  const corpus = lowerCased(cased);
  const inputs = { corpus, wordLinks: [wordLinks], treebank: { trees, treeLinks } };
  const { wc, pc, wt, pt } = await pairStatistics(inputs, recipe.phrases, executor);
  const isFunctionWord = mapSides(corpus, (text, side) => functionWordTest(text, trees[side]));
  const describe = (kind: KindStatistics): KindResults => {
    const words = kind.commonestOnlyHere.flatMap(({ source, target }) => [
      ...source.map(isFunctionWord.source),
      ...target.map(isFunctionWord.target),
    ]);
    return {
      ...kind,
      meanLength: words.length / (2 * kind.commonestOnlyHere.length || 1),
      functionWordShare: words.filter(Boolean).length / (words.length || 1),
    };
  };
  return { wc: describe(wc), pc: describe(pc), wt: describe(wt), pt: describe(pt) };
}
