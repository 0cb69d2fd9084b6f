import { isUtf8 } from 'node:buffer';
import type { Socket } from 'node:net';
import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { z } from 'zod';
import { InputError } from '../core/errors.js';
import { oncePer } from '../core/maps.js';

export const MAX_BODY_BYTES = 256 * 1024;

const NOT_UTF8 = 'The fields must be in UTF-8.';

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

/** For an `InputError` that is about what the client sent, and not about the folder. */
export function refuseInput(status: ContentfulStatusCode, place = ''): (error: unknown) => never {
  return (error) => {
    throw error instanceof InputError ? new Refusal(status, place + error.message) : error;
  };
}

export function checked<T>(schema: z.ZodType<T>, value: unknown): T {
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
export async function readBytes({ env }: Context, limit: number = MAX_BODY_BYTES): Promise<Uint8Array<ArrayBuffer>> {
  const { incoming } = env as HttpBindings;
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
    length += chunk.length;
    if (length > limit) throw new Refusal(413, `The body is longer than ${limit} bytes. Send it in parts.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

const parseJson = (bytes: Uint8Array): unknown => JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));

const refusing =
  (message: string) =>
  (error: unknown): never => {
    throw error instanceof Refusal ? error : new Refusal(400, message);
  };

export async function readBody<T>(context: Context, schema: z.ZodType<T>, limit?: number): Promise<T> {
  return checked(
    schema,
    await readBytes(context, limit).then(parseJson).catch(refusing('The body must be JSON, in UTF-8.')),
  );
}

/** The parsers of forms and queries let bad bytes through. `encoded` has a character for each byte. */
function checkUrlEncoded(encoded: string): void {
  const bytes = encoded.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  if (!isUtf8(Buffer.from(bytes, 'latin1'))) throw new Refusal(400, NOT_UTF8);
}

async function parseFields(context: Context): Promise<Record<string, unknown>> {
  const { req } = context;
  const bytes = await readBytes(context);
  checkUrlEncoded(new URL(req.url).search);
  if (bytes.length === 0) return req.query();
  const type = req.header('content-type') ?? '';
  // `curl -d` calls any body a form.
  if (/json/i.test(type) || bytes[0] === '{'.charCodeAt(0)) return { ...req.query(), ...(parseJson(bytes) as object) };
  if (!isUtf8(bytes)) throw new Refusal(400, NOT_UTF8);
  if (/urlencoded/i.test(type)) checkUrlEncoded(Buffer.from(bytes).toString('latin1'));
  const form = await new Response(bytes, { headers: { 'content-type': type } }).formData();
  const repeated = form.getAll('q').length > 1 ? { q: form.getAll('q') } : {};
  return { ...req.query(), ...Object.fromEntries(form), ...repeated };
}

/** The fields of a request in JSON, as a form or in the query. The guard and the route both ask for them. */
export const readFields: (context: Context) => Promise<Record<string, unknown>> = oncePer((context) =>
  parseFields(context).catch(refusing('The body must be JSON or a form, in UTF-8.')),
);

const hangUpOn = oncePer((socket: Socket) => {
  const hangUp = new AbortController();
  socket.once('close', () => hangUp.abort());
  return hangUp.signal;
});

/** Aborted when the request's connection closes. */
export function hangUpOf({ env }: Context): AbortSignal {
  const { socket } = (env as HttpBindings).incoming;
  return socket.destroyed ? AbortSignal.abort() : hangUpOn(socket);
}

export const wholeNumber = z.coerce.number().int().min(0);

const MAX_PAGE = 200;

/** The query parameters of every list. */
export const PAGING = { offset: wholeNumber.default(0), limit: wholeNumber.max(MAX_PAGE).default(20) };
