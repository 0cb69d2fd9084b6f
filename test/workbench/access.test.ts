import { execFile, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { type RequestOptions, request } from 'node:http';
import { endianness, networkInterfaces } from 'node:os';
import { promisify } from 'node:util';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { type ServeOptions, serveWorkbench } from '../../src/server/serve.js';
import { ownersIn } from '../../src/server/socket-owners.js';
import { twinbank } from '../support/cli.js';
import { scratch } from '../support/files.js';
import { startServer } from '../support/server.js';
import { SOUP, saveTreebank, treebankOf } from './treebanks.js';

const KEY = 'open-sesame';
const NOBODY = 65534;
const bearer = (key?: string) => ({ headers: { Authorization: `Bearer ${key}` } });
const soupFolder = () => saveTreebank(scratch()('bank'), treebankOf([SOUP]));
const hasIpv6 = Object.values(networkInterfaces()).some((all) => all?.some(({ address }) => address === '::1'));

async function serve(options: ServeOptions = {}) {
  const server = await serveWorkbench(await soupFolder(), { port: 0, ...options });
  onTestFinished(server.close);
  return server;
}

/** On a connection of its own. */
const statusOf = (url: string, options: RequestOptions = {}) =>
  new Promise((resolve, reject) => {
    request(url, { agent: false, ...options }, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end();
  });

/** Only root can become another user. For anyone else, the server is made to think that it is another's. */
async function statusForOtherUser(url: string, init: RequestInit = {}) {
  if (process.geteuid() === 0) {
    const script = `process.setuid(${NOBODY});
      fetch(...JSON.parse(process.argv[1])).then(({ status }) => process.stdout.write(String(status)));`;
    return Number((await promisify(execFile)(process.execPath, ['-e', script, JSON.stringify([url, init])])).stdout);
  }
  const user = vi.spyOn(process, 'geteuid').mockReturnValue(0);
  return (await fetch(url, init).finally(() => user.mockRestore())).status;
}

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

describe.skipIf(process.platform !== 'linux')('on loopback', () => {
  const approval = { method: 'POST', body: '{"action":"approve"}' };

  test.for(['127.0.0.1', '127.0.0.2', 'localhost', ...(hasIpv6 ? ['::1', '[::1]'] : [])])(
    'at %s, the owner needs no key, and another user can neither read nor edit',
    async (host) => {
      const { url, key } = await serve({ host });
      expect(key).toBeUndefined();
      expect(await statusOf(`${url}api/pairs/0`)).toBe(200);
      expect(await statusForOtherUser(`${url}api/pairs/0/edits`, approval)).toBe(403);
      expect(await statusForOtherUser(`${url}api/pairs/0`, bearer('undefined'))).toBe(403);
    },
  );

  test.runIf(hasIpv6)('the owner is known through an IPv6 socket to an IPv4 address', async () => {
    const { url } = await serve();
    const through = `${url.replace('127.0.0.1', '[::ffff:127.0.0.1]')}api/info`;
    expect(await statusOf(through, { headers: { Host: 'localhost' } })).toBe(200);
  });

  test('many connections at once are all known', async () => {
    const { url } = await serve();
    const statuses = await Promise.all(Array.from({ length: 200 }, () => statusOf(`${url}api/info`)));
    expect(new Set(statuses)).toEqual(new Set([200]));
  });

  test('a proxy that the owner runs does not make its callers the owner', async () => {
    const { url } = await serve();
    expect(await statusOf(`${url}api/info`, { headers: { 'X-Forwarded-For': '192.0.2.1' } })).toBe(403);
  });

  test('a key admits another user, and the owner still needs none', async () => {
    const { url } = await serve({ key: KEY });
    expect(await statusForOtherUser(`${url}api/pairs/0/edits`, approval)).toBe(401);
    expect(await statusForOtherUser(`${url}api/pairs/0`, bearer(KEY.slice(0, -1)))).toBe(401);
    expect(await statusForOtherUser(`${url}api/pairs/0/edits`, { ...approval, ...bearer(KEY) })).toBe(201);
    expect(await statusOf(`${url}api/pairs/0`)).toBe(200);
  });

  test('with a key the server goes by any name, and without it other web sites stay out', async () => {
    const { url } = await serve({ key: KEY });
    for (const headers of [{ Host: 'bank.invalid' }, { Origin: 'https://bank.invalid' }]) {
      expect(await statusOf(`${url}main.js`, { headers })).toBe(200);
      expect(await statusOf(`${url}api/info`, { headers })).toBe(401);
      expect(await statusOf(`${url}api/info`, { headers: { ...headers, ...bearer(KEY).headers } })).toBe(200);
    }
  });

  test('where the system does not say who owns a socket, everyone needs a key that is made for the run', async () => {
    vi.spyOn(process, 'geteuid').mockReturnValue(-1);
    const [{ url, key }, other] = [await serve(), await serve()];
    expect(await statusOf(`${url}api/info`)).toBe(401);
    expect(await statusOf(`${url}api/info`, bearer(other.key))).toBe(401);
    expect(await statusOf(`${url}api/info`, bearer(key))).toBe(200);
  });

  test('the command takes its key from the flag or the environment, and shows it to nobody', async () => {
    const folder = await soupFolder();
    vi.stubEnv('TWINBANK_KEY', 'from-environment');
    for (const [key, ...flags] of [['from-environment'], [KEY, '--key', KEY]]) {
      const { url, pid, kill } = await startServer(folder, ...flags);
      onTestFinished(kill);
      expect(url + readFileSync(`/proc/${pid}/cmdline`, 'utf8')).not.toContain(key);
      expect(await statusOf(`${url}api/info`, bearer(key))).toBe(200);
      expect(await statusOf(`${url}api/info`, bearer('another'))).toBe(401);
    }
  });
});

// A network of its own keeps a server on every address away from other machines.
const ISOLATED = ['--net', '--map-root-user', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];

test.runIf(spawnSync('unshare', [...ISOLATED, 'true']).status === 0)(
  'beyond loopback, even the owner needs the key',
  async () => {
    const script = `import { serveWorkbench } from '${new URL('../../dist/index.js', import.meta.url)}';
      const { url, key, close } = await serveWorkbench(process.argv[1], { host: '0.0.0.0', key: '${KEY}' });
      for (const headers of [{}, { Authorization: 'Bearer ' + key }]) {
        process.stdout.write((await fetch(url + 'api/info', { headers })).status + ' ');
      }
      await close();`;
    const node = [process.execPath, '--input-type=module', '-e', script, await soupFolder()];
    expect(spawnSync('unshare', [...ISOLATED, ...node], { encoding: 'utf8' }).stdout).toBe('401 200 ');
  },
);

test.runIf(endianness() === 'LE')('a socket is found by both its ends, and never once it is closed', () => {
  const table = `  sl  local_address rem_address   st tx_queue rx_queue tr tm->when retrnsmt   uid  timeout inode
   0: 0100007F:1F47 0100007F:C350 01 00000000:00000000 00:00000000 00000000  1000        0 71 1
   1: 0200007F:C350 0100007F:1F47 01 00000000:00000000 00:00000000 00000000  1001        0 72 1
   2: 0100007F:C350 0100007F:1F47 01 00000000:00000000 00:00000000 00000000  1002        0 73 1
   3: 0100007F:C351 0100007F:1F47 05 00000000:00000000 03:00001770 00000000     0        0 0 3
`;
  const from = (port: number) => ({
    local: { address: '127.0.0.1', port },
    remote: { address: '127.0.0.1', port: 8007 },
  });
  expect(ownersIn(table, [from(50_000), from(50_001), from(50_002)])).toEqual([1002, undefined, undefined]);
});

test.for([
  [['--host', '0.0.0.0'], 'needs a key'],
  [['--host', '::'], 'needs a key'],
  [['--host', ''], 'neither an address'],
  [['--key', ''], 'ASCII'],
  [['--key', 'Schlüssel'], 'ASCII'],
] as const)('serve %j is refused before it listens', async ([flags, words]) => {
  vi.stubEnv('TWINBANK_KEY', '');
  const { status, stderr } = twinbank(['serve', await soupFolder(), ...flags]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(words)]);
});
