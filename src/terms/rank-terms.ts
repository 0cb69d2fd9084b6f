import { mostFrequent } from '../core/counts.js';
import { valueIn } from '../core/maps.js';
import { rowLength, rowsOf, type Span } from '../core/rows.js';
import { mapSides, otherSide, pairTokens, SIDES, type Side, type Sides } from '../corpus/corpus.js';
import { describeOrigin } from '../corpus/origins.js';
import { phrasesIn } from '../phrases/phrases-in.js';
import { CaseRules } from '../text/casing.js';
import { detokenize } from '../text/detokenizer.js';
import type { ParallelTreebank } from '../treebank/treebank.js';
import { type Candidate, findCandidates, type TermInstance } from './candidates.js';
import { MAX_TERM_WORDS, TermText } from './term-text.js';
import { termhood } from './termhood.js';

/** Which terms are kept. */
export interface TermOptions {
  /** Default: every term. */
  readonly limit?: number;
  /** Default: 2. */
  readonly minCount?: number;
  /** Tokenised source sentences. Only terms that occur in them are given, each form by itself. */
  readonly document?: readonly (readonly string[])[];
  /** Leaves the terms and examples tokenised. */
  readonly tokenized?: boolean;
}

export interface TermExample extends Sides<string> {
  readonly pair: number;
  /** The user's id for the pair, or its file and line. */
  readonly origin: string;
  /** The term's tokens in the pair. */
  readonly spans: Sides<Span>;
}

/** Each side is in its commonest letter case. */
export interface Term extends Sides<string> {
  /** How often the two sides translate each other, and how often each occurs at all. */
  readonly count: number;
  readonly sourceCount: number;
  readonly targetCount: number;
  /** From 0 to 1. */
  readonly score: number;
  readonly example: TermExample;
}

export const DEFAULT_MIN_COUNT = 2;
/** Below this, a pair is far more often a wrong link or a fragment than a term. */
const LEAST_TERMHOOD = 0.05;
/** The count that earns half of the full score. */
const HALF_SCORE_COUNT = 15;
/** An example reads best with about this many tokens. */
const EXAMPLE_TOKENS = 14;
/** Words that share their first letters and differ in at most `ENDING` are taken for forms of one word. */
const ENDING = 2;

/** A shorter form of a term stands for it if it has this share of the best form's instances. */
const BASE_FORM_SHARE = 0.33;

interface Ranked extends Omit<Candidate, 'instances'> {
  readonly first: TermInstance;
  readonly count: number;
  readonly score: number;
}

function areForms(first: readonly string[], second: readonly string[]): boolean {
  const alike = (word: string, other: string): boolean => {
    const stem = Math.max(ENDING + 1, Math.max(word.length, other.length) - ENDING);
    return word === other || word.slice(0, stem) === other.slice(0, stem);
  };
  return first.length === second.length && first.every((word, at) => alike(word, second[at]));
}

/**
 * Pairs that are equal on one side and differ only in endings on the other are one term: "Europäische Union" and
 * "Europäischen Union". It takes the place of its best form.
 */
function oneFormEach(ranked: readonly Ranked[], texts: Sides<TermText>): Ranked[] {
  const terms: Ranked[] = [];
  const placesByPhrase = mapSides(texts, () => new Map<number, number[]>());
  for (const form of ranked) {
    const isNew = SIDES.every((same) => {
      const other = otherSide(same);
      const wordsOf = ({ first }: Ranked): string[] => texts[other].wordsOf(first[other]);
      const place = placesByPhrase[same]
        .get(form.phrases[same])
        ?.find((at) => areForms(wordsOf(terms[at]), wordsOf(form)));
      if (place === undefined) return true;
      const isShorter = wordsOf(form).join().length < wordsOf(terms[place]).join().length;
      if (isShorter && form.count >= BASE_FORM_SHARE * terms[place].count) {
        terms[place] = { ...form, score: terms[place].score };
      }
      return false;
    });
    if (!isNew) continue;
    for (const side of SIDES) valueIn(placesByPhrase[side], form.phrases[side], () => []).push(terms.length);
    terms.push(form);
  }
  return terms;
}

function documentFilter(
  document: readonly (readonly string[])[],
  { words, tokens, rules }: TermText,
): (span: Span) => boolean {
  const ids = document.map((sentence) => sentence.map((token) => words.idOf(rules.lower(token))));
  const phrases = phrasesIn(rowsOf(Int32Array, ids), MAX_TERM_WORDS);
  return ({ start, end }) => phrases(tokens, start, end - start) === end - start;
}

function describe(
  { unpack, occurrences, score }: Ranked,
  texts: Sides<TermText>,
  treebank: ParallelTreebank,
  tokenized = false,
): Term {
  const { corpus, languages, origins } = treebank;
  const instances = unpack();
  const join = (tokens: readonly string[], side: Side): string =>
    tokenized ? tokens.join(' ') : detokenize(tokens, languages[side]);
  const startOf = ({ sentence }: TermInstance, side: Side): number => texts[side].cased.offsets[sentence];
  const spelling = mapSides(texts, ({ cased, casedWords }, side) => {
    // A capital at the start of a sentence says nothing about the term.
    const inner = instances.filter((instance) => instance[side].start > startOf(instance, side));
    const forms = (inner.length > 0 ? inner : instances).map(({ [side]: { start, end } }) =>
      casedWords.wordsOf(cased.values.subarray(start, end)).join('\n'),
    );
    return join((mostFrequent(forms)[0] ?? '').split('\n'), side);
  });
  const awkwardness = ({ sentence, linked }: TermInstance): number =>
    (linked ? 0 : EXAMPLE_TOKENS) +
    Math.abs(rowLength(corpus.source.sentences, sentence) - EXAMPLE_TOKENS) +
    Math.abs(rowLength(corpus.target.sentences, sentence) - EXAMPLE_TOKENS);
  const best = instances.reduce((found, next) => (awkwardness(next) < awkwardness(found) ? next : found));
  return {
    ...spelling,
    count: instances.length,
    sourceCount: occurrences.source,
    targetCount: occurrences.target,
    score: Math.round(1000 * score) / 1000,
    example: {
      ...mapSides(pairTokens(corpus, best.sentence), join),
      pair: best.sentence,
      origin: describeOrigin(origins, best.sentence),
      spans: mapSides(best, ({ start, end }, side) => ({
        start: start - startOf(best, side),
        end: end - startOf(best, side),
      })),
    },
  };
}

/** The linked noun phrases and nouns of a treebank as bilingual terms, best first. Letter case is ignored. */
export function rankTerms(treebank: ParallelTreebank, options: TermOptions = {}): Term[] {
  const { limit, minCount = DEFAULT_MIN_COUNT, document } = options;
  const texts = mapSides(
    treebank.corpus,
    (text, side) => new TermText(text, treebank.trees[side], new CaseRules(treebank.languages[side])),
  );
  const isWanted = document ? documentFilter(document, texts.source) : () => true;
  const ranked: Ranked[] = [];
  for (const candidate of findCandidates(treebank, texts, minCount)) {
    const { instances, ...rest } = candidate;
    const merit = isWanted(instances[0].source) ? termhood(candidate, texts) : 0;
    if (merit < LEAST_TERMHOOD) continue;
    const count = instances.length;
    ranked.push({ ...rest, first: instances[0], count, score: (merit * count) / (count + HALF_SCORE_COUNT) });
  }
  ranked.sort((a, b) => b.score - a.score);
  const distinct = document ? ranked : oneFormEach(ranked, texts);
  return distinct.slice(0, limit).map((term) => describe(term, texts, treebank, options.tokenized));
}
