import { randomBytes } from 'node:crypto';
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { InputError, UsageError } from '../core/errors.js';
import type { Access } from './access.js';
import type { AppOptions } from './app-options.js';
import { namesSocketOwners } from './socket-owners.js';

export const DEFAULT_PORT = 8007;
export const DEFAULT_HOST = '127.0.0.1';
const KEY_BYTES = 24;

/** The options of `twinbank serve`. */
export interface ServeOptions extends AppOptions {
  /** 0 takes any free port. Default: 8007, or any free port if that is taken. */
  readonly port?: number;
  /** The address or name to listen on. Any but loopback needs a `key`. Default: 127.0.0.1. */
  readonly host?: string;
  /** Admits any caller who sends `Authorization: Bearer KEY`. */
  readonly key?: string;
}

/** A server that is listening. */
export interface WorkbenchServer {
  /** Such as `http://127.0.0.1:8007/`. */
  readonly url: string;
  /** The key that was given, or one that was made because this system cannot say which user calls. */
  readonly key?: string;
  close(): Promise<void>;
}

const isLoopback = (address: string): boolean => address.startsWith('127.') || address === '::1';

async function addressOf(host: string): Promise<string> {
  const name = host.replace(/^\[(.*)\]$/, '$1');
  const found = name ? await lookup(name).catch(() => undefined) : undefined;
  if (!found) throw new UsageError(`--host "${host}" is neither an address nor a known name. A port goes in --port.`);
  return found.address;
}

async function accessTo(address: string, key: string | undefined): Promise<Access> {
  if (key !== undefined && !/^[!-~]+$/.test(key)) {
    throw new UsageError(
      'a key travels in an HTTP header, so make it of ASCII letters, digits and marks, with no space.',
    );
  }
  if (!isLoopback(address)) {
    if (key !== undefined) return { admitsOwner: false, key };
    throw new UsageError(`other machines can reach ${address}, so it needs a key. Set TWINBANK_KEY, or give --key.`);
  }
  const admitsOwner = await namesSocketOwners();
  // Under WSL, the owner's browser runs on Windows, and calls through a relay that is not the owner's.
  const needsKey = !admitsOwner || process.env.WSL_DISTRO_NAME !== undefined;
  return { admitsOwner, key: key ?? (needsKey ? randomBytes(KEY_BYTES).toString('base64url') : undefined) };
}

async function listen(server: Server, address: string, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? DEFAULT_PORT, address), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EADDRNOTAVAIL' || code === 'EAFNOSUPPORT' || code === 'EINVAL') {
      throw new InputError(`${address} is not an address of this machine. Choose another with --host.`);
    }
    if (code !== 'EADDRINUSE' && code !== 'EACCES') throw error;
    if (port === undefined) return listen(server, address, 0);
    const cause = code === 'EACCES' ? 'is closed to this user' : 'is in use';
    throw new InputError(`port ${port} ${cause}. Choose another with --port, or give --port 0 for any free one.`);
  }
}

function urlOf({ address, port }: AddressInfo): string {
  // These stand for every address of the machine, and a browser cannot open them.
  const host = address === '0.0.0.0' || address === '::' ? DEFAULT_HOST : address;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}/`;
}

/** Serves the workbench and the HTTP API for a model, treebank or experiment folder, until it is closed. */
export async function serveWorkbench(folder: string, options: ServeOptions = {}): Promise<WorkbenchServer> {
  const address = await addressOf(options.host ?? DEFAULT_HOST);
  const access = await accessTo(address, options.key);
  // Loaded here, so that the library's other users do not pay for hono and zod.
  const [{ openApp }, { getRequestListener }] = await Promise.all([import('./app.js'), import('@hono/node-server')]);
  const app = await openApp(folder, access, options);
  // By default the adapter replaces the global Request and Response of the program that calls us.
  const server = createServer(getRequestListener(app.routes.fetch, { overrideGlobalObjects: false }));
  await listen(server, address, options.port).catch(async (error) => {
    await app.close();
    throw error;
  });
  return {
    url: urlOf(server.address() as AddressInfo),
    key: access.key,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await Promise.all([closed, app.close()]);
    },
  };
}
