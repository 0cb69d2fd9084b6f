import { Hono } from 'hono';
import { z } from 'zod';
import { mapSides, type Sides } from '../corpus/corpus.js';
import { tokenizingOfSide } from '../corpus/tokenization.js';
import { tokenizerFor } from '../text/tokenizer.js';
import { splitTokens } from '../text/whitespace.js';
import type { PairStatus } from '../treebank/corrections/pair-editor.js';
import { findPhraseExamples } from '../treebank/search/phrase-examples.js';
import { findersOf, MAX_QUERY_WORDS } from '../treebank/search/phrase-finder.js';
import { LINK_SHAPES } from '../treebank/search/query.js';
import { searchTreebank } from '../treebank/search/treebank-search.js';
import type { ParallelTreebank } from '../treebank/treebank.js';
import type { ExamplesReply, SearchReply } from './api.js';
import type { LiveTreebank } from './live-treebank.js';
import { pairText } from './pair-replies.js';
import { PAGING, readQuery, wholeNumber } from './request.js';

const MAX_QUERY_LENGTH = 500;

const pattern = z.string().trim().max(MAX_QUERY_LENGTH).optional();
const probability = z.coerce.number().min(0).max(1).optional();
const SEARCH = z.strictObject({
  source: pattern,
  target: pattern,
  sourceLabel: pattern,
  targetLabel: pattern,
  shape: z.enum(LINK_SHAPES).optional(),
  exact: z.stringbool().optional(),
  minConfidence: probability,
  maxConfidence: probability,
  status: z.enum(['automatic', 'edited', 'approved', 'unapproved']).optional(),
  order: z.enum(['corpus', 'confidence']).optional(),
  ...PAGING,
});

const EXAMPLES = z.strictObject({
  source: z.string(),
  target: z.string(),
  limit: wholeNumber.min(1).max(50).optional(),
});

/** People type `soup.` for `soup .`, so whatever is neither a pattern nor a word of the corpus is tokenised. */
function queryWords(treebank: ParallelTreebank, typed: Partial<Sides<string>>): Sides<string[]> {
  const { corpus, languages } = treebank;
  // One word past the limit is enough to be refused, and each costs a pass over the vocabulary.
  return mapSides(findersOf(corpus), (finder, side) =>
    splitTokens(typed[side] ?? '')
      .slice(0, MAX_QUERY_WORDS + 1)
      .flatMap((word) =>
        word.includes('*') || finder.knows(word)
          ? word
          : tokenizerFor(languages[side], tokenizingOfSide(treebank, side))(word),
      ),
  );
}

export function searchRoutes(live: LiveTreebank): Hono {
  return new Hono()
    .get('/search', async (context) => {
      const typed = readQuery(context, SEARCH);
      const { sourceLabel, targetLabel, status } = typed;
      const { treebank, edited } = await live.current();
      const statusOf = (pair: number): PairStatus => edited.get(pair)?.status ?? 'automatic';
      const among = (pair: number): boolean =>
        status === 'unapproved' ? statusOf(pair) !== 'approved' : statusOf(pair) === status;
      const result = searchTreebank(
        treebank,
        { ...typed, words: queryWords(treebank, typed), labels: { source: sourceLabel, target: targetLabel } },
        { ...typed, among: status && among },
      );
      const hits = result.hits.map((hit) => ({ ...hit, ...pairText(treebank, hit.pair), status: statusOf(hit.pair) }));
      return context.json({ ...result, hits } satisfies SearchReply);
    })
    .get('/examples', async (context) => {
      const { limit, ...typed } = readQuery(context, EXAMPLES);
      const { treebank } = await live.current();
      const found = findPhraseExamples(treebank, queryWords(treebank, typed), limit);
      const examples = found.examples.map((example) => ({ ...example, ...pairText(treebank, example.pair) }));
      return context.json({ ...found, examples } satisfies ExamplesReply);
    });
}
