import { describe, expect, test } from 'vitest';
import { readBitext } from '../support/bitext.js';
import { twinbank } from '../support/cli.js';
import { scratch } from '../support/files.js';

describe('TMX', () => {
  const tuv = (language, text) => `<tuv xml:lang="${language}"><seg>${text}</seg></tuv>`;
  const tmx = (body) => `<tmx version="1.4"><header srclang="en"/><body>\n<tu tuid="u7">${body}</tu></body></tmx>`;
  const withSource = (text) => tmx(tuv('en', text) + tuv('de', 'c d'));

  test.each([
    ['a&#x1F;b', 'a b'],
    ['a&#0;b&#011;', 'a b'],
    ['a\x0bb', 'a b'],
    ['a&#xFFFF;b', 'a b'],
    ['a&#xD83D;b', 'a b'],
    ['a&#xD83D;&#xDE00;b', 'a😀b'],
    ['a&amp;#x1F;<![CDATA[&#x1F;]]>', 'a&#x1F;&#x1F;'],
  ])('%j is read as %j', async (written, text) => {
    expect((await readBitext('a.tmx', withSource(written))).pairs[0].source).toBe(text);
  });

  test('check names a unit with a character that XML forbids, and keeps it in cleaning', () => {
    const cwd = scratch({ 'a.tmx': withSource('a&#x1F;b') })();
    const { stdout } = twinbank(['check', 'a.tmx', '--clean', 'b.tmx'], { cwd });
    expect(stdout).toMatch(/^a.tmx:2: repaired: U\+001F, .* \(id u7\)\n.*: 1 repaired\.\nWrote 1 /);
  });

  test('one variant is never both sides', async () => {
    await expect(readBitext('a.tmx', tmx(tuv('pt', 'Sim')), { from: 'pt-BR', to: 'pt-PT' })).rejects.toThrow(
      /1 without both/,
    );
  });
});

describe('TBX', () => {
  const term = (text, status = '') => `<termSec><term>${text}</term>${status}</termSec>`;
  const section = (language, terms) => `<langSec xml:lang="${language}">${terms}</langSec>`;
  const tbx = (sections) =>
    `<tbx type="TBX-Basic"><text><body><conceptEntry>${section('en', term('cat'))}${sections}</conceptEntry></body></text></tbx>`;
  const chosen = async (terms) => (await readBitext('a.tbx', tbx(section('de', terms)))).texts;

  test.each([
    ['DCT', (value) => `<min:administrativeStatus>${value}Term-admn-sts</min:administrativeStatus>`],
    [
      'DCA',
      (value) => `<termNoteGrp><termNote type="administrativeStatus">${value}Term-admn-sts</termNote></termNoteGrp>`,
    ],
    ['an attribute', (value) => `<tbx:normativeAuthorization value="${value}Term"/>`],
    ['a description', (value) => `<descripGrp><descrip type="Status">${value}</descrip></descripGrp>`],
    ['a flag', (value) => `<termNote type="${value}">true</termNote>`],
  ])("a term's status is read from %s", async (_, status) => {
    const unwanted = term('Büsi', status('deprecated')) + term('Mieze', status('admitted'));
    expect(await chosen(unwanted + term('Kater') + term('Katze', status('preferred')))).toEqual(['cat = Katze']);
    expect(await chosen(unwanted + term('Kater'))).toEqual(['cat = Kater']);
    expect(await chosen(unwanted)).toEqual(['cat = Mieze']);
  });

  test('a remark is no status, and an empty term no translation', async () => {
    const remark = '<termNote type="usageNote">obsolete in the north</termNote>';
    expect(await chosen(term('') + term('Katze', remark))).toEqual(['cat = Katze']);
  });

  test('two regions of the target language are not mixed', async () => {
    const file = tbx(section('de-CH', term('Büsi')) + section('de-DE', term('Katze')));
    await expect(readBitext('a.tbx', file)).rejects.toThrow(/"de" could mean de-ch or de-de/);
  });
});
