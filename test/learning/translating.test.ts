// What a translator does with learnt pairs, near matches, contexts and inflected terms. The sentences are model-written.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { fillDocument, loadModel, type TranslationModel, Translator, train, withRuntime } from '../../src/index.js';
import { KITCHEN, scratch } from '../support/files.js';

const CATALOGUE = String.raw`msgid ""
msgstr "Language: de\nContent-Type: text/plain; charset=UTF-8\n"

msgctxt "verb"
msgid "Open"
msgstr "Öffnen"

msgctxt "state"
msgid "Open"
msgstr "Geöffnet"

msgid "_Print Recipe"
msgstr "Rezept _drucken"

msgid "Stir well\nand serve at once."
msgstr "Gut umrühren und sofort\nservieren."
`;

const folder = mkdtempSync(join(tmpdir(), 'twinbank-test-'));
let model: TranslationModel;
beforeAll(async () => {
  writeFileSync(join(folder, 'de.po'), CATALOGUE);
  const request = { inputs: [KITCHEN, join(folder, 'de.po')], from: 'en', to: 'de', out: join(folder, 'model') };
  await withRuntime({ threads: 1 }, (runtime) => train(request, runtime));
  model = await loadModel(request.out);
}, 200_000);
afterAll(() => rmSync(folder, { recursive: true }));

function taught(...pairs: string[]) {
  const translator = new Translator(model);
  for (const pair of pairs) translator.learn({ source: pair.split(' = ')[0], target: pair.split(' = ')[1] });
  return Object.assign((text: string, options = {}) => translator.translate(text, options).translation, { translator });
}

test('exact matches come back as they were written, by their context', () => {
  const translate = taught();
  expect(['verb', 'state'].map((context) => translate('Open', { context }))).toEqual(['Öffnen', 'Geöffnet']);
  expect(translate('Open', { context: 'other' })).toBe('Geöffnet');
  expect(translate('Stir well\nand serve at once.')).toBe('Gut umrühren und sofort\nservieren.');
  translate.translator.learn({ source: 'Open', target: 'Offen', context: 'state' });
  expect(['verb', 'state'].map((context) => translate('Open', { context }))).toEqual(['Öffnen', 'Offen']);
});

test('a match that differs in its key, capitals or codes is fitted to the source', () => {
  const translate = taught('Weigh %s now = Jetzt %s abwiegen');
  expect(translate.translator.translate('Print recipe')).toMatchObject({
    translation: 'Rezept drucken',
    match: { source: '_Print Recipe', target: 'Rezept _drucken', similarity: 100 },
  });
  expect(translate('_Weigh {what} Now')).toBe('Jetzt {what} ab_wiegen');
});

test('a translation that was learnt with a line break is one line for one line', () => {
  expect(taught('Stir it = Bitte\r\numrühren')('Stir it')).toBe('Bitte umrühren');
});

test('the newest translation wins, and forgetting it brings back the one before', () => {
  const source = 'The soup is hot.';
  const translate = taught(`${source} = Die Brühe ist heiß.`, `${source} = Der Eintopf ist heiß.`);
  expect(translate(source)).toBe('Der Eintopf ist heiß.');
  expect(translate('Where is the soup?')).toContain('Eintopf');
  expect(translate.translator.forget({ source, target: 'Der Eintopf ist heiß.' })).toBe(true);
  expect(translate(source)).toBe('Die Brühe ist heiß.');
  translate.translator.forget({ source, target: 'Die Brühe ist heiß.' });
  for (const line of [source, 'Where is the soup?']) expect(translate(line)).toBe(taught()(line));
});

test('a new word carries over to other sentences, in its newest wording', () => {
  const first = 'The whisk is on the table. = Der Schneebesen ist auf dem Tisch.';
  const result = taught(first).translator.translate('My father has bought a whisk.');
  expect(result.translation).toContain('Schneebesen');
  expect(result.phrases.some(({ kind }) => kind === 'learnt')).toBe(true);
  expect(taught(first, 'Where is the whisk? = Wo ist der Quirl?')('My father has bought a whisk.')).toContain('Quirl');
});

