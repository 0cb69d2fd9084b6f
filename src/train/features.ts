/** Trains the features that a recipe names. */
import { inBackground } from '../core/executor.js';
import { oncePer } from '../core/maps.js';
import { indicesWhere, selectRows } from '../core/rows.js';
import { mapSides, pairCount, selectPairs } from '../corpus/corpus.js';
import { type FeatureData, TRAINED_FEATURES } from '../decode/features/feature-types.js';
import type { Weights } from '../decode/model.js';
import type { FeatureInputs, TrainedFeature } from '../decode/trained-feature.js';
import type { Job } from '../runtime/stages.js';
import { usualTags } from '../syntax/tag-classes.js';
import type { Slice } from './held-out.js';
import type { Material, WordClasses } from './material.js';
import type { Recipe } from './recipes.js';

type AnyFeature = TrainedFeature<FeatureData> & { readonly name: string };

const featuresOf = (recipe: Recipe): AnyFeature[] =>
  recipe.features.map((name) => ({ name, ...TRAINED_FEATURES[name] }));

export const readsTrees = (recipe: Recipe): boolean =>
  recipe.preorders || featuresOf(recipe).some((feature) => feature.readsTrees);

/** Where tuning starts. */
export const startingWeights = (recipe: Recipe): Weights =>
  Object.assign({}, ...featuresOf(recipe).map((feature) => feature.startingWeights), recipe.weights);

const tagsOf = oncePer(({ corpus, treebank }: Material) =>
  mapSides(corpus, (text, side) => usualTags(text, treebank?.trees[side])),
);

/** The pairs that features learn from, by default all, with their links and their words' tags. */
export function linkedPairsOf(
  material: Material,
  pairs?: Uint32Array,
): Pick<FeatureInputs, 'corpus' | 'links' | 'tags'> {
  const { corpus, links } = material;
  const tags = tagsOf(material);
  if (!pairs) return { corpus, links, tags };
  return { corpus: selectPairs(corpus, pairs), links: selectRows(links, pairs), tags };
}

async function trainEach(features: readonly AnyFeature[], inputs: FeatureInputs, job: Job): Promise<FeatureData[]> {
  const prepared = features.map((feature) => feature.prepare && inBackground(feature.prepare(inputs, job.executor)));
  const trained: FeatureData[] = [];
  for (const [index, { name, train }] of features.entries()) {
    trained.push(...(await job.stage(name, inputs, async () => train(inputs, job.executor, await prepared[index]))));
  }
  return trained;
}

/** The features of which each fold has its own. */
export function trainOwnFeatures(inputs: FeatureInputs, recipe: Recipe, job: Job): Promise<FeatureData[]> {
  const own = featuresOf(recipe).filter((feature) => !feature.isShared);
  return trainEach(own, inputs, job);
}

/** These serve the final model and every fold, so they learn only from pairs that all of them may see. */
export function trainSharedFeatures(
  material: Material,
  classes: WordClasses,
  slices: readonly Slice[],
  recipe: Recipe,
  job: Job,
): Promise<FeatureData[]> {
  const allowed = slices.map(({ training }) => new Set(training));
  const isAllowed = (pair: number): boolean => allowed.every((pairs) => pairs.has(pair));
  const pairs = slices.length > 0 ? indicesWhere(pairCount(material.corpus), isAllowed) : undefined;
  const shared = featuresOf(recipe).filter((feature) => feature.isShared && (material.parser || !feature.readsTrees));
  return trainEach(shared, { ...linkedPairsOf(material, pairs), classes, seed: job.seed }, job);
}
