/** Precision, recall and alignment error rate against sure and possible links (Och and Ney 2003). */
import type { DiskArray } from '../core/disk-array.js';
import { row, rowCount } from '../core/rows.js';
import type { WordLinks } from '../corpus/links.js';

/** A person's word links: the sure ones and the possible ones. */
export interface GoldLinks {
  readonly sure: WordLinks;
  /** Includes the sure links. */
  readonly possible: WordLinks;
}

/** Rates are from 0 to 100. */
export interface WordLinkEvaluation {
  readonly pairs: number;
  /** Against the possible links. */
  readonly precision: number;
  /** Of the sure links. */
  readonly recall: number;
  readonly f1: number;
  readonly aer: number;
}

const percent = (part: number, whole: number): number => (whole === 0 ? 0 : (100 * part) / whole);

/** The gold links cover the first pairs of `links`. */
export function evaluateWordLinks(links: WordLinks<DiskArray>, gold: GoldLinks): WordLinkEvaluation {
  const pairs = rowCount(gold.sure);
  const matches = (wanted: WordLinks): number => {
    let count = 0;
    for (let pair = 0; pair < pairs; pair++) {
      const found = new Set(row(links, pair));
      for (const link of row(wanted, pair)) if (found.has(link)) count++;
    }
    return count;
  };
  const [sureFound, possibleFound] = [matches(gold.sure), matches(gold.possible)];
  const [proposed, sure] = [links.offsets[pairs], gold.sure.values.length];
  const precision = percent(possibleFound, proposed);
  const recall = percent(sureFound, sure);
  const f1 = precision + recall === 0 ? 0 : (2 * precision * recall) / (precision + recall);
  return { pairs, precision, recall, f1, aer: 100 - percent(sureFound + possibleFound, proposed + sure) };
}
