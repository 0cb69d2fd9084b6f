/** A translation on its way from the decoder's words to text, with what each token came from. */
import type { Span } from '../core/rows.js';
import type { Warning } from '../meaning/warnings.js';
import type { DraftToken } from '../message/write-sentence.js';
import type { ScoredTranslation, TracedPhrase } from './line-translation.js';

/** Its positions count the pieces of its sentence. */
export type DraftPhrase = Omit<TracedPhrase, 'source' | 'target'>;

export interface TracedToken extends DraftToken {
  readonly phrase: DraftPhrase;
  /** The positions of the pieces that it is linked to. */
  readonly links: readonly number[];
  /** With its capitals, where its phrase knows them. */
  readonly spelling?: string;
}

export interface SentenceDraft {
  readonly text: string;
  readonly tokens: readonly TracedToken[];
  /** In target order. One may have no token. */
  readonly phrases: readonly DraftPhrase[];
  readonly score: number;
  /** The unweighted scores. A stored translation has none. */
  readonly values: readonly number[];
  readonly warnings: readonly Warning[];
}

/** A phrase that copies one piece. */
export function copiedPhrase(position: number): DraftPhrase {
  return { sourcePositions: [position], kind: 'protected', unknown: false, alternatives: [] };
}

/** A stored translation of `length` pieces. */
export function storedDraft(text: string, tokens: readonly string[], length: number): SentenceDraft {
  const sourcePositions = Array.from({ length }, (_, at) => at);
  const phrase: DraftPhrase = { sourcePositions, kind: 'memory', origin: 'corpus', unknown: false, alternatives: [] };
  const traced = tokens.map((token) => ({ text: token, phrase, links: [] }));
  return { text, tokens: traced, phrases: [phrase], score: 0, values: [], warnings: [] };
}

/** Joins the tokens and phrases of drafts and of the frame between them. */
export class Trace {
  readonly targetTokens: string[] = [];
  readonly phrases: TracedPhrase[] = [];

  /** `first` is the position of the draft's first piece among all the source tokens. */
  add({ tokens, phrases }: Pick<SentenceDraft, 'tokens' | 'phrases'>, first: number): void {
    let next = 0;
    for (const phrase of phrases) {
      const start = this.targetTokens.length;
      for (; tokens[next]?.phrase === phrase; next++) this.targetTokens.push(tokens[next].text);
      const sourcePositions = phrase.sourcePositions.map((position) => first + position);
      const source: Span = { start: sourcePositions[0] ?? 0, end: (sourcePositions.at(-1) ?? -1) + 1 };
      this.phrases.push({ ...phrase, source, sourcePositions, target: { start, end: this.targetTokens.length } });
    }
  }

  /** Adds a finished translation, whose source tokens start at `first`. */
  append({ targetTokens, phrases }: ScoredTranslation, first: number): void {
    const tokens = phrases.flatMap((phrase) =>
      targetTokens.slice(phrase.target.start, phrase.target.end).map((text) => ({ text, phrase, links: [] })),
    );
    this.add({ tokens, phrases }, first);
  }

  copy(text: string, position: number): void {
    const phrase = copiedPhrase(0);
    this.add({ tokens: [{ text, phrase, links: [] }], phrases: [phrase] }, position);
  }
}

/** The `most` best ways to take one draft from each list, best first. Each list is in that order itself. */
export function bestCombinations(lists: readonly (readonly SentenceDraft[])[], most: number): SentenceDraft[][] {
  let best = [{ drafts: [] as SentenceDraft[], score: 0 }];
  for (const list of lists) {
    // The i-th best so far with the j-th of the list is beaten by i × j − 1 others.
    const joined = best.flatMap(({ drafts, score }, rank) =>
      list
        .slice(0, Math.floor(most / (rank + 1)))
        .map((draft) => ({ drafts: [...drafts, draft], score: score + draft.score })),
    );
    best = joined.sort((first, second) => second.score - first.score).slice(0, most);
  }
  return best.map(({ drafts }) => drafts);
}
