import { mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { EditAction, PairReply } from '../../src/server/api.js';
import { PairEditor } from '../../src/treebank/corrections/pair-editor.js';
import { ApiError } from '../../src/web/client.js';
import { TabHistory } from '../../src/web/corrections/history.js';
import { namedEdit } from '../../src/web/corrections/step.js';
import { scratch } from '../support/files.js';
import { serveHere } from '../support/server.js';
import { SOUP, saveTreebank, treebankOf } from './treebanks.js';

type Call = Awaited<ReturnType<typeof serveHere>>['call'];

const add = (source: number, target: number, conflicts?: 'replace' | 'keep') =>
  ({ action: 'add', source, target, conflicts }) as const;
const remove = (source: number, target: number) => ({ action: 'remove', source, target }) as const;
const approve = { action: 'approve' } as const;
const keyOf = (link: { source: number; target: number }) => `${link.source}-${link.target}`;

/** The page's own history, with a view of pair 0 that is loaded only after the tab's own writes, or on `look`. */
async function openTab(call: Call) {
  const history = new TabHistory(async (method, path, body) => {
    const reply = await call(method, path, body);
    if (reply.status >= 400) throw new ApiError(reply.body, reply.status);
    return reply.body;
  });
  const tab = {
    history,
    view: {} as PairReply,
    async look() {
      tab.view = (await call('GET', 'pairs/0')).body;
    },
    edit: (action: EditAction) =>
      history.save(namedEdit(tab.view, action, ''), { ...action, edits: tab.view.edits }, () => false),
    reasons: () => history.failures.map(({ reason }) => reason).join(),
  };
  history.reloads.add(tab.look);
  await tab.look();
  return tab;
}

async function twoTabs() {
  const folder = await saveTreebank(scratch()('bank'), treebankOf([SOUP]));
  const { call } = await serveHere(folder);
  const links = async () => (await call('GET', 'pairs/0')).body.links.map(keyOf).join(' ');
  return { a: await openTab(call), b: await openTab(call), call, links, log: join(folder, 'corrections.jsonl') };
}

describe('a save from a view that lacks an edit', () => {
  test.each<[string, EditAction, EditAction]>([
    ['removes a link that the other confirmed', add(3, 3), remove(3, 3)],
    ['confirms a link that the other removed', remove(3, 3), add(3, 3)],
    ["replaces the other's new link", add(2, 2), add(2, 3, 'replace')],
    ["keeps a conflict with the other's new link", add(2, 2), add(2, 3, 'keep')],
    ['changes a pair that the other approved', approve, add(4, 4)],
    ['approves', add(4, 4), approve],
  ])('is refused if it %s, and goes through once that is seen', async (_, first, second) => {
    const { a, b, links } = await twoTabs();
    await a.edit(first);
    const before = await links();
    expect([await b.edit(second), await links()]).toEqual([false, before]);
    expect(b.reasons()).toContain('edited elsewhere');
    expect([await b.edit(second), b.reasons()]).toEqual([true, '']);
  });

  test('is refused if it rests on an edit that was undone since', async () => {
    const { a, b } = await twoTabs();
    await a.edit(add(4, 4));
    await b.look();
    await a.history.undo();
    expect(await b.edit(approve)).toBe(false);
  });

  test('goes through if the two edits have nothing to do with each other', async () => {
    const { a, b, links } = await twoTabs();
    expect([await a.edit(add(4, 4)), await b.edit(remove(3, 3)), await links()]).toEqual([true, true, '0-0 1-1 4-4']);
  });
});

describe('undo and redo', () => {
  test("go through the tab's own edits, and name each", async () => {
    const { a, b, links } = await twoTabs();
    await a.edit(add(4, 4));
    await a.edit(remove(4, 4));
    await b.edit(remove(3, 3));
    const trail: unknown[] = [];
    for (const move of ['undo', 'undo', 'undo', 'redo', 'redo', 'redo'] as const) {
      await a.history[move]();
      trail.push([a.history.outcome?.step.name.split(' ')[0], await links()]);
    }
    expect(trail).toEqual([
      ['removal', '0-0 1-1 4-4'],
      ['link', '0-0 1-1'],
      [undefined, '0-0 1-1'],
      ['link', '0-0 1-1 4-4'],
      ['removal', '0-0 1-1'],
      [undefined, '0-0 1-1'],
    ]);
    expect(a.history.stacks.done[0].name).toBe('link in pair 1: VP ist heiß ↔ VP is hot');
  });

  test("an undo waits for the other tab's edit that builds on it, though a plain DELETE does not", async () => {
    const { a, b, call } = await twoTabs();
    await a.edit(remove(3, 3));
    await b.look();
    await b.edit(add(2, 3));
    expect([await a.history.undo(), a.reasons()]).toEqual([false, expect.stringContaining('builds on')]);
    expect((await call('DELETE', `corrections/${a.history.stacks.done[0].id}`)).status).toBe(200);
    expect([await a.history.undo(), a.history.stacks.done]).toEqual([false, []]);
  });

  test.each<[EditAction, EditAction]>([
    [approve, remove(3, 3)],
    [remove(3, 3), add(3, 3)],
    [add(4, 4), add(4, 5)],
    [add(4, 4), approve],
  ])("the redo of %j does not override the other tab's %j", async (first, second) => {
    const { a, b, links } = await twoTabs();
    await a.edit(first);
    await a.history.undo();
    await b.edit(second);
    const before = await links();
    expect([await a.history.redo(), await links()]).toEqual([false, before]);
    await b.history.undo();
    expect(await a.history.redo()).toBe(true);
  });

  test('an undo that waited for a save takes back that save, and nothing if the save fails', async () => {
    const { a, links } = await twoTabs();
    await a.edit(add(4, 4));
    await Promise.all([a.edit(remove(3, 3)), a.history.undo()]);
    await Promise.all([a.edit(remove(5, 5)), a.history.undo(), a.history.undo()]);
    expect(await links()).toBe('0-0 1-1 3-3 4-4');
    await Promise.all([a.edit(remove(5, 5)), a.edit(remove(3, 3)), a.history.undo()]);
    expect(await links()).toBe('0-0 1-1 3-3 4-4');
  });

  test('a key with nothing to undo or redo does not cancel the next one, even after a failure', async () => {
    const { a, links } = await twoTabs();
    await a.edit(add(4, 4));
    await Promise.all([a.history.undo(), a.history.undo(), a.history.redo()]);
    expect(await links()).toBe('0-0 1-1 3-3 4-4');
    await a.edit(remove(5, 5));
    await Promise.all([a.history.redo(), a.history.undo()]);
    expect(await links()).toBe('0-0 1-1 3-3');
  });

  test('an undo that cannot be written can be tried again', async () => {
    const { a, log } = await twoTabs();
    await a.edit(add(4, 4));
    renameSync(log, `${log}.aside`);
    mkdirSync(log);
    expect([await a.history.undo(), a.reasons()]).toEqual([false, expect.stringContaining('corrections.jsonl')]);
    rmSync(log, { recursive: true });
    renameSync(`${log}.aside`, log);
    expect([await a.history.undo(), a.reasons()]).toEqual([true, '']);
  });

  test('an edit keeps its place in the list, and is redone only once', async () => {
    const { a, call, log } = await twoTabs();
    await a.edit(add(4, 4));
    await a.edit(remove(3, 3));
    const [first] = a.history.stacks.done;
    const list = async (query: string) =>
      (await call('GET', `corrections${query}`)).body.edits.map((edit) => `${edit.changes[0].action} ${edit.undone}`);
    await a.history.undo(first);
    expect([await list(''), await list('?undone=true')]).toEqual([['remove false'], ['remove false', 'add true']]);
    expect([await a.history.redo(first), await a.history.redo(first)]).toEqual([true, false]);
    expect(await list('?undone=true')).toEqual(['remove false', 'add false']);
    expect(JSON.parse(readFileSync(log, 'utf8').split('\n')[3])).toMatchObject({ version: 1, redoes: first.id });
  });
});

describe('two tabs that edit, undo and redo at random', () => {
  const trees = new PairEditor(treebankOf([SOUP]), 0);
  const node = fc.constantFrom(1, 2, 3, 4);
  /** A link to add, the place of one to remove, or a command. */
  const anyMove = fc.oneof(
    { weight: 3, arbitrary: fc.record({ source: node, target: node, conflicts: fc.constantFrom('replace', 'keep') }) },
    { weight: 2, arbitrary: fc.nat(9) },
    { weight: 3, arbitrary: fc.constantFrom('undo', 'redo', 'approve', 'look') },
  );
  const anyTurn = fc.tuple(fc.nat(1), anyMove);
  // By chance alone, few redos would find anything undone.
  const roundTrip = fc
    .tuple(fc.nat(1), anyMove)
    .map(([who, move]) => [[who, 'undo'] as const, [1 - who, move] as const, [who, 'redo'] as const]);
  const anyTurns = fc
    .array(fc.oneof({ weight: 2, arbitrary: fc.tuple(anyTurn) }, { weight: 1, arbitrary: roundTrip }), {
      minLength: 10,
      maxLength: 12,
    })
    .map((runs) => runs.flat());

  /** An edit as its user understands it, from the links that the tab shows. */
  function intentOf(move, { links }: PairReply) {
    if (move === 'approve') return { action: approve, adds: links.map(keyOf), removes: [] };
    if (typeof move === 'number') {
      const { source, target } = links.at(move % links.length) ?? { source: 0, target: 0 };
      return { action: remove(source, target), adds: [], removes: [keyOf({ source, target })] };
    }
    const conflicts = links.filter((link) => trees.areInConflict(move, link)).map(keyOf);
    const action = add(move.source, move.target, conflicts.length > 0 ? move.conflicts : undefined);
    return { action, adds: [keyOf(move)], removes: move.conflicts === 'replace' ? conflicts : [] };
  }

  type Made = ReturnType<typeof intentOf> & { who: number; knew: Made[] };
  const keysOf = ({ adds, removes }: Made) => [...adds, ...removes];
  const overrides = (edit: Made, other: Made) =>
    other.action === approve || keysOf(other).some((key) => keysOf(edit).includes(key));

  test('lose no edit that was not taken back by name', async () => {
    const { call, log } = await twoTabs();
    const saved = { edit: 0, undo: 0, redo: 0 };
    const check = fc.asyncProperty(anyTurns, async (turns) => {
      rmSync(log, { force: true });
      const tabs = [await openTab(call), await openTab(call)];
      const built = tabs[0].view.links.map(keyOf);
      const made = new Map<string, Made>();
      let standing: Made[] = [];
      const seenBy: Made[][] = [[], []];
      for (const [who, move] of turns) {
        const tab = tabs[who];
        if (move === 'look') await tab.look();
        else if (move === 'undo' || move === 'redo') await tab.history[move]();
        else {
          const intent = { ...intentOf(move, tab.view), who, knew: seenBy[who] };
          if (await tab.edit(intent.action)) made.set(tab.history.stacks.done.at(-1).id, intent);
        }
        if (move !== 'look' && tab.history.outcome) {
          const { kind, step } = tab.history.outcome;
          const edit = made.get(step.id);
          saved[kind]++;
          expect(edit.who).toBe(who);
          if (kind !== 'undo') {
            expect(standing.filter((other) => !edit.knew.includes(other) && overrides(edit, other))).toEqual([]);
          }
          standing = kind === 'undo' ? standing.filter((other) => other !== edit) : [...standing, edit];
        }
        seenBy[who] = standing;
        // The links are the built ones, changed by just what the standing edits' users meant.
        const isManual = new Map(built.map((key) => [key, false]));
        for (const { adds, removes } of standing) {
          for (const key of removes) isManual.delete(key);
          for (const key of adds) isManual.set(key, true);
        }
        expect(new Map(tab.view.links.map((link) => [keyOf(link), link.manual]))).toEqual(isManual);
        expect(tab.view.edits).toHaveLength(standing.length);
      }
    });
    await fc.assert(check, { numRuns: 25 });
    expect(Math.min(...Object.values(saved))).toBeGreaterThan(15);
  });
});
