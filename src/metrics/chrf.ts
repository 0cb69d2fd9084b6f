/**
 * chrF (Popović 2015) as sacreBLEU computes it by default: character 1- to 6-grams without whitespace, β = 2.
 * chrF++ (Popović 2017) adds word 1- and 2-grams as two further orders.
 */
import { caseSignature, fillFromBestReference, type Metric } from './metric.js';
import { isSpace, WordEncoder } from './metric-tokens.js';
import { ReferenceNgrams, type Sequence } from './reference-ngrams.js';

const CHARACTER_ORDER = 6;
const BETA_SQUARED = 4;

/** An ASCII mark that ends a word, or else one that starts it. */
const EDGE_MARK = /^(.+)([!-/:-@[-`{-~])$|^([!-/:-@[-`{-~])(.+)$/s;

function charactersOf(text: string): number[] {
  const codes: number[] = [];
  for (let at = 0; at < text.length; at++) {
    const code = text.codePointAt(at) as number;
    if (code > 0xffff) at++;
    if (!isSpace(code)) codes.push(code);
  }
  return codes;
}

function wordsOf(text: string, encoder: WordEncoder): number[] {
  const words = encoder.vocabulary.wordsOf(encoder.encode(text));
  return encoder.encode(words.map((word) => word.replace(EDGE_MARK, '$1$3 $2$4')).join(' '));
}

function chrfMetric(label: string, wordOrder: number): Metric {
  // A row has three runs, each with the character orders and then the word orders.
  const orders = CHARACTER_ORDER + wordOrder;
  const [matches, hypothesisTotals, referenceTotals] = [0, orders, 2 * orders];

  const counterOf = (order: number) => {
    const ngrams = new ReferenceNgrams(order);
    return (hypothesis: Sequence, reference: Sequence, row: Float64Array): void => {
      ngrams.set([reference]);
      ngrams.match(hypothesis, row.subarray(matches));
      for (let n = 0; n < Math.min(order, reference.length); n++) {
        row[hypothesisTotals + n] = Math.max(0, hypothesis.length - n);
        row[referenceTotals + n] = reference.length - n;
      }
    };
  };

  const metric: Metric = {
    label,
    width: 3 * orders,
    decimals: 2,
    prepare(_, { lowercase }) {
      const [countCharacters, countWords] = [CHARACTER_ORDER, wordOrder].map(counterOf);
      const encoder = new WordEncoder('none', false);
      const read = (line: string) => {
        const text = lowercase ? line.toLowerCase() : line;
        return { characters: charactersOf(text), words: wordOrder > 0 ? wordsOf(text, encoder) : undefined };
      };
      return (segment, best) => {
        const hypothesis = read(segment.hypothesis);
        fillFromBestReference(metric, segment.references, best, (line, row) => {
          const { characters, words } = read(line);
          countCharacters(hypothesis.characters, characters, row);
          if (hypothesis.words && words) countWords(hypothesis.words, words, row.subarray(CHARACTER_ORDER));
        });
      };
    },
    score(statistics) {
      let precision = 0;
      let recall = 0;
      let present = 0;
      for (let n = 0; n < orders; n++) {
        if (statistics[hypothesisTotals + n] === 0) continue;
        precision += statistics[matches + n] / statistics[hypothesisTotals + n];
        recall += statistics[matches + n] / statistics[referenceTotals + n];
        present++;
      }
      if (precision === 0) return 0;
      precision /= present;
      recall /= present;
      return 100 * (((1 + BETA_SQUARED) * precision * recall) / (BETA_SQUARED * precision + recall));
    },
    signature: ({ lowercase }) => `${caseSignature(lowercase)}|eff:yes|nc:${CHARACTER_ORDER}|nw:${wordOrder}|space:no`,
  };
  return metric;
}

export const chrf: Metric = chrfMetric('chrF', 0);
export const chrfPlusPlus: Metric = chrfMetric('chrF++', 2);
