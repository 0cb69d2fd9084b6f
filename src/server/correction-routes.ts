import { type Context, Hono } from 'hono';
import { z } from 'zod';
import { pairCount } from '../corpus/corpus.js';
import type { EditReply } from './api.js';
import { LIST, listCorrections } from './correction-list.js';
import type { LiveTreebank } from './live-treebank.js';
import { pairReply } from './pair-replies.js';
import { Refusal, readBody, readQuery } from './request.js';

const anyEdit = z.strictObject({ fingerprint: z.string().optional(), edits: z.array(z.string()).optional() });
const link = { source: z.int().min(0), target: z.int().min(0), kind: z.enum(['tree', 'word']).optional() };
const EDIT = z.discriminatedUnion('action', [
  anyEdit.extend({ action: z.literal('add'), ...link, conflicts: z.enum(['replace', 'keep']).optional() }),
  anyEdit.extend({ action: z.literal('remove'), ...link }),
  anyEdit.extend({ action: z.literal('approve') }),
]);
const UNDO = z.object({ unlessBuiltOn: z.stringbool().default(false) });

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
    .get('/corrections', async (context) =>
      context.json(listCorrections(await live.current(), readQuery(context, LIST))),
    )
    .delete('/corrections/:id', async (context) => {
      await live.undo(context.req.param('id'), readQuery(context, UNDO));
      return context.json({ undone: context.req.param('id') });
    })
    .post('/corrections/:id/redo', async (context) =>
      context.json({ id: await live.redo(context.req.param('id')) }, 201),
    );
}
