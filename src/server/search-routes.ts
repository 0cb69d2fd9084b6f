import { setImmediate } from 'node:timers/promises';
import { Hono } from 'hono';
import { stream } from 'hono/streaming';
import { z } from 'zod';
import { queryWords, runSearch, SEARCH_PARAMETERS } from '../jobs/search.js';
import { searchReport } from '../jobs/search-report.js';
import { pairText } from '../treebank/pair-text.js';
import { findPhraseExamples } from '../treebank/search/phrase-examples.js';
import { prepareSearch } from '../treebank/search/treebank-search.js';
import type { ExamplesReply, SearchReply } from './api.js';
import type { LiveTreebank } from './live-treebank.js';
import { PAGING, readQuery, wholeNumber } from './request.js';

const PAGE = SEARCH_PARAMETERS.extend(PAGING);

const EXAMPLES = z.strictObject({
  source: z.string(),
  target: z.string(),
  limit: wholeNumber.min(1).max(50).optional(),
});

/** Other requests get their turn after each piece of this many characters. */
const PIECE_LENGTH = 1 << 16;

export function searchRoutes(live: LiveTreebank): Hono {
  prepareSearch(live.built);
  return new Hono()
    .get('/search', async (context) => {
      const format = context.req.query('format');
      const isTable = format === 'csv' || format === 'tsv';
      const typed = readQuery(context, isTable ? SEARCH_PARAMETERS : PAGE);
      const state = await live.current();
      const result = runSearch(state, typed);
      if (typed.format === 'text') return context.text([...searchReport(state.treebank, result, typed)].join(''));
      if (!isTable) return context.json({ ...result, hits: [...result.hits] } satisfies SearchReply);
      context.header('Content-Type', `text/${format === 'csv' ? 'csv' : 'tab-separated-values'}; charset=utf-8`);
      context.header('Content-Disposition', `attachment; filename="${typed.count ?? 'hits'}.${format}"`);
      return stream(context, async (body) => {
        // Excel takes a CSV file without this mark for the system's old encoding.
        let piece = '\ufeff';
        for (const line of searchReport(state.treebank, result, typed)) {
          piece += line;
          if (piece.length < PIECE_LENGTH) continue;
          await Promise.all([body.write(piece), setImmediate()]);
          if (body.aborted) return;
          piece = '';
        }
        await body.write(piece);
      });
    })
    .get('/examples', async (context) => {
      const { limit, ...typed } = readQuery(context, EXAMPLES);
      const { treebank } = await live.current();
      const found = findPhraseExamples(treebank, queryWords(treebank, typed), limit);
      const examples = found.examples.map((example) => ({ ...example, ...pairText(treebank, example.pair) }));
      return context.json({ ...found, examples } satisfies ExamplesReply);
    });
}