test('a near match is shown, and only what differs is translated', () => {
  const translate = taught(
    'Kindly stow the milk inside the pantry = Verstauen Sie die Milch freundlicherweise in der Speisekammer',
  );
  expect(translate.translator.translate('Kindly stow the butter inside the pantry')).toMatchObject({
    translation: 'Verstauen Sie die Butter freundlicherweise in der Speisekammer',
    match: { source: 'Kindly stow the milk inside the pantry', similarity: 85 },
  });
  expect(translate.translator.translate('Zebras gallop').match).toBeUndefined();
});

test.each([
  ['Bake the cake for 20 minutes. = Den Kuchen 20 Minuten backen.', 'Bake the cake for 35 minutes.', /^\D*35\D*$/],
  ['The soup is not ready yet. = Die Suppe ist noch nicht fertig.', 'The soup is ready yet.', /^(?!.*nicht)/],
  ['The soup is ready today. = Die Suppe ist heute fertig.', 'The soup is not ready today.', /nicht|kein/],
  ['We cook with Marisa today. = Heute kochen wir mit Marisa.', 'We cook with Tobias today.', /^(?!.*Marisa).*Tobias/],
  ['Pour %1$s over the %2$s = Über %2$s bitte %1$s gießen', 'Pour %1$s over the hot %2$s', /^(?=.*%1\$s)(?=.*%2\$s)/],
  ['Pour the %s over the rice = Gieß %s über den Reis', 'Pour the milk over the rice', /^[^%]*$/],
])('after %s, the facts of "%s" are its own', (pair, line, pattern) => {
  expect(taught(pair)(line)).toMatch(pattern);
});

test('a term matches its inflected forms, in the form that the corpus shows', () => {
  const withTerm = (source: string, target: string, line: string) => {
    const { phrases, targetTokens } = new Translator(model, { glossary: [{ source, target }] }).translate(line);
    return phrases.filter(({ kind }) => kind === 'glossary').map(({ target: { start } }) => targetTokens[start]);
  };
  expect(withTerm('spud', 'Kartoffel', 'We need the spuds.')).toEqual(['Kartoffeln']);
  expect(withTerm('spud', 'Kartoffel', 'We need a spud.')).toEqual(['Kartoffel']);
  expect(withTerm('berry', 'Beere', 'We need berries.')).toEqual(['Beere']);
  expect(withTerm('save', 'sichern', 'We saved it and are saving it.')).toHaveLength(2);
  expect(withTerm('stop', 'stoppen', 'We stopped.')).toHaveLength(1);
  expect(withTerm('hat', 'Hut', 'We hated it.')).toEqual([]);
  expect(withTerm('new', 'frisch', 'We need the news.')).toEqual([]);
  expect(withTerm('car', 'Wagen', 'We need a card.')).toEqual([]);
});

test('fuzzy entries are drafted afresh only when that is asked for, and stay fuzzy', async () => {
  const path = scratch({ 'de.po': `${CATALOGUE}\n#, fuzzy\nmsgid "Salt"\nmsgstr ""\n"Pfef"\n"fer"\n` });
  const fill = async (refillFuzzy: boolean) => {
    const options = { languages: model.languages, refillFuzzy };
    return Buffer.from(
      (await fillDocument(path('de.po'), options, async (texts) => texts.map(() => 'Salz'))).bytes,
    ).toString();
  };
  expect(await fill(false)).toContain('"Pfef"');
  expect(await fill(true)).toBe(`${CATALOGUE}\n#, fuzzy\nmsgid "Salt"\nmsgstr "Salz"\n`);
});

test('a learnt pair leaves the sentences that share only function words with it as they were', () => {
  const [before, after] = [taught(), taught('The zorblax is in the quux. = Der Zorblax ist in dem Quux.')].map(
    ({ translator }) => translator,
  );
  const sentence = 'We put the fresh bread and the cold butter on a big plate.';
  expect(after.translate(sentence)).toEqual(before.translate(sentence));
  expect(after.translate('We put the zorblax and the cold butter on a big plate.').translation).toContain('Zorblax');
});
