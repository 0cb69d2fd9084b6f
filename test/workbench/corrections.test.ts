import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.js';
import { silentReporter } from '../../src/core/reporter.js';
import { mapSides } from '../../src/corpus/corpus.js';
import { correctionLine, parseCorrections } from '../../src/formats/corrections.js';
import { CorrectionsFile } from '../../src/store/corrections-file.js';
import { loadTreebank } from '../../src/store/treebank-folder.js';
import { applyCorrections } from '../../src/treebank/corrections/apply.js';
import type { Edit } from '../../src/treebank/corrections/correction.js';
import { addressOf } from '../../src/treebank/corrections/node-address.js';
import { PairEditor } from '../../src/treebank/corrections/pair-editor.js';
import { twinbank } from '../support/cli.js';
import { scratch } from '../support/files.js';
import { awkwardToken } from '../support/text.js';
import { anyPair, DOG, linkTexts, type PairSketch, SOUP, saveTreebank, treebankOf } from './treebanks.js';

let editCount = 0;
/** An edit made on `pair`, from changes such as `+4-4` and `-1-1`. */
function editOf(pair: PairSketch, ...changes: string[]): Edit {
  const treebank = treebankOf([pair]);
  const { tokens, nodes } = new PairEditor(treebank, 0);
  return {
    id: `edit ${editCount++}`,
    time: '2027-01-02T09:00:00.000Z',
    languages: treebank.languages,
    tokens,
    changes: changes.map((change) => {
      const [source, target] = change.slice(1).split('-').map(Number);
      const addresses = mapSides({ source, target }, (number, side) => addressOf(nodes[side], number));
      return { action: change[0] === '+' ? 'add' : 'remove', ...addresses };
    }),
  };
}

const VP = 'VP ist heiß = VP is hot';
const unlinked = { ...SOUP, links: '' };

describe('applying corrections', () => {
  test('adds and removes links in every copy of a pair, and leaves the others', () => {
    const before = treebankOf([SOUP, DOG, SOUP]);
    const { treebank } = applyCorrections(before, [editOf(SOUP, '+4-4', '-0-0', '-3-3')]);
    for (const pair of [0, 2]) expect(linkTexts(treebank, pair)).toEqual(['NP Die Suppe = NP The soup', VP]);
    expect(linkTexts(treebank, 1)).toEqual(linkTexts(before, 1));
    expect([...treebank.treeLinks.confidence]).toEqual([0.8, 1, 0.7, 0.3, 0.5, 0.8, 1].map(Math.fround));
  });

  test('an undone edit leaves no trace', () => {
    const edit = editOf(SOUP, '-1-1');
    const before = treebankOf([SOUP]);
    expect(applyCorrections(before, [edit, { undoes: edit.id, time: '' }]).treebank).toEqual(before);
  });

  test('an edit survives the loss of an access key', () => {
    const keyed = { ...unlinked, source: SOUP.source.replace('Suppe', 'S_uppe') };
    const { treebank } = applyCorrections(treebankOf([unlinked]), [editOf(keyed, '+4-4')]);
    expect(linkTexts(treebank, 0)).toEqual([VP]);
  });

  test.each<[string, PairSketch, string]>([
    ['new node numbers', { ...unlinked, source: '[S DET/Die NOUN/Suppe [VP AUX/ist ADJ/heiß]]' }, VP],
    ['new labels', { ...unlinked, source: SOUP.source.replace('VP', 'X') }, 'X ist heiß = VP is hot'],
    ['a new unary chain', { ...unlinked, source: '[S N/Die N/Suppe [VP [X V/ist A/heiß]]]' }, VP],
    ['new tokens', { ...unlinked, source: '[S N/Die N/Sup N/pe [VP V/ist A/heiß]]' }, VP],
  ])('an edit survives %s', (_, rebuilt, link) => {
    expect(linkTexts(applyCorrections(treebankOf([DOG, rebuilt]), [editOf(SOUP, '+4-4')]).treebank, 1)).toEqual([link]);
  });

  test('an edit serves the opposite direction', () => {
    const turned = treebankOf([{ source: DOG.target, target: DOG.source }], { source: 'en-GB', target: 'de' });
    const { treebank } = applyCorrections(turned, [editOf(DOG, '+2-4')]);
    expect(linkTexts(treebank, 0)).toEqual(['PP to the dog = NP dem Hund']);
  });

  test("a person's link displaces automatic ones that conflict with it, but not another person's", () => {
    const { treebank } = applyCorrections(treebankOf([SOUP]), [editOf(SOUP, '+3-3'), editOf(SOUP, '+1-4')]);
    expect(linkTexts(treebank, 0).slice(1)).toEqual(['NP Die Suppe = VP is hot', 'NOUN Suppe = NOUN soup']);
  });

  test('an approved pair gains no automatic links from a rebuild', () => {
    const { treebank, edited } = applyCorrections(treebankOf([SOUP]), [{ ...editOf(SOUP, '+4-4'), approves: true }]);
    expect([linkTexts(treebank, 0), edited.get(0)?.status]).toEqual([[VP], 'approved']);
  });

  test.each([
    ['-4-4', 'edited'],
    ['+5-5', 'edited'],
    ['+4-4', 'approved'],
    ['-5-5', 'approved'],
  ])('after %s, a pair that was approved with 4-4 is %s', (change, status) => {
    const log = [{ ...editOf(SOUP, '+4-4'), approves: true }, editOf(SOUP, change)];
    expect(applyCorrections(treebankOf([SOUP]), log).edited.get(0)?.status).toBe(status);
  });

  test('edits whose node or sentence is gone are reported and change nothing', () => {
    const flat = treebankOf([{ ...SOUP, source: '[S DET/Die NOUN/Suppe AUX/ist ADJ/heiß]', links: '0-0' }]);
    const anagram = { ...SOUP, source: SOUP.source.replace('Die', 'Dei') };
    const edits = [{ ...editOf(SOUP, '+4-4'), approves: true }, editOf(anagram, '-0-0')];
    const { treebank, outcomes } = applyCorrections(flat, edits);
    expect(treebank).toEqual(flat);
    expect(outcomes).toMatchObject([
      { pairs: [0], unfit: edits[0].changes },
      { pairs: [], unfit: edits[1].changes },
    ]);
  });

  test('removing any link by its address removes exactly that link', () => {
    const check = fc.property(anyPair, (pair) => {
      const before = treebankOf([DOG, pair, SOUP]);
      const [first, ...others] = new PairEditor(before, 1).links;
      fc.pre(first !== undefined);
      const { treebank } = applyCorrections(before, [editOf(pair, `-${first.source}-${first.target}`)]);
      expect(new PairEditor(treebank, 1).links).toEqual(others);
      expect(linkTexts(treebank, 2)).toEqual(linkTexts(before, 2));
    });
    fc.assert(check);
  });
});

