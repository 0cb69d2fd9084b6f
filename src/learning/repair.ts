/**
 * Repairs a near match through its links (Koehn and Senellart 2010): the stored translation is kept, less the words that
 * are linked to what differs, and the translations of the sentence's own words go in their places.
 */
import type { Span } from '../core/rows.js';
import type { Sides } from '../corpus/corpus.js';
import { slotOf } from '../meaning/guard.js';
import { isEndMark } from '../message/model-words.js';
import { isCode } from '../text/codes.js';
import { compareWords } from '../text/compare-words.js';
import type { LinkedSentence } from './example.js';
import { areForms, inWrittenOrder, type OrderedWords } from './example-phrases.js';

export interface RepairedToken {
  readonly word: string;
  /** Its position in the example's target, if it is from there. */
  readonly kept?: number;
  readonly spelling?: string;
  /** The positions of the sentence's words that it translates. */
  readonly sources: readonly number[];
}

/** A translation of some of the sentence's words. */
export interface Filling {
  readonly tokens: readonly RepairedToken[];
  readonly score: number;
}

export interface Repair extends Span, Filling {
  readonly sharedWords: number;
  readonly differences: number;
  /** Words of the example that differ and have no link, so that their translation may still be there. */
  readonly unlinkedWords: number;
  /** Differences that have no translation to replace, so that their place is a guess. */
  readonly insertions: number;
  /** Differences in a word's form alone, for which the stored translation was kept. */
  readonly keptForms: number;
}

const MOST_DIFFERENCES = 4;
const LEAST_SHARED = 0.5;
const MOST_REPAIRS = 8;

/** A last mark is left to the decoder, which takes it from the sentence. */
const lengthWithoutMark = (words: readonly string[]): number => words.length - Number(isEndMark(words.at(-1) ?? ''));

/** The decoder fills slots in their order, so a translation that moves its codes cannot be repaired. */
function keepsCodeOrder({ written, places }: LinkedSentence): boolean {
  const source = inWrittenOrder({ places }).map((at) => written.source[at]);
  const [before, after] = [source, written.target].map((tokens) => tokens.filter(isCode));
  return before.length === after.length && (before.length < 2 || before.every((code, at) => after[at].includes(code)));
}

function hasSameSlots({ words, places }: OrderedWords, { end, tokens }: Repair): boolean {
  const slots = [...words.keys()].slice(0, end).filter((at) => slotOf(words[at]) !== undefined);
  const isInOrder = slots.every((at, rank) => rank === 0 || places[slots[rank - 1]] < places[at]);
  const kinds: Sides<string[]> = {
    source: slots.flatMap((at) => slotOf(words[at]) ?? []),
    target: tokens.flatMap(({ word }) => slotOf(word) ?? []),
  };
  return isInOrder && kinds.source.join(' ') === kinds.target.join(' ');
}

/** Best first. `translate` gives the best translations of the sentence's words at these positions. */
export function repairsOf(
  sentence: OrderedWords,
  example: LinkedSentence,
  translate: (positions: readonly number[]) => Filling[],
): Repair[] {
  const { words, links } = example;
  const [end, sourceEnd, targetEnd] = [sentence.words, words.source, words.target].map(lengthWithoutMark);
  const { shared, differences } = compareWords(
    inWrittenOrder(sentence).filter((at) => at < end),
    inWrittenOrder(example).filter((at) => at < sourceEnd),
    (own, other) => sentence.words[own] === words.source[other],
  );
  const isNear = shared.size >= LEAST_SHARED * Math.max(end, sourceEnd, 1) && differences.length <= MOST_DIFFERENCES;
  if (!isNear || !keepsCodeOrder(example)) return [];

  const targetsOf = (positions: readonly number[]): number[] =>
    links
      .flatMap(({ source, target }) => (positions.includes(source) && target < targetEnd ? target : []))
      .sort((a, b) => a - b);
  const keptToken = (at: number, sources: readonly number[]): RepairedToken => ({
    word: words.target[at],
    kept: at,
    sources,
  });
  const removed = differences.map((difference) => [...new Set(targetsOf(difference.removed))]);
  /** Where each filling goes: before this target position. */
  const gaps = differences.map(({ after }, at) => {
    // Of the words that it replaces, the longest is the likeliest to carry the meaning.
    const longest = removed[at].toSorted((a, b) => words.target[b].length - words.target[a].length)[0];
    return longest ?? (after === undefined ? 0 : (targetsOf([after]).at(-1) ?? targetEnd - 1) + 1);
  });

  let choices = [{ fillings: [] as Filling[], score: 0, keptForms: 0 }];
  for (const [at, { added, removed: old }] of differences.entries()) {
    const fillings = added.length > 0 ? translate(added) : [{ tokens: [], score: 0 }];
    const isOtherForm =
      added.length === 1 && old.length === 1 && areForms(sentence.words[added[0]], words.source[old[0]]);
    const unchanged = { tokens: removed[at].map((target) => keptToken(target, added)), score: fillings[0].score };
    choices = choices
      .flatMap((choice) =>
        [...(isOtherForm ? [unchanged] : []), ...fillings].map((filling) => ({
          fillings: [...choice.fillings, filling],
          score: choice.score + filling.score,
          keptForms: choice.keptForms + Number(filling === unchanged),
        })),
      )
      .sort((first, second) => second.score - first.score)
      .slice(0, MOST_REPAIRS);
  }

  const isRemoved = new Set(removed.flat());
  const sourcesOf = (at: number): number[] =>
    links.flatMap(({ source, target }) => (target === at ? (shared.get(source) ?? []) : []));
  const repairs = choices.map(({ fillings, score, keptForms }): Repair => {
    const tokens: RepairedToken[] = [];
    for (let at = 0; at <= targetEnd; at++) {
      for (const [index, gap] of gaps.entries()) if (gap === at) tokens.push(...fillings[index].tokens);
      if (at < targetEnd && !isRemoved.has(at)) tokens.push(keptToken(at, sourcesOf(at)));
    }
    return {
      start: 0,
      end,
      tokens,
      score,
      keptForms,
      sharedWords: shared.size,
      differences: differences.length,
      unlinkedWords: differences.flatMap((found) => found.removed).filter((at) => targetsOf([at]).length === 0).length,
      insertions: differences.filter(({ added }, at) => added.length > 0 && removed[at].length === 0).length,
    };
  });
  return repairs.filter((repair) => repair.tokens.length > 0 && hasSameSlots(sentence, repair));
}
