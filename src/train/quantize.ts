/**
 * Rounds a model's numbers to steps that hardly change its translations. The objects keep their types: a column with
 * few distinct values is simply stored in few bits (see store/pack-integers.ts).
 */
import { type NumberArray, sharedArray, sharedCopy, typeOfArray } from '../core/arrays.js';
import type { FeatureData } from '../decode/features/feature-types.js';
import type { DecoderModel } from '../decode/model.js';
import * as layout from '../lm/context-records.js';
import type { LanguageModelData } from '../lm/language-model.js';
import type { WeightsData } from '../neural/weights.js';
import { type PhraseTableData, STANDARD_SCORES } from '../phrases/phrase-table.js';
import { isStemScore } from '../phrases/stem-scores.js';
import type { ParserData } from '../syntax/parser/model.js';
import type { TranslationModel } from '../translate/model.js';

/** In log10. Most contexts share a few back-off weights, so errors in those would not average out. */
const NGRAM_STEP = 1 / 16;
const BACKOFF_STEP = 1 / 64;
/** In natural logs. */
const TRANSLATION_STEP = 1 / 4;
const STEM_STEP = 1 / 2;
const ORIENTATION_STEP = 1 / 4;
/** Of the table's other columns, which run from 0 to 1. */
const SHARE_STEP = 1 / 16;
/** Steps to the root mean square of a linear model's weights. */
const LINEAR_STEPS = 4;
/** An embedding's values run from minus this to this. */
const PARSER_RANGE = 7;
const CONTEXT_RANGE = 15;
const SCALE_STEPS_AN_OCTAVE = 8;

/** Adding 0 turns -0, which would count as a value of its own, into 0. */
const roundTo = (value: number, step: number): number => Math.round(value / step) * step + 0;

function rounded<T extends NumberArray>(values: T, step: number): T {
  const copy = sharedArray(typeOfArray(values), values.length);
  for (let at = 0; at < copy.length; at++) copy[at] = roundTo(values[at], step);
  return copy;
}

function quantizeNgrams(model: LanguageModelData): LanguageModelData {
  const { BACKOFF, FREE_SLOT, HEADER_SIZE, PROBABILITY, SLOT_SIZE, UNITS_PER_LOG10, WORD, recordEnd } = layout;
  const blocks = model.blocks.map(sharedCopy);
  for (const block of blocks) {
    for (let record = 0, end = 0; record < block.length; record = end) {
      end = recordEnd(block, record);
      block[record + BACKOFF] = roundTo(block[record + BACKOFF], BACKOFF_STEP * UNITS_PER_LOG10);
      for (let slot = record + HEADER_SIZE; slot < end; slot += SLOT_SIZE) {
        if (block[slot + WORD] === FREE_SLOT) continue;
        block[slot + PROBABILITY] = roundTo(block[slot + PROBABILITY], NGRAM_STEP * UNITS_PER_LOG10);
      }
    }
  }
  return { ...model, blocks };
}

function quantizeTable(table: PhraseTableData): PhraseTableData {
  const { scores, scoreNames, reordering, scoreUnit } = table;
  const stepOf = (name: string): number =>
    isStemScore(name) ? STEM_STEP : STANDARD_SCORES.includes(name) ? TRANSLATION_STEP : SHARE_STEP;
  return {
    ...table,
    scores: scores.map((column, index) => rounded(column, stepOf(scoreNames[index]) / scoreUnit)),
    reordering: reordering.map((column) => rounded(column, ORIENTATION_STEP / scoreUnit)),
  };
}

function quantizeEmbeddings(matrix: WeightsData, range: number): WeightsData {
  const [scales, values] = [sharedCopy(matrix.scales), sharedCopy(matrix.values)];
  const width = values.length / scales.length;
  for (let row = 0; row < scales.length; row++) {
    // The row's largest value is 127. The new scale is rounded up, so that it stays in range.
    const octaves = Math.log2((matrix.scales[row] * 127) / range);
    scales[row] = 2 ** (Math.ceil(octaves * SCALE_STEPS_AN_OCTAVE) / SCALE_STEPS_AN_OCTAVE);
    const ratio = matrix.scales[row] / scales[row];
    for (let at = row * width; at < (row + 1) * width; at++) values[at] = Math.round(values[at] * ratio);
  }
  return { scales, values };
}

function quantizeLinear<T extends { readonly weights: Float32Array }>(model: T): T {
  const used = model.weights.filter(Boolean);
  if (used.length === 0) return model;
  const rootMeanSquare = Math.sqrt(used.reduce((sum, weight) => sum + weight * weight, 0) / used.length);
  return { ...model, weights: rounded(model.weights, rootMeanSquare / LINEAR_STEPS) };
}

function quantizeFeature(feature: FeatureData): FeatureData {
  if ('model' in feature) return { ...feature, model: quantizeNgrams(feature.model) };
  if (feature.type !== 'context-network') return feature;
  const [sourceEmbeddings, ...layers] = feature.encoder;
  return {
    ...feature,
    encoder: [quantizeEmbeddings(sourceEmbeddings, CONTEXT_RANGE), ...layers],
    targetEmbeddings: quantizeEmbeddings(feature.targetEmbeddings, CONTEXT_RANGE),
  };
}

function quantizeDecoder(decoder: DecoderModel): DecoderModel {
  return { ...decoder, table: quantizeTable(decoder.table), features: decoder.features.map(quantizeFeature) };
}

function quantizeParser(parser: ParserData): ParserData {
  const embeddings = quantizeEmbeddings(parser.weights.embeddings, PARSER_RANGE);
  return { ...parser, weights: { ...parser.weights, embeddings } };
}

export function quantizeModel(model: TranslationModel): TranslationModel {
  const { decoder, truecaser, syntax, guesser } = model;
  return {
    ...model,
    decoder: quantizeDecoder(decoder),
    truecaser: truecaser && quantizeLinear(truecaser),
    syntax: syntax && {
      parser: quantizeParser(syntax.parser),
      preorder: syntax.preorder && quantizeLinear(syntax.preorder),
    },
    guesser: guesser && { ...guesser, spelling: guesser.spelling && quantizeDecoder(guesser.spelling) },
  };
}
