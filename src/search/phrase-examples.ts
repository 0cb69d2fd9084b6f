import { row, rowLength, type Span } from '../core/rows.js';
import { mapSides, pairCount, type Sides } from '../corpus/corpus.js';
import { linkSource, linkTarget } from '../corpus/links.js';
import { nodeSpan } from '../syntax/trees.js';
import type { ParallelTreebank } from '../tree-align/treebank.js';
import { findersOf, MAX_QUERY_WORDS } from './phrase-finder.js';

/**
 * How a sentence pair joins two phrases, from the strongest: by a link between nodes over exactly them; by word links
 * that all stay inside them; or by word links of which some lead out, as when the pair came from another alignment.
 */
const SUPPORTS = ['tree-link', 'word-links', 'partial'] as const;
export type Support = (typeof SUPPORTS)[number];

export interface PhraseExample {
  readonly pair: number;
  readonly spans: Sides<Span>;
  readonly support: Support;
}

export interface PhraseExamples {
  /** Sentence pairs in which the two phrases are joined. */
  readonly pairCount: number;
  /** The best supported come first, and among those the shortest. */
  readonly examples: readonly PhraseExample[];
}

const within = (position: number, { start, end }: Span): boolean => start <= position && position < end;
const sameSpan = (a: Span, b: Span): boolean => a.start === b.start && a.end === b.end;

function supportOf(treebank: ParallelTreebank, pair: number, { source, target }: Sides<Span>): Support | undefined {
  const { trees, treeLinks, wordLinks } = treebank;
  for (const link of row(treeLinks.links, pair)) {
    if (!sameSpan(nodeSpan(trees.source, pair, linkSource(link)), source)) continue;
    if (sameSpan(nodeSpan(trees.target, pair, linkTarget(link)), target)) return 'tree-link';
  }
  let joined = false;
  let leaves = false;
  for (const link of row(wordLinks, pair)) {
    const inSource = within(linkSource(link), source);
    if (inSource !== within(linkTarget(link), target)) leaves = true;
    else if (inSource) joined = true;
  }
  if (!joined) return undefined;
  return leaves ? 'partial' : 'word-links';
}

/** The training sentences behind a phrase pair. Letter case does not matter. */
export function findPhraseExamples(
  treebank: ParallelTreebank,
  phrasePair: Sides<readonly string[]>,
  limit = 5,
): PhraseExamples {
  if (Object.values(phrasePair).some(({ length }) => length === 0 || length > MAX_QUERY_WORDS)) {
    return { pairCount: 0, examples: [] };
  }
  const phrases = mapSides(findersOf(treebank.corpus), (finder, side) => finder.literal(phrasePair[side]));
  const length = ({ pair }: PhraseExample): number => rowLength(treebank.corpus.source.sentences, pair);
  const compare = (a: PhraseExample, b: PhraseExample): number =>
    SUPPORTS.indexOf(a.support) - SUPPORTS.indexOf(b.support) || length(a) - length(b);
  let examples: PhraseExample[] = [];
  let found = 0;
  for (let pair = 0; pair < pairCount(treebank.corpus); pair++) {
    if (phrases.source.firstIn(pair) < 0 || phrases.target.firstIn(pair) < 0) continue;
    let best: PhraseExample | undefined;
    const targets = phrases.target.allIn(pair);
    for (const source of phrases.source.allIn(pair)) {
      if (best?.support === 'tree-link') break;
      for (const target of targets) {
        const support = supportOf(treebank, pair, { source, target });
        const example = support && { pair, spans: { source, target }, support };
        if (example && (!best || compare(example, best) < 0)) best = example;
      }
    }
    if (!best) continue;
    found++;
    if (examples.length < limit || compare(best, examples[limit - 1]) < 0) {
      examples = [...examples, best].sort(compare).slice(0, limit);
    }
  }
  return { pairCount: found, examples };
}
