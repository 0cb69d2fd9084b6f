import type { MiddlewareHandler } from 'hono';

export const MAX_OPEN_REQUESTS = 256;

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
