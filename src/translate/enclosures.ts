/**
 * Marks that enclose words, such as `<b>` and `</b>`, would cut phrases apart and drift away from their words in the
 * decoder. They are taken out first, and put back round the run of target words that is best linked to what they held.
 */
import type { Span } from '../core/rows.js';
import type { ScoredTranslation, TracedPhrase } from './line-translation.js';

/** The positions of two marks among a sentence's tokens. */
interface Enclosure {
  readonly opening: number;
  readonly closing: number;
}

type Gap = Record<'closing' | 'empty' | 'opening', number[]>;
type Draft = Pick<ScoredTranslation, 'targetTokens' | 'phrases'>;

const OPENING_TAG = /^<(\w[\w:.-]*)(?:␣.*)?(?<!\/)>$/;
const CLOSING_MARKS: ReadonlyMap<string, string> = new Map(
  ['()', '[]', '""', '“”', '„“”', '‘’', '‚‘’', '«»', '»«', '‹›', '›‹', '「」', '『』', '（）'].map((marks) => [
    marks[0],
    marks.slice(1),
  ]),
);
/** How many unclosed marks, such as `<br>`, a closing one looks past. */
const MOST_UNCLOSED = 20;

/**
 * Nested pairs of tags, and of the brackets and quotation marks that `isNew` accepts, in the order in which they open.
 * A model that knows a mark places it better itself, and in the target language's shape.
 */
function findEnclosures(tokens: readonly string[], isNew: (mark: string) => boolean): Enclosure[] {
  const found: Enclosure[] = [];
  const open: { at: number; closers: readonly string[] }[] = [];
  for (const [at, token] of tokens.entries()) {
    const back = open
      .slice(-MOST_UNCLOSED)
      .reverse()
      .findIndex(({ closers }) => closers.includes(token));
    if (back >= 0) {
      const [{ at: opening }] = open.splice(-1 - back);
      if (at > opening + 1) found.push({ opening, closing: at });
      continue;
    }
    const [name, marks] = [OPENING_TAG.exec(token)?.[1], CLOSING_MARKS.get(token)];
    if (name) open.push({ at, closers: [`</${name}>`] });
    else if (marks && isNew(token)) open.push({ at, closers: [...marks] });
  }
  return found.sort((first, second) => first.opening - second.opening);
}

/** The marks of a sentence that the decoder does not see. */
export interface Marks {
  readonly enclosures: readonly Enclosure[];
  /** The positions of the lone tags that start and that end it, which stay there. */
  readonly before: readonly number[];
  readonly after: readonly number[];
  /** The positions of all other tokens. */
  readonly kept: readonly number[];
}

export function noMarks(tokens: readonly string[]): Marks {
  return { enclosures: [], before: [], after: [], kept: [...tokens.keys()] };
}

export function findMarks(tokens: readonly string[], isNew: (mark: string) => boolean): Marks {
  const enclosures = findEnclosures(tokens, isNew);
  const paired = new Set(enclosures.flatMap(({ opening, closing }) => [opening, closing]));
  const isInner = (token: string, at: number): boolean => paired.has(at) || !/^<.+>$/.test(token);
  const [start, end] = [Math.max(0, tokens.findIndex(isInner)), tokens.findLastIndex(isInner) + 1];
  const places = [...tokens.keys()];
  const kept = places.slice(start, end).filter((place) => !paired.has(place));
  return { enclosures, before: places.slice(0, start), after: places.slice(end), kept };
}

/** The run with the highest sum of votes (Kadane's algorithm); the first and shortest of equals, or an empty one. */
function bestRun({ start, end }: Span, vote: (at: number) => number): Span {
  let best = { start: end, end, sum: 0 };
  for (let at = start, from = start, sum = 0; at < end; at++) {
    if (sum <= 0) [from, sum] = [at, 0];
    sum += vote(at);
    if (sum > best.sum) best = { start: from, end: at + 1, sum };
  }
  return best;
}

/**
 * For each gap between target tokens, the positions of the marks that go there, properly nested. `sources` has the
 * source positions behind each target token.
 */
export function placeMarks({ enclosures, before, after }: Marks, sources: readonly (readonly number[])[]): number[][] {
  const gaps = Array.from({ length: sources.length + 1 }, () => ({ closing: [], empty: [], opening: [] }) as Gap);
  const owners: (Enclosure | undefined)[] = [];
  const outer: { enclosure: Enclosure; run: Span }[] = [];
  for (const enclosure of enclosures) {
    const { opening, closing } = enclosure;
    while (outer.length > 0 && outer[outer.length - 1].enclosure.closing < opening) outer.pop();
    const parent = outer.at(-1);
    const run = bestRun(parent?.run ?? { start: 0, end: sources.length }, (at) => {
      if (owners[at] !== parent?.enclosure) return Number.NEGATIVE_INFINITY;
      const inside = sources[at].filter((place) => place > opening && place < closing).length;
      // A word that stands for words on both sides of a mark goes inside.
      return inside > 0 ? inside / sources[at].length : sources[at].length > 0 ? -1 : 0;
    });
    for (let at = run.start; at < run.end; at++) owners[at] = enclosure;
    outer.push({ enclosure, run });
    if (run.start === run.end) gaps[run.end].empty.push(opening, closing);
    else {
      gaps[run.start].opening.push(opening);
      gaps[run.end].closing.unshift(closing);
    }
  }
  const marks = gaps.map(({ closing, empty, opening }) => [...empty.sort((a, b) => a - b), ...closing, ...opening]);
  marks[0] = before.concat(marks[0]);
  marks[sources.length] = marks[sources.length].concat(after);
  return marks;
}

function withPositions(phrase: Omit<TracedPhrase, 'source' | 'sourcePositions'>, positions: number[]): TracedPhrase {
  const sourcePositions = positions.sort((a, b) => a - b);
  const source = { start: sourcePositions[0] ?? 0, end: (sourcePositions.at(-1) ?? -1) + 1 };
  return { ...phrase, source, sourcePositions };
}

/**
 * Puts `marks` into a translation, and takes its empty tokens out. A mark that falls inside a phrase joins it, and the
 * others are phrases themselves.
 */
export function withMarks(
  translation: Draft,
  sourceTokens: readonly string[],
  marks: readonly (readonly number[])[],
): Draft {
  const targetTokens: string[] = [];
  const phrases: TracedPhrase[] = [];
  const addPhrases = (gap: number): void => {
    for (const place of marks[gap]) {
      const target = { start: targetTokens.length, end: targetTokens.push(sourceTokens[place]) };
      phrases.push(withPositions({ target, kind: 'protected', unknown: false, alternatives: [] }, [place]));
    }
  };
  addPhrases(0);
  for (const phrase of translation.phrases) {
    const start = targetTokens.length;
    const positions = [...phrase.sourcePositions];
    for (let at = phrase.target.start; at < phrase.target.end; at++) {
      for (const place of at > phrase.target.start ? marks[at] : []) {
        targetTokens.push(sourceTokens[place]);
        positions.push(place);
      }
      targetTokens.push(translation.targetTokens[at]);
    }
    phrases.push(withPositions({ ...phrase, target: { start, end: targetTokens.length } }, positions));
    if (phrase.target.end > phrase.target.start) addPhrases(phrase.target.end);
  }
  return { targetTokens, phrases };
}
