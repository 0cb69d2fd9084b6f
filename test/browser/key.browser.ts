import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratch } from '../support/files.js';
import { startServer } from '../support/server.js';
import { DOG, SOUP, saveTreebank, treebankOf } from '../workbench/treebanks.js';
import { OTHER_MACHINE, useBrowser } from './browser.js';

const open = useBrowser();

async function serve(...flags: string[]) {
  const server = await startServer(await saveTreebank(scratch()('bank'), treebankOf([SOUP, DOG])), ...flags);
  onTestFinished(server.kill);
  return server.url;
}

test('from another machine, the page asks for the key once, and then everything works', async () => {
  const url = (await serve('--key', 'open-sesame')).replace('127.0.0.1', OTHER_MACHINE);
  const page = await open(`${url}#/terms`);
  const enter = async (key: string) => {
    await page.getByLabel('Key', { exact: true }).fill(key);
    await page.keyboard.press('Enter');
  };
  await enter('open-barley');
  await page.getByRole('alert').getByText('not the right one').waitFor();
  await enter('open-sesame');
  await page.getByRole('heading', { name: 'Terms' }).waitFor();
  await page.reload();
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('CSV').click()]);
  expect(download.suggestedFilename()).toBe('terms.csv');
  expect(readFileSync(await download.path(), 'utf8')).toContain('Suppe,soup');

  await page.goto(`${url}#/trees?pair=1`);
  const [saved] = await Promise.all([
    page.waitForResponse((response) => response.request().method() === 'POST'),
    page.getByRole('button', { name: /^Approve/ }).click(),
  ]);
  expect(saved.status()).toBe(201);
  expect(await page.context().cookies()).toEqual([]);
});

test('a key that the server made comes in the address that it prints, and does not stay there', async () => {
  vi.stubEnv('WSL_DISTRO_NAME', 'Debian');
  const url = await serve().finally(vi.unstubAllEnvs);
  expect(url).toMatch(/\/#key=.{32}$/);
  const page = await open(url.replace('127.0.0.1', OTHER_MACHINE));
  await page.getByRole('link', { name: 'Corrections' }).waitFor();
  expect(page.url()).not.toContain('key');
});

test("through the owner's tunnel from another port, as with ssh -L, no key is needed", async () => {
  const { port } = new URL(await serve());
  const tunnel = createServer((near) => {
    const far = connect(Number(port), '127.0.0.1');
    for (const end of [near, far]) end.on('error', () => {});
    near.pipe(far).pipe(near);
  });
  await once(tunnel.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void tunnel.close());
  const page = await open(`http://localhost:${(tunnel.address() as AddressInfo).port}/`);
  await expect.poll(() => page.locator('.folder b').textContent(), { timeout: 15_000 }).toBe('bank');
});
