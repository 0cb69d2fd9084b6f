/**
 * Links the words of one sentence pair, by an HMM in each direction (Vogel, Ney and Tillmann 1996). The pair's new words
 * matter most, and no table knows them: they are linked by their spelling, their neighbours, and what is left over.
 */
import { normalized } from '../core/counts.js';
import type { Sides } from '../corpus/corpus.js';
import { slotOf } from '../meaning/guard.js';
import { isUnspaced } from '../text/scripts.js';
import { diceOf, letterPairs } from '../translate/spelling.js';
import type { Associations } from './lexicon.js';

export interface WordLink extends Sides<number> {
  /** The mean of its posteriors in the two directions. */
  readonly probability: number;
  /** From 0 to 1: how surely it shows a translation that the table does not expect. */
  readonly novelty: number;
}

export interface LinkEvidence {
  /** For each source word. */
  readonly associations: readonly Associations[];
  /** For each target word, from 0 to 1: how likely it is to be a function word, which needs no partner. */
  readonly commonness: readonly number[];
}

/** Of a known translation's strength, for another form of it or a compound that holds it. */
const RELATIVE_SHARE = 0.6;
const LEAST_SHARED_LETTERS = 4;
const LEAST_LIKENESS = 0.5;
/** The strength of any two words, and of two that nothing else in the pair explains. */
const LEAST_STRENGTH = 0.0003;
const LEFT_OVER_STRENGTH = 0.02;
/** A word with a partner this strong is fully explained. */
const EXPLAINING_STRENGTH = 0.15;
/** The strength of having no partner, for a rare word and for the commonest. */
const UNLINKED = { rare: 0.001, common: 0.02 };
/** A jump's weight is 1 / (1 + its distance from the next word) to this power. */
const JUMP_DECAY = 1.2;

function areRelatives(first: string, second: string): boolean {
  const [shorter, longer] = first.length < second.length ? [first, second] : [second, first];
  if (isUnspaced(shorter) || shorter.length < LEAST_SHARED_LETTERS - 1) return false;
  if (shorter.length < LEAST_SHARED_LETTERS) return longer.startsWith(shorter);
  return longer.includes(shorter.slice(0, Math.max(LEAST_SHARED_LETTERS, shorter.length - 3)));
}

function strengthOf(source: string, target: string, associations: Associations, alike: number): number {
  if (source === target) return 1;
  let strength = associations.get(target) ?? 0;
  for (const [translation, known] of associations) {
    if (RELATIVE_SHARE * known <= strength) break;
    if (areRelatives(translation, target)) strength = RELATIVE_SHARE * known;
  }
  const mayBeCognates =
    strength < EXPLAINING_STRENGTH && Math.min(source.length, target.length) >= LEAST_SHARED_LETTERS;
  return mayBeCognates && alike >= LEAST_LIKENESS ? Math.max(strength, alike / 2) : strength;
}

/**
 * The strengths by source and then target position, and how far each word is left unexplained, from 0 to 1. A code or a
 * mark goes only with one of its kind.
 */
function strengthsOf(
  { source, target }: Sides<readonly string[]>,
  evidence: LinkEvidence,
): { strengths: number[][]; left: Sides<number[]> } {
  const slots = { source: source.map(slotOf), target: target.map(slotOf) };
  const pairs = { source: source.map(letterPairs), target: target.map(letterPairs) };
  const known = source.map((word, from) =>
    target.map((other, to) => {
      if (slots.source[from] === undefined && slots.target[to] === undefined)
        return strengthOf(word, other, evidence.associations[from], diceOf(pairs.source[from], pairs.target[to]));
      return Number(slots.source[from] === slots.target[to]);
    }),
  );
  const unexplained = (strengths: readonly number[]): number =>
    Math.max(0, 1 - Math.max(...strengths) / EXPLAINING_STRENGTH);
  const left = { source: known.map(unexplained), target: transposed(known).map(unexplained) };
  const strengths = known.map((row, from) =>
    row.map((strength, to) => {
      if (slots.source[from] !== undefined || slots.target[to] !== undefined) return strength;
      const bothLeft = left.source[from] * left.target[to] * (1 - evidence.commonness[to] / 2);
      return (
        strength + LEAST_STRENGTH * (1 + 3 * (left.source[from] + left.target[to])) + LEFT_OVER_STRENGTH * bothLeft
      );
    }),
  );
  return { strengths, left };
}

