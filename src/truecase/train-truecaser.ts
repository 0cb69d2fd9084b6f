import { sharedArray } from '../core/arrays.js';
import { Column } from '../core/columns.js';
import { loneTask } from '../core/executor.js';
import { row } from '../core/rows.js';
import type { EncodedText } from '../corpus/corpus.js';
import type { WordLinks } from '../corpus/links.js';
import { CASELESS, CaseRules, SHAPES } from '../text/casing.js';
import { UNKNOWN_WORD, VocabularyBuilder } from '../text/vocabulary.js';
import { CasedText } from './cased-text.js';
import {
  endingsOf,
  FEATURES,
  featuresOf,
  hintFor,
  NO_HINT,
  scoreShapes,
  type TruecaserData,
  UNSETTLED,
  weightIndex,
} from './truecaser.js';

/** A word is settled if it was seen this often, and this share of its occurrences had one shape. */
const SETTLED_COUNT = 5;
const SETTLED_SHARE = 0.995;
/** A more frequent word is sampled evenly. */
const EXAMPLES_PER_WORD = 1000;
const EPOCHS = 4;
const LEARNING_RATE = 0.3;
/** The model must also serve without links, so some examples hide them. */
const HIDE_HINT_EVERY = 5;
const MOST_BUCKETS = 1 << 19;
/** An example is its features and then its shape. */
const EXAMPLE = FEATURES + 1;

/** Multinomial logistic regression by AdaGrad, over the examples in corpus order. */
function fitWeights(examples: Int32Array): Float32Array {
  const buckets = Math.min(MOST_BUCKETS, 2 ** Math.ceil(Math.log2(64 + (4 * examples.length) / EXAMPLE)));
  const weights = sharedArray(Float32Array, SHAPES * buckets);
  const squares = new Float32Array(weights.length).fill(0.1);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (let start = 0; start < examples.length; start += EXAMPLE) {
      const features = examples.subarray(start, start + FEATURES);
      const scores = scoreShapes(weights, features);
      let total = 0;
      for (let shape = 0; shape < SHAPES; shape++) total += Math.exp(scores[shape]);
      for (let shape = 0; shape < SHAPES; shape++) {
        const gradient = Number(shape === examples[start + FEATURES]) - Math.exp(scores[shape]) / total;
        if (Math.abs(gradient) < 0.002) continue;
        for (const feature of features) {
          const at = weightIndex(weights, feature) + shape;
          squares[at] += gradient * gradient;
          weights[at] += (LEARNING_RATE * gradient) / Math.sqrt(squares[at]);
        }
      }
    }
  }
  return weights;
}

/** Learns capitals from cased text. With the cased text that it translates and their links, it also learns from those. */
export function trainTruecaser(
  text: EncodedText,
  source?: { readonly text: EncodedText; readonly links: WordLinks },
  language?: string,
): TruecaserData {
  const rules = new CaseRules(language);
  const target = new CasedText(text);
  const words = new VocabularyBuilder();
  const lowerIds = target.words.map((word) => words.add(rules.lower(word)));
  const formCounts = new Uint32Array(lowerIds.length);
  target.forEachEvidence((form) => formCounts[form]++);

  const wordCounts = new Uint32Array(words.size);
  const shapeCounts = new Uint32Array(SHAPES * words.size);
  const commonest = new Int32Array(SHAPES * words.size).fill(UNKNOWN_WORD);
  lowerIds.forEach((word, form) => {
    if (target.shapes[form] === CASELESS) return;
    const at = SHAPES * word + target.shapes[form];
    wordCounts[word] += formCounts[form];
    shapeCounts[at] += formCounts[form];
    if (commonest[at] === UNKNOWN_WORD || formCounts[form] > formCounts[commonest[at]]) commonest[at] = form;
  });
  const settled = sharedArray(Int8Array, words.size).fill(UNSETTLED);
  const forms = new VocabularyBuilder();
  const formIds = sharedArray(Int32Array, commonest.length).fill(UNKNOWN_WORD);
  commonest.forEach((form, at) => {
    if (form === UNKNOWN_WORD) return;
    const [word, shape] = [Math.floor(at / SHAPES), at % SHAPES];
    if (target.words[form] !== rules.withShape(words.wordOf(word), shape)) formIds[at] = forms.add(target.words[form]);
    if (shapeCounts[at] >= Math.max(SETTLED_COUNT, SETTLED_SHARE * wordCounts[word])) settled[word] = shape;
  });

  const sourceText = source && new CasedText(source.text);
  const seen = new Uint32Array(words.size);
  const examples = new Column(Int32Array, EXAMPLE * words.size);
  target.forEachEvidence((form, at, index) => {
    const word = lowerIds[form];
    if (settled[word] !== UNSETTLED || seen[word]++ % Math.ceil(wordCounts[word] / EXAMPLES_PER_WORD) !== 0) return;
    const spelling = words.wordOf(word);
    let hint = NO_HINT;
    if (source && sourceText && (examples.length / EXAMPLE) % HIDE_HINT_EVERY !== 0) {
      const sentence = sourceText.sentence(index);
      const tokens = sentence.ids.map((id) => sourceText.words[id]);
      hint = hintFor(spelling, at, { ...sentence, tokens, links: row(source.links, index) });
    }
    const context = row(text.sentences, index).map((id) => lowerIds[id]);
    // A word that was seen once also stands in for the words that were never seen.
    for (const id of wordCounts[word] === 1 ? [UNKNOWN_WORD, word] : [word]) {
      context[at] = id;
      examples.append([...featuresOf(context, at, endingsOf(spelling), hint), target.shapes[form]]);
    }
  });
  return {
    words: words.build(),
    settled,
    forms: forms.build(),
    formIds,
    weights: fitWeights(examples.build()),
    capitalStarts: target.hasCapitalStarts(sourceText),
  };
}

export const truecaserTask = loneTask('Learning capitals', trainTruecaser);
