import type { MiddlewareHandler } from 'hono';
import { Refusal } from './request.js';

export const MAX_OPEN_REQUESTS = 256;

const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/**
 * Keeps other web sites out. The Host stops one that points its own name at 127.0.0.1; the Origin and
 * Sec-Fetch-Site stop one that calls us by address. Any port will do, so that an SSH tunnel works.
 */
export const ownPagesOnly: MiddlewareHandler = (context, next) => {
  const host = context.req.header('host') ?? '';
  if (!LOOPBACK_HOST.test(host)) throw new Refusal(403, 'Open the workbench as 127.0.0.1 or localhost.');
  const origin = context.req.header('origin') ?? `http://${host}`;
  const site = context.req.header('sec-fetch-site') ?? 'none';
  // A link from elsewhere may open the page, which holds no data.
  const foreign = context.req.path !== '/' && site !== 'same-origin' && site !== 'none';
  if (foreign || origin !== `http://${host}`) throw new Refusal(403, 'Requests from other web sites are refused.');
  return next();
};

const SAFETY_HEADERS = Object.entries({
  'Content-Security-Policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self'; " +
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
});

export const safetyHeaders: MiddlewareHandler = (context, next) => {
  for (const [name, value] of SAFETY_HEADERS) context.header(name, value);
  return next();
};

/** Bounds every queue behind it, since a request counts as open until its work is done. */
export function limitOpenRequests(): MiddlewareHandler {
  let open = 0;
  return async (context, next) => {
    if (open >= MAX_OPEN_REQUESTS) {
      const error = `${MAX_OPEN_REQUESTS} requests are already waiting. Try again in a moment.`;
      return context.json({ error }, 429, { 'Retry-After': '1' });
    }
    open++;
    await next().finally(() => open--);
  };
}
