import { Hono } from 'hono';
import { z } from 'zod';
import { runLone } from '../core/executor.js';
import { oncePer } from '../core/maps.js';
import { formatTerms, TERM_FORMATS } from '../formats/bitext/terms.js';
import { comparable } from '../memory/similarity.js';
import type { ThreadExecutor } from '../runtime/executors/thread-executor.js';
import type { Term } from '../terms/rank-terms.js';
import { tokenizerFor } from '../text/tokenizer.js';
import { pairText } from '../treebank/pair-text.js';
import { matchPhrases } from '../treebank/search/matchers.js';
import type { ParallelTreebank } from '../treebank/treebank.js';
import type { TermsReply } from './api.js';
import { Batcher } from './batcher.js';
import type { LiveTreebank } from './live-treebank.js';
import { hangUpOf, PAGING, readQuery, wholeNumber } from './request.js';
import { termsTask } from './terms-task.js';

const MEDIA_TYPES = { csv: 'text/csv', tsv: 'text/tab-separated-values', tbx: 'application/xml' };

const QUERY = z.strictObject({
  contains: z.string().trim().default(''),
  within: z.string().optional(),
  multiword: z.stringbool().default(false),
  minCount: wholeNumber.default(0),
  format: z.enum(TERM_FORMATS).optional(),
  ...PAGING,
});

/** Tells whether a term's words stand in a text, whatever their case, and with or without an access key. */
function occursIn(text: string, language: string): (term: string) => boolean {
  const tokenize = tokenizerFor(language);
  const spaced = (words: string): string => ` ${tokenize(words).join(' ')} `;
  const plain = comparable(text);
  const tokens = spaced(plain);
  return (term) => plain.includes(comparable(term)) && tokens.includes(spaced(comparable(term)));
}

export function termRoutes(live: LiveTreebank, threads: ThreadExecutor): Hono {
  // A correction makes a new treebank, and with it a new ranking.
  const rankingOf = oncePer(async (treebank: ParallelTreebank) => {
    // Without its threads, the executor would do a lone shard here, and hold up every other request.
    await threads.expect(termsTask);
    return runLone(termsTask, [treebank], threads);
  });
  // A ranking that is still waiting when its client hangs up is never made.
  const queue = new Batcher<ParallelTreebank, Term[]>((asked) => Promise.all(asked.map(rankingOf)), {
    lanes: 1,
    capacity: 1,
  });
  return new Hono().get('/terms', async (context) => {
    const { contains, within, multiword, minCount, format, offset, limit } = readQuery(context, QUERY);
    const { treebank } = await live.current();
    const occurs = within === undefined ? undefined : occursIn(within, treebank.languages.source);
    const ranking = await queue.run(treebank, hangUpOf(context));
    let terms = ranking.filter(
      ({ source, target, count }) =>
        count >= minCount &&
        (!occurs || occurs(source)) &&
        (!multiword || source.includes(' ') || target.includes(' ')),
    );
    if (contains !== '') {
      const phrases = terms.flatMap(({ source, target }) => [source, target]);
      const fits = matchPhrases(contains, phrases);
      terms = terms.filter((_, at) => fits[2 * at] || fits[2 * at + 1]);
    }
    if (!format) {
      const page = terms
        .slice(offset, offset + limit)
        .map((term) => ({ ...term, example: { ...term.example, ...pairText(treebank, term.example.pair) } }));
      return context.json({ count: terms.length, terms: page } satisfies TermsReply);
    }
    // A download is a new file, and Excel takes a CSV file without this mark for the system's old encoding.
    const byteOrderMark = format === 'csv' ? '\ufeff' : '';
    return context.body(byteOrderMark + [...formatTerms(terms, format, treebank.languages)].join(''), 200, {
      'Content-Type': `${MEDIA_TYPES[format]}; charset=utf-8`,
      'Content-Disposition': `attachment; filename="terms.${format}"`,
    });
  });
}
