/**
 * An operation-sequence model (Durrani, Schmid and Fraser 2011): an n-gram model over the steps that build a sentence
 * pair in target order, so it sees source words and reordering across phrase boundaries. In this variant each target
 * word is one operation, with the source words that link to it, and a jump back does not count the gaps that it passes.
 */

import { sharedArray, withCapacity } from '../../core/arrays.js';
import { partitionPoint } from '../../core/binary-search.js';
import { loneTask, runLone } from '../../core/executor.js';
import { PairIndex } from '../../core/pair-index.js';
import { type Rows, RowsBuilder, row } from '../../core/rows.js';
import { mapSides, type ParallelCorpus, pairCount, type Sides } from '../../corpus/corpus.js';
import { linkSource, linkTarget, type WordLinks } from '../../corpus/links.js';
import { classSentences, largestClass } from '../../corpus/word-classes.js';
import { estimateLanguageModel } from '../../lm/kneser-ney.js';
import type { LanguageModelData } from '../../lm/language-model.js';
import { innerLinkSource, innerLinkTarget, type PhraseTableData } from '../../phrases/phrase-table.js';
import { tagClasses } from '../../syntax/tag-classes.js';
import { covers } from '../coverage.js';
import { type Feature, type FeatureType, NO_ENTRY, type Phrase, type Scores, type Step } from '../feature.js';
import type { TrainedFeature } from '../trained-feature.js';
import { NgramRuns } from './ngram-runs.js';
import { JUMP_BACK, JUMP_FORWARD, OPEN_GAP, OperationWriter } from './operations.js';

export interface OperationSequenceData {
  readonly type: 'operation-sequence';
  /** The key of each operation, ascending. Its place here is its id in the model. */
  readonly operations: Float64Array;
  readonly model: LanguageModelData;
  /** The class of each word, for a model whose operations are on classes (Durrani et al. 2014). */
  readonly classes?: Sides<Uint16Array>;
}

const ORDER = 4;
const CLASS_ORDER = 5;
const TAG_CLASSES = { ownClasses: 60, endingLetters: 0 };

/** One number for an operation: 28 bits of its source hash and 25 for its target word. */
const keyOf = (source: number, target: number): number => (source >>> 4) * 2 ** 25 + ((target + 1) & (2 ** 25 - 1));

export interface OperationText extends Pick<OperationSequenceData, 'operations'> {
  /** The ids of each pair's operations. */
  readonly sequences: Rows<Int32Array>;
}

/** The corpus must have the word ids of the phrase table that the model is used with. */
export function encodeOperations(corpus: ParallelCorpus, links: WordLinks): OperationText {
  const index = new PairIndex();
  const builder = new RowsBuilder(Int32Array);
  const writer = new OperationWriter((source, target) => builder.push(index.add(source >>> 4, target)));
  for (let pair = 0; pair < pairCount(corpus); pair++) {
    writer.start(row(corpus.source.sentences, pair), row(corpus.target.sentences, pair));
    for (let at = links.offsets[pair]; at < links.offsets[pair + 1]; at++) {
      writer.link(linkSource(links.values[at]), linkTarget(links.values[at]));
    }
    writer.write(true);
    builder.endRow();
  }
  const keys = new Float64Array(index.size).map((_, id) => keyOf(index.pairs[2 * id] << 4, index.pairs[2 * id + 1]));
  const operations = sharedArray(Float64Array, keys.length);
  operations.set(keys);
  operations.sort();
  const ids = Int32Array.from(keys, (key) => placeOf(operations, key));
  const sequences = builder.build();
  for (let at = 0; at < sequences.values.length; at++) sequences.values[at] = ids[sequences.values[at]];
  return { operations, sequences };
}

export const operationsTask = loneTask('Listing operations', encodeOperations);

/** -1, which the n-gram model takes as unknown, if the key is not there. */
function placeOf(keys: Float64Array, key: number): number {
  const place = partitionPoint(keys.length, (at) => keys[at] < key);
  return place < keys.length && keys[place] === key ? place : -1;
}

/** Gives an operation's id. Each is searched for only once, since most options are made of the same few. */
function operationFinder(operations: Float64Array): (source: number, target: number) => number {
  const met = new PairIndex();
  const ids: number[] = [];
  return (source, target) => {
    const number = met.add(source, target);
    if (number === ids.length) ids.push(placeOf(operations, keyOf(source, target)));
    return ids[number];
  };
}

/** An option's first operation is not at its first source word; its last is not at its last. */
const STARTS_INSIDE = 1;
const ENDS_INSIDE = 2;

