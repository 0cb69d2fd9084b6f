import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { z } from 'zod';

/** Thrown to answer with `{ "error": message, ...details }`. */
export function refusal(status: ContentfulStatusCode, message: string, details: object = {}): HTTPException {
  return new HTTPException(status, { res: Response.json({ error: message, ...details }, { status }) });
}

export function checked<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw refusal(400, path.length > 0 ? `${path.join('.')}: ${message}` : message);
}

/** A parameter with no value counts as absent, as an empty form field would. */
export function readQuery<T>(context: Context, schema: z.ZodType<T>): T {
  return checked(schema, Object.fromEntries(Object.entries(context.req.query()).filter(([, value]) => value !== '')));
}

export async function readBody<T>(context: Context, schema: z.ZodType<T>): Promise<T> {
  const body = await context.req.json().catch(() => Promise.reject(refusal(400, 'The body must be a JSON object.')));
  return checked(schema, body);
}

export const wholeNumber = z.coerce.number().int().min(0);

const MAX_PAGE = 200;

/** The query parameters of every list. */
export const PAGING = { offset: wholeNumber.default(0), limit: wholeNumber.max(MAX_PAGE).default(20) };
