import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InputError } from '../core/errors.js';
import type { AppOptions } from './app.js';

export const DEFAULT_PORT = 8007;
/** The API has no accounts, so it listens to this machine alone. */
const HOST = '127.0.0.1';

export interface ServeOptions extends AppOptions {
  /** 0 takes any free port. Default: 8007, or any free port if that is taken. */
  readonly port?: number;
}

export interface WorkbenchServer {
  /** Such as `http://127.0.0.1:8007/`. */
  readonly url: string;
  close(): Promise<void>;
}

async function listen(server: Server, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? DEFAULT_PORT, HOST), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'EADDRINUSE' && code !== 'EACCES') throw error;
    if (port === undefined) return listen(server, 0);
    const cause = code === 'EACCES' ? 'is closed to this user' : 'is in use';
    throw new InputError(`port ${port} ${cause}. Choose another with --port, or give --port 0 for any free one.`);
  }
}

/** Serves the workbench and the HTTP API for a model, treebank or experiment folder, until it is closed. */
export async function serveWorkbench(folder: string, options: ServeOptions = {}): Promise<WorkbenchServer> {
  // Loaded here, so that the library's other users do not pay for hono and zod.
  const [{ openApp }, { getRequestListener }] = await Promise.all([import('./app.js'), import('@hono/node-server')]);
  const app = await openApp(folder, options);
  // By default the adapter replaces the global Request and Response of the program that calls us.
  const server = createServer(getRequestListener(app.routes.fetch, { overrideGlobalObjects: false }));
  await listen(server, options.port).catch(async (error) => {
    await app.close();
    throw error;
  });
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}/`,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await Promise.all([closed, app.close()]);
    },
  };
}
