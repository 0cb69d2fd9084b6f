import { type Context, Hono } from 'hono';
import { z } from 'zod';
import { pairCount } from '../corpus/corpus.js';
import { type EditOutcome, fits } from '../corrections/apply.js';
import type { CorrectionsReply, EditReply, ListedEdit } from './api.js';
import type { LiveTreebank } from './live-treebank.js';
import { pairReply } from './pair-replies.js';
import { PAGING, Refusal, readBody, readQuery } from './request.js';

const anyEdit = z.strictObject({ fingerprint: z.string().optional() });
const link = { source: z.int().min(0), target: z.int().min(0) };
const EDIT = z.discriminatedUnion('action', [
  anyEdit.extend({ action: z.literal('add'), ...link, conflicts: z.enum(['replace', 'keep']).optional() }),
  anyEdit.extend({ action: z.literal('remove'), ...link }),
  anyEdit.extend({ action: z.literal('approve'), edits: z.array(z.string()).optional() }),
]);
const LIST = z.strictObject({ unfit: z.stringbool().optional(), ...PAGING });

function listed(outcome: EditOutcome): ListedEdit {
  const { edit, pairs, unfit } = outcome;
  const changes = edit.changes.map((change) => ({ ...change, fits: !unfit.includes(change) }));
  return { ...edit, changes, pairs, fits: fits(outcome) };
}

export function correctionRoutes(live: LiveTreebank): Hono {
  const count = pairCount(live.built.corpus);
  const pairOf = (context: Context): number => {
    const pair = context.req.param('pair') ?? '';
    if (/^\d+$/.test(pair) && Number(pair) < count) return Number(pair);
    throw new Refusal(404, `There is no such pair: the treebank holds ${count}.`);
  };
  return new Hono()
    .get('/pairs/:pair', async (context) => context.json(pairReply(await live.current(), pairOf(context))))
    .post('/pairs/:pair/edits', async (context) => {
      const pair = pairOf(context);
      const { fingerprint, ...request } = await readBody(context, EDIT);
      if (fingerprint !== undefined && fingerprint !== pairReply(await live.current(), pair).fingerprint) {
        throw new Refusal(409, 'The treebank was built again since this pair was loaded. Reload it.');
      }
      const id = await live.edit(pair, request);
      return context.json({ id, pair: pairReply(await live.current(), pair) } satisfies EditReply, 201);
    })
    .get('/corrections', async (context) => {
      const { unfit, offset, limit } = readQuery(context, LIST);
      const { outcomes, edited, unreadableLines } = await live.current();
      const unfitting = outcomes.filter((outcome) => !fits(outcome));
      return context.json({
        count: outcomes.length,
        unfitCount: unfitting.length,
        approvedPairs: [...edited.values()].filter(({ status }) => status === 'approved').length,
        unreadableLines,
        edits: (unfit ? unfitting : outcomes)
          .toReversed()
          .slice(offset, offset + limit)
          .map(listed),
      } satisfies CorrectionsReply);
    })
    .delete('/corrections/:id', async (context) => {
      await live.undo(context.req.param('id'));
      return context.json({ undone: context.req.param('id') });
    });
}
