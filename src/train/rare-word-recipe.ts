/** How a recipe changes for a corpus in which many words occur only once: a small one, or one with long words. */
import {
  countWords,
  decodeText,
  type EncodedText,
  evenSample,
  mapSides,
  type ParallelCorpus,
  pairCount,
  type Side,
  selectPairs,
} from '../corpus/corpus.js';
import { rareWordShare } from '../corpus/rare-words.js';
import type { LoadedCorpus } from '../inputs/load-corpus.js';
import { isCode } from '../text/codes.js';
import { Vocabulary } from '../text/vocabulary.js';
import { lowerCased } from './annotation-stages.js';
import { rareWordWeights } from './rare-word-weights.js';
import type { Recipe } from './recipes.js';

/** From this share on, whole words are too rare to learn from alone. Parliamentary debates stay below it. */
const MANY_RARE_WORDS = 0.085;
/** In a smaller corpus most words are rare in any language, and there is too little to learn their parts from. */
const LEAST_PAIRS = 900;
/** Software messages have codes this often. New ones repeat the old ones' wording, so whole phrases serve them best. */
const MESSAGE_SHARE = 0.1;
const MESSAGE_SAMPLE = 2000;
/** New text comes out shorter than held-out text in the language with more rare words, and longer in the other. */
const LENGTH_INTO_RARER = 1.05;
const LENGTH_FROM_RARER = 0.975;
/** The most that the sides' own lengths may change the first. Their scripts may differ. */
const MOST_STRETCH = 1.05;

/** The corpus's own sentences are a poor guide to new text, so the weights stay near their start. */
const OWN_TUNING = { rounds: 2, stiffness: 0.03 };

function holdsMessages(corpus: ParallelCorpus): boolean {
  const sample = [...decodeText(selectPairs(corpus, evenSample(pairCount(corpus), MESSAGE_SAMPLE)).source)];
  return sample.filter((tokens) => tokens.some(isCode)).length >= MESSAGE_SHARE * sample.length;
}

function letterCount(text: EncodedText): number {
  const words = new Vocabulary(text.vocabulary);
  return countWords(text).reduce((sum, count, id) => sum + count * (words.wordOf(id).length + 1), 0);
}

/**
 * The length to aim for on the corpus's own held-out sentences, against their references. A translation runs longer
 * than its original, so half of the difference between the sides is put down to the way that the corpus was made.
 */
function lengthForNewText({ source, target }: ParallelCorpus, rarerSide: Side): number {
  if (rarerSide === 'source') return LENGTH_FROM_RARER;
  const stretch = Math.sqrt(letterCount(source) / letterCount(target));
  return LENGTH_INTO_RARER * Math.min(MOST_STRETCH, Math.max(1 / MOST_STRETCH, stretch));
}

/** Pairs to tune on (`hasDev`) are like new text, so tuning follows them as usual. */
export function adaptRecipe(recipe: Recipe, loaded: LoadedCorpus, hasDev: boolean): Recipe {
  const { corpus } = loaded;
  if (!recipe.adaptsToRareWords || pairCount(corpus) < LEAST_PAIRS) return recipe;
  const rareShares = mapSides(lowerCased(loaded), rareWordShare);
  const rarerSide = rareShares.source > rareShares.target ? 'source' : 'target';
  if (rareShares[rarerSide] < MANY_RARE_WORDS || holdsMessages(corpus)) return recipe;
  return {
    unifiesSpelling: true,
    usesLookalikes: rareShares.source >= MANY_RARE_WORDS,
    ...recipe,
    adaptsToRareWords: false,
    // The pieces do the stems' work.
    stemLengths: [],
    features: [...recipe.features, 'word-pieces'],
    weights: { ...recipe.weights, ...rareWordWeights(rarerSide) },
    tuning: { ...recipe.tuning, ...(!hasDev && { ...OWN_TUNING, lengthRatio: lengthForNewText(corpus, rarerSide) }) },
  };
}
