import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { DOG, SOUP } from '../workbench/treebanks.js';
import { arrive, hold, LONG, node, press, texts, useTrees, variantsOf } from './trees-page.js';

const { show, openTab } = useTrees();

const VP = 'VP ist heiß = VP is hot';
const NOUN = 'NOUN Suppe = NOUN soup';
const REVIEW = '?order=confidence&status=unapproved';
const NARROW = { viewport: { width: 800, height: 600 } };

const said = (page: Page, words: string) => page.locator('.history output', { hasText: words }).waitFor();

async function link(page: Page, source: string, target: string) {
  await node(page, source).click();
  await node(page, target).click();
  await page.getByRole('button', { name: /^Link L/ }).click();
}

describe('editing', () => {
  test('the mouse adds, removes, undoes after a reload and redoes, and "saved" means on disk', async () => {
    const { page, stored } = await show([SOUP]);
    await link(page, 'VP: ist heiß', 'VP: is hot');
    await said(page, 'Link saved');
    expect(await stored()).toContain(VP);
    await node(page, 'VP: is hot').click();
    await page.getByRole('button', { name: 'Remove' }).click();
    await said(page, 'Removal saved');
    expect(await stored()).not.toContain(VP);
    await page.reload();
    await page.getByRole('button', { name: 'Undo removal in pair 1: VP ist heiß ↔ VP is hot' }).dblclick();
    await said(page, 'Undo saved');
    expect(await stored()).toContain(VP);
    await page.getByRole('button', { name: 'Redo removal' }).click();
    await said(page, 'Redo saved');
    expect(await stored()).not.toContain(VP);
  });

  test('one key reaches the trees, and the keyboard makes a link and is warned when it is ill-formed', async () => {
    const { page, stored } = await show([SOUP], REVIEW);
    await press(page, 't', 'ArrowDown', 'ArrowDown', 'Enter', 'Tab', 'ArrowUp', 'ArrowUp', 'ArrowRight', 'Enter', 'l');
    await texts(page, '[role=alert]').toEqual([expect.stringMatching(/ill-formed.*NOUN Suppe↔NOUN soup/)]);
    expect(await stored()).toHaveLength(3);
    await press(page, 'r');
    await said(page, 'Link saved');
    expect((await stored()).slice(2)).toEqual(['DET Die = NOUN soup']);
    await press(page, 'Control+z');
    await said(page, 'Undo saved');
    expect((await stored()).slice(2)).toEqual([NOUN]);
  });

  test('an approved pair that is edited says so, and Undo under Corrections takes one edit for a double click', async () => {
    const { page, editedPairs } = await show([SOUP]);
    await press(page, 'a');
    await said(page, 'Approval saved');
    await texts(page, '.pair > header .badge').toEqual(['approved']);
    await link(page, 'VP: ist heiß', 'VP: is hot');
    await texts(page, ':is(.pair > header, .hits) .badge').toEqual(['edited', 'edited']);

    await page.getByRole('link', { name: 'Corrections' }).click();
    const { x, y } = (await node(page, 'Undo').first().boundingBox()) ?? { x: 0, y: 0 };
    await page.mouse.click(x + 5, y + 5);
    await page.locator('.undone').waitFor();
    await page.mouse.click(x + 5, y + 5);
    await page.mouse.dblclick(x + 5, y + 5);
    expect(await editedPairs()).toEqual([1]);
    await node(page, 'Redo').click();
    await page.getByText('2 edits').waitFor();
  });
});

