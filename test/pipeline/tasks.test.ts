import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findTask } from '../../dist/runtime/executors/tasks.js';

const SOURCE = new URL('../../src/', import.meta.url);
const BUILD = new URL('../../dist/', import.meta.url);

test('a worker finds every task by its label', async () => {
  const tasks = [];
  for (const file of readdirSync(SOURCE, { recursive: true, encoding: 'utf8' })) {
    const url = new URL(file, SOURCE);
    if (!file.endsWith('.ts') || !/^export const \w+(: Task<| = loneTask\()/m.test(readFileSync(url, 'utf8'))) continue;
    const module = await import(new URL(file.replace(/ts$/, 'js'), BUILD).href);
    tasks.push(...Object.values(module).filter((value) => value?.label && value.prepare));
  }
  expect(tasks.length).toBeGreaterThan(30);
  for (const task of tasks) expect(await findTask(task.label), task.label).toBe(task);
});
