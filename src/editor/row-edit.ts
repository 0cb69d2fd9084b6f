import { z } from 'zod';
import { SIDES } from '../corpus/corpus.js';

export const ROW_EDIT = z.strictObject({
  id: z.string().min(1).max(100),
  row: z.int().min(0),
  side: z.enum(SIDES),
  /** Null hands a target back to the model. */
  text: z.string().nullable(),
  /** Milliseconds since 1970. */
  time: z.number(),
  /** The id of the last edit to this side that the writer had seen. */
  follows: z.string().max(100).optional(),
  /** The text was not typed but put in the place of another, which is then kept. */
  replaces: z.boolean().optional(),
  /** The source that this target is confirmed for. */
  confirms: z.string().optional(),
});

/** The whole new text of one side of a row. */
export type RowEdit = Readonly<z.infer<typeof ROW_EDIT>>;