describe('two tabs on one pair', () => {
  test("Undo takes back this tab's edit by name, leaves the other's, and can be redone", async () => {
    const { page, stored } = await show([SOUP]);
    const other = await openTab(page.url());
    await link(page, 'VP: ist heiß', 'VP: is hot');
    await said(page, 'Link saved');
    await node(other, 'NOUN: soup').click();
    await press(other, 'Delete');
    await said(other, 'Removal saved');
    await page.evaluate(() => dispatchEvent(new Event('focus')));
    await press(page, 'u', 'u');
    await page.getByRole('button', { name: 'Redo link in pair 1: VP ist heiß ↔ VP is hot' }).waitFor();
    expect((await stored()).slice(2)).toEqual([]);
    await press(page, 'Control+Shift+z');
    await said(page, 'brought back the link in pair 1: VP ist heiß ↔ VP is hot');
    expect((await stored()).slice(2)).toEqual([VP]);
    await page.getByRole('link', { name: 'Corrections' }).click();
    await texts(page, '.change').toEqual(['unlinkedNOUN Suppe↔NOUN soup', 'linkedVP ist heiß↔VP is hot']);
  });

  test('a tab that is opened from another does not inherit its Undo', async () => {
    const { page } = await show([SOUP]);
    await press(page, 'a');
    await said(page, 'Approval saved');
    await page.reload();
    await page.getByRole('button', { name: 'Undo approval' }).waitFor();
    const [copy] = await Promise.all([page.waitForEvent('popup'), page.evaluate(() => void open(location.href))]);
    await arrive(copy, 1);
    expect(await copy.getByRole('button', { name: 'Undo' }).count()).toBe(0);
  });

  test('Replace is refused with a fresh warning if the other tab has added a link since', async () => {
    const { page, stored } = await show([SOUP]);
    await link(page, 'DET: Die', 'NOUN: soup');
    await texts(page, '.conflict').toEqual(['NOUN Suppe↔NOUN soup']);
    const other = await openTab(page.url());
    await link(other, 'DET: Die', 'DET: The');
    await said(other, 'Link saved');
    await page.evaluate(() => dispatchEvent(new Event('focus')));
    await page.locator('.link.manual').waitFor({ state: 'attached' });
    await page.getByRole('button', { name: 'Replace' }).click();
    await texts(page, '.conflict').toEqual(['DET Die↔DET Themade by hand', 'NOUN Suppe↔NOUN soup']);
    await page.getByText('edited elsewhere meanwhile, so decide again').waitFor();
    expect((await stored()).slice(2)).toEqual(['DET Die = DET The', NOUN]);
    await press(page, 'r');
    await said(page, 'Link saved');
    expect((await stored()).slice(2)).toEqual(['DET Die = NOUN soup']);
  });

  test('a stale tab does not approve new links unseen, even if the click that wakes it loads them', async () => {
    const { page, call } = await show([SOUP]);
    await call('POST', 'pairs/0/edits', { action: 'add', source: 4, target: 4 });
    await page.getByRole('button', { name: 'Approve' }).hover();
    await page.mouse.down();
    await page.evaluate(() => dispatchEvent(new Event('focus')));
    await texts(page, '.pair > header .badge').toEqual(['edited']);
    await page.mouse.up();
    await page.getByText('Not saved. This pair was edited elsewhere').waitFor();
  });
});

describe('keys', () => {
  test('at 800 px they rest while only the list shows, and J opens the marked pair', async () => {
    const { page, editedPairs } = await show([SOUP, DOG], '?sourceLabel=NP', NARROW);
    await press(page, 'a', 'Delete', 'l', 'j');
    await arrive(page, 1);
    await press(page, 'a');
    await said(page, 'Approval saved');
    await press(page, '/');
    await page.locator('[name=source]:focus').waitFor();
    await press(page, 'Escape', 'u', 'j');
    await page.locator('.diagram').waitFor();
    await said(page, 'Approval saved');
    expect(await editedPairs()).toEqual([1]);
  });

  test('a match is not picked, Enter stays in the search box, and Delete takes only the link that is lit', async () => {
    const { page, stored } = await show([SOUP], '?sourceLabel=NP');
    await press(page, 'Delete', 'l');
    await page.locator('[name=sourceLabel]').click();
    await press(page, 'End', 'Enter', 'Backspace', 'P', 'Escape');
    await arrive(page, 1);
    await node(page, 'NOUN: Suppe').hover();
    await press(page, 'Delete');
    await node(page, 'NOUN: Suppe').click();
    await node(page, 'NP: Die Suppe').hover();
    await texts(page, '.node.lit .word').toEqual(['Suppe', 'soup']);
    await node(page, 'Word grid').click();
    await press(page, 'Delete');
    await node(page, 'Rows').click();
    expect(await stored()).toHaveLength(3);
    await press(page, 'Delete');
    await said(page, 'Removal saved');
    expect((await stored()).slice(1)).toEqual(['NP Die Suppe = NP The soup']);
  });

  test.each([
    [1, /api\/pairs\/1$/],
    [20, /offset=20/],
  ])('A just after J does not approve pair %i, which is leaving', async (pair, awaited) => {
    const { page, editedPairs } = await show(variantsOf(SOUP, 21), `?pair=${pair}`);
    const release = await hold(page, awaited);
    await press(page, 'j', 'a');
    release();
    await arrive(page, pair + 1);
    expect(await editedPairs()).toEqual([]);
  });

  test('they work on a Cyrillic keyboard, and a held key does not edit', async () => {
    const { page } = await show([SOUP]);
    const send = (init: object) => page.locator('h1').dispatchEvent('keydown', init);
    await send({ key: 'ф', code: 'KeyA' });
    await said(page, 'Approval saved');
    await send({ key: 'u', code: 'KeyU', repeat: true });
    expect(await page.locator('.history output').textContent()).toBe('Approval saved');
    await link(page, 'VP: ist heiß', 'VP: is hot');
    await said(page, 'Link saved');
    await page.getByRole('button', { name: 'Undo' }).focus();
    for (let repeats = 0; repeats < 3; repeats++) await page.keyboard.down('Enter');
    await said(page, 'took back the link');
    await texts(page, '.pair > header .badge').toEqual(['approved']);
  });
});