/** The state is the n-gram model's, with its bits inverted after a phrase that ends inside. */
class OperationSequence implements Feature {
  private readonly runs: NgramRuns;
  private readonly writer: OperationWriter;
  private readonly jumps: { readonly back: number; readonly forward: number; readonly gap: number };
  private shapes: Uint8Array = new Uint8Array(0);
  private options = 0;
  private readonly classesOf: Sides<(word: number) => number> | undefined;

  constructor(
    { operations, model, classes }: OperationSequenceData,
    private readonly table: PhraseTableData,
    private readonly index: number,
  ) {
    const idOf = operationFinder(operations);
    this.classesOf =
      classes &&
      mapSides(classes, (ofWords) => {
        const unknown = largestClass(ofWords);
        return (word) => (word < 0 ? unknown : ofWords[word]);
      });
    this.runs = new NgramRuns(model);
    this.writer = new OperationWriter((source, target) => this.runs.push(idOf(source, target)));
    this.jumps = { back: idOf(JUMP_BACK, -1), forward: idOf(JUMP_FORWARD, -1), gap: idOf(OPEN_GAP, -1) };
  }

  scorePhrase(phrase: Phrase, scores: Scores): void {
    this.draft(phrase);
    scores.expect(this.index, this.runs.estimateDraft());
  }

  addOption(phrase: Phrase): void {
    const { writer } = this;
    this.draft(phrase);
    this.runs.addDraft();
    this.shapes = withCapacity(this.shapes, this.options + 1);
    this.shapes[this.options++] =
      (writer.firstPosition > 0 ? STARTS_INSIDE : 0) | (writer.position < phrase.source.length ? ENDS_INSIDE : 0);
  }

  startSentence(): number {
    return this.runs.model.startState;
  }

  extend(state: number, step: Step, scores: Scores): number {
    const { runs, jumps } = this;
    const { start, previousEnd, option } = step;
    const shape = this.shapes[option];
    const startsInside = (shape & STARTS_INSIDE) !== 0;
    let context = state < 0 ? ~state : state;
    if (start !== previousEnd || state < 0 || startsInside) {
      const opens = startsInside || !covers(step.gap, step.window, previousEnd, start);
      const jump = start < previousEnd ? jumps.back : opens ? jumps.gap : jumps.forward;
      scores.add(this.index, runs.model.score(context, jump) * Math.LN10);
      context = runs.model.nextState;
    }
    scores.add(this.index, runs.score(context, option));
    return (shape & ENDS_INSIDE) !== 0 ? ~runs.nextState : runs.nextState;
  }

  finish(state: number, scores: Scores): void {
    scores.add(this.index, this.runs.scoreEnd(state < 0 ? ~state : state));
  }

  /** The words of a phrase that has no links all count as linked to its first source word. */
  private draft({ source, target, entry, extra }: Phrase): void {
    const { writer, classesOf } = this;
    const { offsets, values } = this.table.links;
    if (classesOf) writer.start(source.map(classesOf.source), target.map(classesOf.target));
    else writer.start(source, target);
    if (entry !== NO_ENTRY) {
      for (let at = offsets[entry]; at < offsets[entry + 1]; at++) {
        writer.link(innerLinkSource(values[at]), innerLinkTarget(values[at]));
      }
    } else if (extra?.links) for (const link of extra.links) writer.link(link.source, link.target);
    else if (source.length > 0) for (let word = 0; word < target.length; word++) writer.link(0, word);
    this.runs.clearDraft();
    writer.write(false);
  }
}

export const operationSequence: FeatureType<OperationSequenceData> = {
  defaultWeights: ({ classes }) => ({ [classes ? 'tagOperations' : 'operationSequence']: 0.15 }),
  create: (data, index, { table }) => new OperationSequence(data, table, index),
};

export const trainedOperationSequence: TrainedFeature<OperationSequenceData, OperationText> = {
  startingWeights: { operationSequence: 0.16 },
  prepare: ({ corpus, links }, executor) => runLone(operationsTask, [corpus, links], executor),
  async train({ prune }, executor, { operations, sequences }) {
    const model = await estimateLanguageModel(sequences, operations.length, { order: ORDER, prune }, executor);
    return [{ type: 'operation-sequence', operations, model }];
  },
};

export const trainedTagOperations: TrainedFeature<OperationSequenceData> = {
  startingWeights: { tagOperations: 0.12 },
  async train({ corpus, links, tags, prune }, executor) {
    const classes = mapSides(corpus, (text, side) => tagClasses(text, tags[side], TAG_CLASSES));
    const classified = mapSides(corpus, (text, side) => ({ ...text, sentences: classSentences(text, classes[side]) }));
    const { operations, sequences } = await runLone(operationsTask, [classified, links], executor);
    const model = await estimateLanguageModel(sequences, operations.length, { order: CLASS_ORDER, prune }, executor);
    return [{ type: 'operation-sequence', operations, model, classes }];
  },
};
