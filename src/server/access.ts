/** Who may use the server: its owner on loopback, and whoever has its key. */
import { createHash, timingSafeEqual } from 'node:crypto';
import type { HttpBindings } from '@hono/node-server';
import type { Context, MiddlewareHandler } from 'hono';
import { isPagePath } from './page-routes.js';
import { Refusal, readFields } from './request.js';
import { isFromOwnUser } from './socket-owners.js';

export interface Access {
  /** The user who started the server needs no key. */
  readonly admitsOwner: boolean;
  readonly key?: string;
}

const LOOPBACK_HOST = /^(127(\.\d+){3}|localhost|\[::1\])(:\d+)?$/i;
const LIBRETRANSLATE_PATH = /^\/(?:translate|detect|suggest)$/;
const PROXY_HEADERS = ['forwarded', 'x-forwarded-for', 'x-real-ip', 'via'];

/** Compares digests, so that the time taken says nothing about the key. */
function isSameKey(given: string, key: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given), digest(key));
}

/**
 * Other web sites can make the owner's browser call us. The Host stops one that points its own name at 127.0.0.1; the
 * Origin and Sec-Fetch-Site stop one that calls us by address. Any port will do, so that an SSH tunnel works.
 */
function objectionToSite({ req }: Context): string | undefined {
  const host = req.header('host') ?? '';
  if (!LOOPBACK_HOST.test(host)) return 'Open the workbench as 127.0.0.1 or localhost.';
  const origin = req.header('origin') ?? `http://${host}`;
  const site = req.header('sec-fetch-site') ?? 'none';
  // A link from elsewhere may open the page, which holds no data.
  const foreign = req.path !== '/' && site !== 'same-origin' && site !== 'none';
  return foreign || origin !== `http://${host}` ? 'Requests from other web sites are refused.' : undefined;
}

async function objectionToUser({ req, env }: Context<{ Bindings: HttpBindings }>): Promise<string | undefined> {
  // A proxy that the owner runs calls on behalf of other people.
  const isProxied = PROXY_HEADERS.some((name) => req.header(name) !== undefined);
  if (!isProxied && (await isFromOwnUser(env.incoming.socket))) return undefined;
  return 'This server answers only the user who started it, who can admit others with --key.';
}

export function admitCallers({ admitsOwner, key }: Access): MiddlewareHandler {
  const objectionTo = async (context: Context): Promise<string | undefined> =>
    objectionToSite(context) ?? (await objectionToUser(context));
  if (key === undefined) {
    return async (context, next) => {
      const objection = await objectionTo(context);
      if (objection) throw new Refusal(403, objection);
      return next();
    };
  }
  return async (context, next) => {
    // The page holds no data, and a browser needs it to ask for the key.
    // LibreTranslate's clients ask for the languages without their key.
    if (isPagePath(context.req.path) || context.req.path === '/languages') return next();
    const isLibreTranslate = LIBRETRANSLATE_PATH.test(context.req.path);
    const field = isLibreTranslate ? (await readFields(context)).api_key : undefined;
    const bearer = /^Bearer +(.*)$/i.exec(context.req.header('authorization') ?? '')?.[1];
    const given = bearer ?? (field ? String(field) : undefined);
    if (given === undefined ? admitsOwner && !(await objectionTo(context)) : isSameKey(given, key)) return next();
    if (isLibreTranslate)
      throw new Refusal(403, given === undefined ? "Send this server's key, as api_key." : 'Invalid API key');
    const error =
      given === undefined
        ? 'Send this server\'s key, as "Authorization: Bearer KEY".'
        : "That is not this server's key.";
    return context.json({ error }, 401, { 'WWW-Authenticate': 'Bearer' });
  };
}
