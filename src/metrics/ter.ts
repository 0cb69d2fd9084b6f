/**
 * TER (Snover et al. 2006) as sacreBLEU computes it by default: lower-cased, split on whitespace, with tercom's greedy
 * search for shifts. Ties go to the larger gain, the longer block, the earlier block, the earlier destination.
 */
import { BandedEditDistance, type EditPath } from './edit-distance.js';
import type { Metric, MetricSettings } from './metric.js';
import { type MetricTokenizer, WordEncoder } from './metric-tokens.js';

const LONGEST_BLOCK = 10;
const FARTHEST_SHIFT = 50;
/** In one sentence, over all rounds. */
const MOST_CANDIDATES = 1000;

const EDITS = 0;
const MEAN_REFERENCE_LENGTH = 1;

/** Moves a block of the hypothesis to just before the word at `destination`. */
interface Shift {
  readonly start: number;
  readonly length: number;
  readonly destination: number;
}

/** Blocks that equal a part of the reference, where both hold an error, with the places that could mend it. */
function candidateShifts(hypothesis: number[], reference: number[], path: EditPath, limit: number): Shift[] {
  const { aligned, hypothesisErrors, referenceErrors } = path;
  const shifts: Shift[] = [];
  for (let start = 0; start < hypothesis.length && shifts.length < limit; start++) {
    const last = Math.min(reference.length - 1, start + FARTHEST_SHIFT);
    for (let match = Math.max(0, start - FARTHEST_SHIFT); match <= last; match++) {
      if (hypothesis[start] !== reference[match]) continue;
      const longest = Math.min(LONGEST_BLOCK, hypothesis.length - start, reference.length - match);
      for (let length = 1; length <= longest; length++) {
        if (hypothesis[start + length - 1] !== reference[match + length - 1]) break;
        if (hypothesisErrors[start + length] === hypothesisErrors[start]) continue;
        if (referenceErrors[match + length] === referenceErrors[match]) continue;
        if (start <= aligned[match] && aligned[match] < start + length) continue;
        for (let at = match - 1, previous = -1; at < match + length; at++) {
          const destination = at < 0 ? 0 : aligned[at] + 1;
          if (destination !== previous) shifts.push({ start, length, destination });
          previous = destination;
        }
      }
    }
  }
  return shifts;
}

/** The stretch that a shift changes, from `min(start, destination)` on, as it reads afterwards. */
function shiftedWords(words: number[], { start, length, destination }: Shift): number[] {
  const end = start + length;
  const first = Math.min(start, destination);
  const middle = destination < start ? start : end;
  // In tercom, a destination inside the block moves the block right by its distance from the block's start.
  const last = destination < start ? end : Math.min(words.length, destination + (destination > end ? 0 : length));
  const rotated: number[] = [];
  for (let at = middle; at < last; at++) rotated.push(words[at]);
  for (let at = first; at < middle; at++) rotated.push(words[at]);
  return rotated;
}

function breakTie(a: Shift, b: Shift): number {
  return b.length - a.length || a.start - b.start || a.destination - b.destination;
}

/** Shifts plus insertions, deletions and substitutions. */
function countEdits(hypothesis: number[], reference: number[], table: BandedEditDistance): number {
  if (hypothesis.length === 0 || reference.length === 0) return hypothesis.length + reference.length;
  const words = hypothesis.slice();
  table.reset(reference, words.length);
  let distance = table.set(words);
  for (let shifts = 0, budget = MOST_CANDIDATES; ; shifts++) {
    const candidates = candidateShifts(words, reference, table.path(words), budget);
    budget -= candidates.length;
    if (budget <= 0) return shifts + distance;
    let best: Shift | undefined;
    for (const shift of candidates) {
      const after = table.withReplaced(Math.min(shift.start, shift.destination), shiftedWords(words, shift));
      if (after > distance || (after === distance && !(best && breakTie(shift, best) < 0))) continue;
      best = shift;
      distance = after;
    }
    if (!best) return shifts + distance;
    const first = Math.min(best.start, best.destination);
    const changed = shiftedWords(words, best);
    words.splice(first, changed.length, ...changed);
    table.set(words, first, first + changed.length);
  }
}

/** Split on whitespace alone, a Chinese sentence would be one word. */
function tokenizerOf({ isUnspaced, tokenizer }: MetricSettings): MetricTokenizer | undefined {
  return isUnspaced && (tokenizer === 'zh' || tokenizer === 'char') ? tokenizer : undefined;
}

export const ter: Metric = {
  label: 'TER',
  width: 2,
  decimals: 2,
  prepare(_, settings) {
    const words = new WordEncoder(tokenizerOf(settings) ?? 'none', true);
    const table = new BandedEditDistance();
    return (segment, row) => {
      const hypothesis = words.encode(segment.hypothesis);
      const references = segment.references.map((reference) => words.encode(reference));
      row[EDITS] = Math.min(...references.map((reference) => countEdits(hypothesis, reference, table)));
      row[MEAN_REFERENCE_LENGTH] = references.reduce((sum, { length }) => sum + length, 0) / references.length;
    };
  },
  score(statistics) {
    const length = statistics[MEAN_REFERENCE_LENGTH];
    return 100 * (length > 0 ? statistics[EDITS] / length : Math.sign(statistics[EDITS]));
  },
  signature: (settings) => `case:lc|tok:${tokenizerOf(settings) ?? 'tercom'}|norm:no|punct:yes|asian:no`,
};