describe('corrections.jsonl', () => {
  test('a line of version 1 is read, also as an editor saves it', async () => {
    const path = scratch();
    await saveTreebank(path(), treebankOf([unlinked]));
    const node = '{"start":2,"end":4,"label":"VP","level":0}';
    const line =
      '{"version":1,"id":"a","time":"2027-01-02T09:00:00.000Z","languages":{"source":"de","target":"en"},' +
      '"tokens":{"source":["Die","Suppe","ist","heiß"],"target":["The","soup","is","hot"]},' +
      `"changes":[{"action":"add","source":${node},"target":${node}}]}`;
    writeFileSync(path('corrections.jsonl'), `\ufeff${line}\r\n\r\n`);
    expect(linkTexts(await loadTreebank(path()), 0)).toEqual([VP]);
  });

  test('a rebuild keeps it, and loading says how many edits no longer fit', async () => {
    const path = scratch();
    await saveTreebank(path(), treebankOf([SOUP, DOG]));
    for (const edit of [editOf(SOUP, '+4-4'), editOf(DOG, '-1-1')]) await new CorrectionsFile(path()).append(edit);
    await saveTreebank(path(), treebankOf([unlinked]));
    const warnings: string[] = [];
    const treebank = await loadTreebank(path(), { ...silentReporter, warn: (message) => warnings.push(message) });
    expect(linkTexts(treebank, 0)).toEqual([VP]);
    expect(warnings).toEqual([expect.stringContaining('no longer fit their sentences: 1')]);
  });

  test('exports and training use it', async () => {
    const path = scratch();
    await saveTreebank(path('bank'), treebankOf([unlinked]));
    await new CorrectionsFile(path('bank')).append(editOf(SOUP, '+4-4'));
    const run = (...args: string[]) => expect(twinbank([...args, '--threads', '1'], { cwd: path() }).status).toBe(0);
    run('train', '--treebank', 'bank', '--recipe', 'paper', '--out', 'model');
    for (const folder of ['bank', 'model']) {
      run('export', folder, '--format', 'json', '--out', `${folder}-json`);
      const [name] = readdirSync(path(`${folder}-json`)).filter((file) => file !== 'twinbank.json');
      const { links } = JSON.parse(readFileSync(path(`${folder}-json/${name}`), 'utf8'));
      expect(links).toMatchObject([{ source: { text: 'ist heiß' }, target: { text: 'is hot' }, confidence: 1 }]);
    }
  });

  test('a line torn inside a character costs neither the edits before it nor those after', async () => {
    const file = new CorrectionsFile(scratch()());
    const edits = [editOf(DOG, '-1-1'), editOf(SOUP, '+4-4'), editOf(SOUP, '-0-0')];
    for (const edit of edits.slice(0, 2)) await file.append(edit);
    const bytes = readFileSync(file.path);
    writeFileSync(file.path, bytes.subarray(0, bytes.indexOf('ß') + 1));
    await file.append(edits[2]);
    expect(await file.read()).toEqual({ entries: [edits[0], edits[2]], unreadableLines: [2] });
  });

  test('a newer version is refused by name', () => {
    expect(() => parseCorrections('\n{"version":3}', 'log')).toThrow(/log, line 2: .*format 3.*Upgrade/);
  });

  test('any text round-trips', () => {
    const tokens = fc.array(fc.oneof(awkwardToken, fc.string({ unit: 'binary' })));
    const check = fc.property(tokens, tokens, (source, target) => {
      const edit = { ...editOf(SOUP, '+4-4'), tokens: { source, target } };
      expect(parseCorrections(correctionLine(edit), 'log').entries).toEqual([edit]);
    });
    fc.assert(check);
  });

  test('damaged text gives a treebank or an InputError', () => {
    const text = correctionLine(editOf(SOUP, '+4-4', '-1-1'));
    const check = fc.property(
      fc.nat(text.length),
      fc.nat(3),
      fc.constantFrom('', '9', '-', '\n', '"', 'null'),
      (at, cut, put) => {
        try {
          const { entries, unreadableLines } = parseCorrections(text.slice(0, at) + put + text.slice(at + cut), 'log');
          expect(
            applyCorrections(treebankOf([SOUP]), entries).outcomes.length + unreadableLines.length,
          ).toBeGreaterThan(0);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      },
    );
    fc.assert(check, { numRuns: 400 });
  });
});
