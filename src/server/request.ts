import type { Socket } from 'node:net';
import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { z } from 'zod';

export const MAX_BODY_BYTES = 256 * 1024;

/** Thrown to answer with `{ "error": message, ...details }`. */
export class Refusal extends Error {
  constructor(
    readonly status: ContentfulStatusCode,
    message: string,
    readonly details: object = {},
  ) {
    super(message);
  }
}

function checked<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value, {
    error: ({ input }) => (input === undefined ? 'This is required.' : undefined),
  });
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new Refusal(400, path.length > 0 ? `${path.join('.')}: ${message}` : message);
}

/** A parameter with no value counts as absent, as an empty form field would. */
export function readQuery<T>(context: Context, schema: z.ZodType<T>): T {
  return checked(schema, Object.fromEntries(Object.entries(context.req.query()).filter(([, value]) => value !== '')));
}

/** Reads Node's own stream: hono's body limit fails on a chunked body unless the global `Request` is replaced. */
async function readJson({ incoming }: HttpBindings): Promise<unknown> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
    length += chunk.length;
    if (length > MAX_BODY_BYTES)
      throw new Refusal(413, `The body is longer than ${MAX_BODY_BYTES} bytes. Send it in parts.`);
    chunks.push(chunk);
  }
  return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks)));
}

export async function readBody<T>(context: Context, schema: z.ZodType<T>): Promise<T> {
  const body = await readJson(context.env).catch((error) => {
    throw error instanceof Refusal ? error : new Refusal(400, 'The body must be JSON, in UTF-8.');
  });
  return checked(schema, body);
}

const hangUps = new WeakMap<Socket, AbortSignal>();

/** Aborted when the request's connection closes. */
export function hangUpOf({ env }: Context): AbortSignal {
  const { socket } = (env as HttpBindings).incoming;
  if (socket.destroyed) return AbortSignal.abort();
  const known = hangUps.get(socket);
  if (known) return known;
  const hangUp = new AbortController();
  socket.once('close', () => hangUp.abort());
  hangUps.set(socket, hangUp.signal);
  return hangUp.signal;
}

export const wholeNumber = z.coerce.number().int().min(0);

const MAX_PAGE = 200;

/** The query parameters of every list. */
export const PAGING = { offset: wholeNumber.default(0), limit: wholeNumber.max(MAX_PAGE).default(20) };
