/**
 * The log odds that a span is a phrase, from its own sentence alone. The weights are those of a logistic regression on
 * the built-in parsers' brackets for German and English Europarl text, rounded. They suit a language whose function
 * words open phrases; where those close phrases, the sentence is read from its end.
 */
import type { Rows } from '../../core/rows.js';
import { MAX_LINKED_NODES } from '../pair-linker.js';
import type { WordProfiles } from '../word-profiles.js';
import type { PhraseEdges } from './phrase-edges.js';

/** The score of an edge at a punctuation mark, which belongs to the phrase around. */
export const IMPOSSIBLE = -1000;

const BIAS = -2.6;
const LOG_WIDTH = -0.75;
const TWO_WORDS = 1.1;
const INNER_PUNCTUATION = -0.7;
/** Weights for the word inside an edge and for the one outside it, or for a break there: a mark, or no word at all. */
const FRONT = { opens: 0.15, closes: -0.35, content: -0.1, nextOpens: 0, nextContent: -0.65, atBreak: -0.55 };
const BACK = { opens: -0.15, closes: 0.5, content: 1.4, nextOpens: 0.15, nextContent: -0.35, atBreak: 1.4 };

const BY_WIDTH = Float64Array.from(
  { length: MAX_LINKED_NODES + 1 },
  (_, width) => BIAS + LOG_WIDTH * Math.log(Math.max(2, width)) + (width <= 2 ? TWO_WORDS : 0),
);

export class SpanScores {
  tokens = 0;
  /** For each word boundary, what a phrase gains by starting there, and by ending there. */
  readonly start: Float64Array = new Float64Array(MAX_LINKED_NODES + 1);
  readonly end: Float64Array = new Float64Array(MAX_LINKED_NODES + 1);
  private readonly marksBefore = new Int32Array(MAX_LINKED_NODES + 1);

  constructor(
    private readonly profiles: WordProfiles,
    private readonly edges: PhraseEdges,
  ) {}

  load({ offsets, values }: Rows<Int32Array>, sentence: number): void {
    const { start, end, marksBefore } = this;
    const { headInitial } = this.edges;
    const first = offsets[sentence];
    this.tokens = offsets[sentence + 1] - first;
    let before = -1;
    for (let i = 0; i <= this.tokens; i++) {
      const after = i < this.tokens && this.profiles.content[values[first + i]] > 0 ? values[first + i] : -1;
      start[i] = this.edge(headInitial ? FRONT : BACK, after, before);
      end[i] = this.edge(headInitial ? BACK : FRONT, before, after);
      if (i < this.tokens) marksBefore[i + 1] = marksBefore[i] + Number(after < 0);
      before = after;
    }
  }

  score(start: number, end: number): number {
    const marks = this.marksBefore[end] > this.marksBefore[start] ? INNER_PUNCTUATION : 0;
    return BY_WIDTH[end - start] + marks + this.start[start] + this.end[end];
  }

  /** `inner` and `outer` are word ids, or -1 for a break. */
  private edge(weights: typeof FRONT, inner: number, outer: number): number {
    if (inner < 0) return IMPOSSIBLE;
    const { content } = this.profiles;
    const { headInitial } = this.edges;
    const opens = headInitial ? this.edges.opens : this.edges.closes;
    const closes = headInitial ? this.edges.closes : this.edges.opens;
    const own = weights.opens * opens[inner] + weights.closes * closes[inner] + weights.content * content[inner];
    return (
      own + (outer < 0 ? weights.atBreak : weights.nextOpens * opens[outer] + weights.nextContent * content[outer])
    );
  }
}
