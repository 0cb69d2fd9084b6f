import { Hono } from 'hono';
import { z } from 'zod';
import type { TranslatorPool } from '../jobs/translate.js';
import { faultOf, type LearntPair } from '../learning/learnt-pair.js';
import { Refusal, readBody } from './request.js';

/** What a file may say of a text. */
export const SEGMENT_FIELDS = {
  context: z.string().optional(),
  formats: z.array(z.string().max(100)).max(20).readonly().optional(),
  count: z.number().min(0).optional(),
};

const PAIR = z.strictObject({
  source: z.string(),
  target: z.string(),
  ...SEGMENT_FIELDS,
}) satisfies z.ZodType<LearntPair>;

const RETRAIN = 'The model was trained on this pair. To take it out, retrain without it.';

export function learnRoutes(translator: TranslatorPool): Hono {
  return new Hono()
    .post('/learn', async (context) => {
      const pair = await readBody(context, PAIR);
      const fault = faultOf(pair);
      if (fault) throw new Refusal(422, `The pair was not learnt: ${fault}`);
      await translator.learn(pair);
      return context.json({ learnt: true });
    })
    .delete('/learn', async (context) => {
      const { forgotten, trained } = await translator.forget(await readBody(context, PAIR));
      if (!forgotten) throw trained ? new Refusal(409, RETRAIN) : new Refusal(404, 'No such pair is learnt.');
      return context.json({ forgotten, ...(trained && { warning: RETRAIN }) });
    });
}