const transposed = (matrix: readonly (readonly number[])[]): number[][] =>
  matrix[0].map((_, column) => matrix.map((row) => row[column]));

/** For each word, the posterior of each partner, by the forward-backward algorithm. */
function posteriorsOf(strengths: readonly (readonly number[])[], unlinked: readonly number[]): number[][] {
  const states = strengths[0].length;
  const weights = Array.from({ length: states + 2 }, (_, distance) => (1 + distance) ** -JUMP_DECAY);
  const jump = (from: number, to: number): number => weights[Math.abs(to - from - 1)];
  const emitted = strengths.map((row, word) => row.map((strength) => strength + unlinked[word]));
  const forward = [normalized(emitted[0].map((value, to) => value * jump(-1, to)))];
  for (const row of emitted.slice(1)) {
    const before = forward[forward.length - 1];
    forward.push(
      normalized(row.map((value, to) => value * before.reduce((sum, p, from) => sum + p * jump(from, to), 0))),
    );
  }
  const posteriors: number[][] = [];
  let backward = emitted[0].map((_, from) => jump(from, states));
  for (let word = strengths.length - 1; word >= 0; word--) {
    const here = normalized(backward.map((p, state) => p * forward[word][state]));
    posteriors[word] = here.map((p, state) => (p * strengths[word][state]) / emitted[word][state]);
    const after = backward.map((p, to) => p * emitted[word][to]);
    backward = normalized(after.map((_, from) => after.reduce((sum, p, to) => sum + p * jump(from, to), 0)));
  }
  return posteriors;
}

/** Neither side may be empty. A link that only one direction believes in is taken if one of its words has no other. */
export function linkPair(words: Sides<readonly string[]>, evidence: LinkEvidence): WordLink[] {
  const { strengths, left } = strengthsOf(words, evidence);
  const unlinked = evidence.commonness.map((share) => UNLINKED.rare + share * UNLINKED.common);
  const byTarget = posteriorsOf(transposed(strengths), unlinked);
  const bySource = posteriorsOf(
    strengths,
    words.source.map(() => UNLINKED.common / 4),
  );
  const candidates = bySource
    .flatMap((row, source) =>
      row.flatMap((own, target) => {
        const other = byTarget[target][source];
        return Math.max(own, other) > 0.4 ? { source, target, probability: (own + other) / 2 } : [];
      }),
    )
    .sort((first, second) => second.probability - first.probability);
  const links: typeof candidates = [];
  for (const link of candidates) {
    const hasFreeWord =
      !links.some(({ source }) => source === link.source) || !links.some(({ target }) => target === link.target);
    if (link.probability > 0.6 || hasFreeWord) links.push(link);
  }
  // The more words are left over, the less sure is any one of their links.
  const isLeft = (at: number): number => left.target[at] * (1 - evidence.commonness[at]);
  return links.map((link) => {
    const isOwn = (at: number): boolean => links.some(({ source, target }) => source === link.source && target === at);
    const rivals = Math.max(
      left.source.reduce((sum, share, at) => sum + (at === link.source ? 0 : share), 0),
      words.target.reduce((sum, _, at) => sum + (isOwn(at) ? 0 : isLeft(at)), 0),
    );
    return {
      ...link,
      novelty:
        (left.source[link.source] * (1 - evidence.commonness[link.target]) * link.probability) / (1 + rivals) ** 2,
    };
  });
}
