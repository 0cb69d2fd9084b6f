/** How likely a candidate is to be a right and useful term: a product of factors from 0 to 1. */

import { mostFrequent } from '../core/counts.js';
import { SIDES, type Sides } from '../corpus/corpus.js';
import type { Candidate, TermInstance } from './candidates.js';
import type { TermText } from './term-text.js';

const SPECIFIC_LENGTH = 14;
/** A phrase is a fragment when the same word stands beside more than this share of its instances. */
const FRAGMENT_SHARE = 0.5;

const TITLE_SHARE = 0.1;

function shareOf(instances: readonly TermInstance[], holds: (instance: TermInstance) => boolean): number {
  return instances.filter(holds).length / instances.length;
}

/** Whether the two phrases translate each other, and not only now and then. One side's forms may be many. */
function reliability({ instances, occurrences }: Candidate): number {
  const shares = SIDES.map((side) => Math.min(1, instances.length / (occurrences[side] + 1)));
  return Math.max(...shares) * Math.min(...shares) ** 0.35;
}

/** Tags decide where there are any. Otherwise the side that looks more like a noun phrase does. */
function nounness({ instances }: Candidate, texts: Sides<TermText>): number {
  const tagged = SIDES.filter((side) => texts[side].isTagged);
  if (tagged.length > 0) {
    return Math.min(...tagged.map((side) => shareOf(instances, (each) => texts[side].isNominal(each[side])))) ** 0.5;
  }
  const evidence = (cue: 'opensLikeNoun' | 'closesLikeNoun'): number[] =>
    SIDES.map((side) => shareOf(instances, (each) => texts[side][cue](each[side], each.sentence)));
  const [opens, closes] = [evidence('opensLikeNoun'), evidence('closesLikeNoun')];
  return (0.1 + 0.9 * Math.min(1, 1.25 * Math.max(...opens))) * Math.min(1, 1.25 * Math.max(...closes));
}

/** Low for part of a longer term, such as "Nations" or "States", which C-value calls nested. */
function independence({ instances }: Candidate, texts: Sides<TermText>): number {
  const nested = SIDES.flatMap((side) =>
    [-1, 1].map((step) => {
      const neighbours = instances.map(({ sentence, [side]: span }) =>
        texts[side].neighbour(step < 0 ? span.start - 1 : span.end, step, sentence),
      );
      return mostFrequent(neighbours.filter((word) => word >= 0))[1];
    }),
  );
  // One instance says nothing, since any word has some neighbour.
  const share = (Math.max(...nested) - 1) / instances.length;
  return Math.min(1, (1 - share) / (1 - FRAGMENT_SHARE)) ** 2;
}

/** Low for general words, and for free combinations such as "other countries", whose words mostly occur apart. */
function specificity({ instances: [instance], occurrences }: Candidate, texts: Sides<TermText>): number {
  const bySide = SIDES.map((side) => {
    const { tokens, words, frequencies } = texts[side];
    const { start, end } = instance[side];
    const cohesion = occurrences[side] / Math.min(frequencies[tokens[start]], frequencies[tokens[end - 1]]);
    return { single: end - start === 1, cohesion, letters: words.wordOf(tokens[start]).length };
  });
  const cohesion = Math.max(...bySide.map((side) => side.cohesion));
  if (!bySide.every((side) => side.single)) return cohesion ** 0.3;
  const letters = (bySide[0].letters + bySide[1].letters) / 2;
  return 0.25 + 0.37 * Math.min(1, letters / SPECIFIC_LENGTH);
}

/** Low for names, which are capitalised on both sides, and lower still if they are copied as they are. */
function needOfTranslation({ instances, occurrences }: Candidate, texts: Sides<TermText>): number {
  const [source, target] = SIDES.map((side) => texts[side].wordsOf(instances[0][side]));
  const isName = (each: TermInstance): boolean => SIDES.every((side) => texts[side].isCapitalised(each[side].end - 1));
  const names = shareOf(instances, isName);
  // A title goes with many names, but the first word of "Europäische Union" goes with few.
  const { frequencies, tokens } = texts.source;
  const hasTitle = occurrences.source < TITLE_SHARE * frequencies[tokens[instances[0].source.start]];
  if (source.at(-1) === target.at(-1) && (hasTitle || source[0] === target[0])) return 1 - 0.6 * names;
  return source.length + target.length === 2 ? 1 - 0.2 * names : 1;
}

/** Without regard to frequency. */
export function termhood(candidate: Candidate, texts: Sides<TermText>): number {
  const linked = shareOf(candidate.instances, (instance) => instance.linked);
  const factors = [nounness, independence, specificity, needOfTranslation].map((factor) => factor(candidate, texts));
  return factors.reduce((product, factor) => product * factor, reliability(candidate) * (0.7 + 0.3 * linked));
}
