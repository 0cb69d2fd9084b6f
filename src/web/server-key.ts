import { recall, remember } from './storage.js';

/**
 * The server's key, if it has one. It is not a cookie, because a browser sends those to every port of a machine, and so
 * to other users' servers.
 */
const STORED_AS = 'twinbank-key';

/** For a browser that stores nothing. */
let unstored: string | null = null;

export function rememberKey(key: string | null): void {
  if (!remember('localStorage', STORED_AS, key ?? undefined)) unstored = key;
}

export function knownKey(): string | null {
  return recall<string>('localStorage', STORED_AS) ?? unstored;
}

/** `serve` prints an address that ends in `#key=KEY` when it has made the key itself. */
export function takeKeyFromAddress(): boolean {
  const [, key] = /^#key=([\w-]+)$/.exec(location.hash) ?? [];
  if (key === undefined) return false;
  rememberKey(key);
  history.replaceState(null, '', location.pathname);
  return true;
}
