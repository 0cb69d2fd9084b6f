import { indicesWhere, row, rowCount, selectRows } from '../core/rows.js';
import { decodeText, type EncodedText, type ParallelCorpus, selectPairs } from '../corpus/corpus.js';
import type { FeatureData } from '../decode/features/feature-types.js';
import type { LoadedCorpus } from '../inputs/load-corpus.js';
import { estimateLanguageModel } from '../lm/kneser-ney.js';
import { modelText } from '../message/model-text.js';
import type { Job } from '../runtime/stages.js';
import { CaseRules } from '../text/casing.js';
import { Vocabulary, vocabularySize } from '../text/vocabulary.js';
import type { Slice } from './held-out.js';
import type { Recipe } from './recipes.js';

export const EXTRA_MODEL = 'extraLm';

/** A model of the extra text, less the tuning references: a text that held them would be trusted far too much. */
export async function extraTextModel(
  extraText: EncodedText | undefined,
  { corpus, languages }: LoadedCorpus,
  dev: ParallelCorpus | undefined,
  slices: readonly Slice[],
  { languageModelOrder: order }: Recipe,
  job: Job,
): Promise<FeatureData | undefined> {
  if (!extraText) return undefined;
  const rules = new CaseRules(languages.target);
  const { vocabulary, sentences } = modelText(extraText, rules);
  const words = new Vocabulary(vocabulary);
  const tuningSets = [...slices.map(({ heldOut }) => selectPairs(corpus, heldOut)), ...(dev ? [dev] : [])];
  const references = tuningSets.flatMap(({ target }) => [...decodeText(modelText(target, rules))]);
  const held = new Set(references.map((tokens) => tokens.map((token) => words.idOf(token)).join()));
  const others = indicesWhere(rowCount(sentences), (index) => !held.has(row(sentences, index).join()));
  const inputs = { text: selectRows(sentences, others), size: vocabularySize(vocabulary), order };
  const model = await job.stage('extra language model', inputs, ({ text, size }) =>
    estimateLanguageModel(text, size, { order }, job.executor),
  );
  return { type: 'language-model', name: EXTRA_MODEL, model, vocabulary };
}