describe('a save that fails', () => {
  test('is seen on the next pair and on another page, and is gone once it succeeds', async () => {
    const { page } = await show([SOUP, DOG]);
    const fail = await hold(page, /edits$/, 'abort');
    await press(page, 'a', 'j');
    await arrive(page, 2);
    await page.getByRole('link', { name: 'Corrections' }).click();
    fail();
    await texts(page, '[role=alert]').toEqual([
      expect.stringMatching(/^Not saved.*twinbank serve.*approval of pair 1/),
    ]);
    await page.unrouteAll();
    await page.getByRole('alert').getByRole('link').click();
    await arrive(page, 1);
    await press(page, 'a');
    await said(page, 'Approval saved');
    await texts(page, '[role=alert]').toEqual([]);
  });

  test('is seen if it is an ill-formed link, and the user has moved on', async () => {
    const { page } = await show([SOUP, DOG]);
    const release = await hold(page, /edits$/);
    await link(page, 'DET: Die', 'NOUN: soup');
    await press(page, 'j');
    await arrive(page, 2);
    release();
    await texts(page, '[role=alert]').toEqual([expect.stringMatching(/^Not saved.*ill-formed.*DET Die ↔ NOUN soup/)]);
  });

  test('keeps the trees and the selection when the server has gone', async () => {
    const { page, stop } = await show([SOUP]);
    await stop();
    await link(page, 'VP: ist heiß', 'VP: is hot');
    await page.getByText(/^Not saved.*twinbank serve/).waitFor();
    await texts(page, '.edit-bar .link-name').toEqual(['VP ist heiß↔VP is hot']);
  });

  test('is seen far down the list of corrections', async () => {
    const { page, call } = await show([SOUP], '', NARROW);
    for (const at of [2, 4, 5, 6, 1, 3]) await call('POST', 'pairs/0/edits', { action: 'add', source: at, target: at });
    await call('POST', 'pairs/0/edits', { action: 'approve' });
    await page.getByRole('link', { name: 'Corrections' }).click();
    await node(page, 'Undo').last().click();
    const alert = await page.getByRole('alert').filter({ hasText: 'Undo the approval first' }).boundingBox();
    expect([alert?.y, await page.evaluate(() => scrollY > 300)]).toEqual([0, true]);
  });
});

describe("the user's place", () => {
  test('Review goes on after an approval, and Ctrl+Z takes back that approval and returns to it', async () => {
    const { page, call, editedPairs } = await show([SOUP, DOG], REVIEW);
    await call('POST', 'pairs/0/edits', { action: 'add', source: 4, target: 4 });
    await arrive(page, 2);
    await page.getByRole('button', { name: 'Approve' }).dblclick();
    await arrive(page, 1);
    await said(page, 'Approval of pair 2 saved');
    await press(page, 'Control+z');
    await arrive(page, 2);
    await said(page, 'took back the approval of pair 2');
    expect(await editedPairs()).toEqual([1]);
  });

  test.each([
    ['leaves the list', '?sourceLabel=NOUN&pair=8'],
    ['moves down the list', `${REVIEW}&pair=8&spans=1-2.1-2`],
  ])('J goes to the ninth hit after a fix by which the eighth %s', async (_, address) => {
    const { page } = await show(variantsOf(SOUP, 12), address);
    await press(page, 't', 'Enter', 'Delete');
    await said(page, 'Removal saved');
    await press(page, 'j');
    await arrive(page, 9);
    await press(page, 'u');
    await arrive(page, 8);
    await texts(page, '.node.lit .word').toEqual(['Suppe8', 'soup']);
  });

  test('an approval on page 2 goes to the next pair, and at the end to the one before', async () => {
    const { page } = await show(variantsOf(SOUP, 23), `${REVIEW}&offset=20&pair=22`);
    for (const next of [23, 21, 20]) {
      await press(page, 'a');
      await said(page, 'Approval of');
      await arrive(page, next);
    }
  });

  test('at 800 px, Next starts at the top, and the list is found again where it was left', async () => {
    const { page } = await show(variantsOf(SOUP, 45), '', NARROW);
    await page.getByRole('link', { name: 'Next' }).click();
    await texts(page, '.hits [aria-current=true] .facts > :first-child').toEqual(['21']);
    await expect.poll(() => page.evaluate(() => scrollY)).toBe(0);
    await page.getByRole('link', { name: 'Suppe38' }).click();
    await arrive(page, 38);
    await page.getByText('All pairs').click();
    await expect.poll(() => isInView(page, '.hits [aria-current=true]')).toBe(true);
  });

  test('a match low in a long pair is in view, and the next pair starts at its top', async () => {
    const early = { ...LONG, source: LONG.source.replace('Brot', 'Salz') };
    const { page } = await show([LONG, early], '?source=Salz', { viewport: { width: 1200, height: 600 } });
    await expect.poll(() => isInView(page, '.covered')).toBe(true);
    expect(await isInView(page, 'h1')).toBe(false);
    await press(page, 'j');
    await arrive(page, 2);
    await expect.poll(() => isInView(page, 'h1')).toBe(true);
  });
});

/** Whether the element's middle is on the screen, with nothing over it. */
function isInView(page: Page, selector: string) {
  return page.locator(selector).evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
}
