/** chrF (Popović 2015) as sacreBLEU computes it by default: character 1- to 6-grams without whitespace, β = 2. */
import { caseSignature, fillFromBestReference, type Metric } from './metric.js';
import { isSpace } from './metric-tokens.js';
import { ReferenceNgrams } from './reference-ngrams.js';

const ORDER = 6;
const BETA_SQUARED = 4;

const MATCHES = 0;
const HYPOTHESIS_TOTALS = ORDER;
const REFERENCE_TOTALS = 2 * ORDER;

function charactersOf(line: string, lowercase: boolean): number[] {
  const text = lowercase ? line.toLowerCase() : line;
  const codes: number[] = [];
  for (let at = 0; at < text.length; at++) {
    const code = text.codePointAt(at) as number;
    if (code > 0xffff) at++;
    if (!isSpace(code)) codes.push(code);
  }
  return codes;
}

export const chrf: Metric = {
  label: 'chrF',
  width: 3 * ORDER,
  decimals: 2,
  prepare(_, { lowercase }) {
    const ngrams = new ReferenceNgrams(ORDER);
    return (segment, best) => {
      const hypothesis = charactersOf(segment.hypothesis, lowercase);
      fillFromBestReference(chrf, segment.references, best, (line, row) => {
        const reference = charactersOf(line, lowercase);
        ngrams.set([reference]);
        ngrams.match(hypothesis, row.subarray(MATCHES));
        for (let n = 0; n < Math.min(ORDER, reference.length); n++) {
          row[HYPOTHESIS_TOTALS + n] = Math.max(0, hypothesis.length - n);
          row[REFERENCE_TOTALS + n] = reference.length - n;
        }
      });
    };
  },
  score(statistics) {
    let precision = 0;
    let recall = 0;
    let orders = 0;
    for (; orders < ORDER && statistics[HYPOTHESIS_TOTALS + orders] > 0; orders++) {
      precision += statistics[MATCHES + orders] / statistics[HYPOTHESIS_TOTALS + orders];
      recall += statistics[MATCHES + orders] / statistics[REFERENCE_TOTALS + orders];
    }
    if (precision === 0) return 0;
    precision /= orders;
    recall /= orders;
    return 100 * (((1 + BETA_SQUARED) * precision * recall) / (BETA_SQUARED * precision + recall));
  },
  signature: ({ lowercase }) => `${caseSignature(lowercase)}|eff:yes|nc:${ORDER}|nw:0|space:no`,
};
