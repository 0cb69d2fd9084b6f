import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { serveWorkbench } from '../../src/server/serve.js';
import { CLI } from './cli.js';

/** A string body is sent as it is. */
export const callApi = (url: string) => async (method: string, path: string, body?: unknown) => {
  const response = await fetch(`${url}api/${path}`, {
    method,
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });
  return { status: response.status, body: await response.json() };
};

/** In this process, which is quicker, and enough where no worker thread is needed. */
export async function serveHere(folder: string) {
  const { url, close } = await serveWorkbench(folder, { port: 0 });
  onTestFinished(close);
  return { url, call: callApi(url) };
}

/** Runs the built `serve` on a free loopback port. */
export async function startServer(folder: string, ...flags: string[]) {
  const args = [CLI, 'serve', folder, '--port', '0', '--threads', '1', '--quiet', ...flags];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  const [printed] = await Promise.race([once(child.stdout, 'data'), exited]);
  const url = new URL(String(printed).trim()).href;
  return {
    url,
    pid: child.pid,
    call: callApi(url),
    /** Gives it no chance to tidy up. */
    async kill() {
      child.kill('SIGKILL');
      await exited;
    },
  };
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;
