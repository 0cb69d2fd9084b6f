import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.js';
import { decodeText } from '../../src/corpus/corpus.js';
import { rareWordShare } from '../../src/corpus/rare-words.js';
import { train } from '../../src/jobs/train.js';
import { withRuntime } from '../../src/runtime/runtime.js';
import { loadModel } from '../../src/store/model-folder.js';
import { adaptRecipe } from '../../src/train/rare-word-recipe.js';
import { RECIPES } from '../../src/train/recipes.js';
import { unifySpelling } from '../../src/train/unify-spelling.js';
import { Lookalikes } from '../../src/translate/lookalikes.js';
import { Translator } from '../../src/translate/translator.js';
import { EXPECTED_COUNTS, findPartner, trainPieceLexicon } from '../../src/word-align/piece-lexicon.js';
import { textOf } from '../support/text.js';

// An invented language. Each word is a prefix, a root and a suffix, and only the root is translated.
const syllablesOf = (consonants) => [...consonants].flatMap((first) => [...'aio'].map((vowel) => first + vowel));
const random = new Random(1);
const pick = (list) => list[random.below(list.length)];
const wordsOf = (count, syllables) => [
  ...new Set(Array.from({ length: count }, () => pick(syllables) + pick(syllables) + pick(syllables))),
];
const roots = wordsOf(150, syllablesOf('kwmptsr')).slice(0, 120);
const meanings = wordsOf(150, syllablesOf('bdfglv'));
const affixes = ['', '', '', 'na', 'ye', 'ne', 'yu'];

const pairs = Array.from({ length: 1000 }, () => {
  const chosen = Array.from({ length: 3 }, () => random.below(roots.length));
  return [
    chosen.map((root) => pick(affixes) + roots[root] + pick(affixes)).join(' '),
    chosen.map((root) => meanings[root]).join(' '),
  ];
});
const oldSpelling = (text) => text.replaceAll('k', 'qu').replaceAll('w', 'hu');
const withOldSpelling = (isOld) => pairs.map(([long, short], at) => [isOld(at) ? oldSpelling(long) : long, short]);
const corpusOf = (list) => ({
  source: textOf(...list.map(([source]) => source)),
  target: textOf(...list.map(([, target]) => target)),
});
const loadedOf = (list) => ({ corpus: corpusOf(list), languages: { source: 'qaa', target: 'qab' } });

describe('two spellings in one corpus', () => {
  /** With the long words as the target. */
  function unify(list, dev?) {
    const notes = [];
    const swapped = (some) => some.map(([long, short]) => [short, long]);
    const reporter = { note: (note) => notes.push(note) };
    const recipe = { unifiesSpelling: true };
    const { corpus } = unifySpelling(loadedOf(swapped(list)), dev && corpusOf(swapped(dev)), recipe, { reporter });
    return { lines: Array.from(decodeText(corpus.target), (tokens) => tokens.join(' ')), notes };
  }
  const standard = pairs.map(([long]) => long);

  test.each([
    ['follow each other', (at) => at < 350],
    ['are shuffled', (at) => at % 3 === 0],
  ])('become the commoner one when the texts %s', (_, isOld) => {
    const { lines, notes } = unify(withOldSpelling(isOld));
    expect(lines).toEqual(standard);
    expect(notes).toEqual([expect.stringContaining('"qu" as "k"')]);
  });

  test('become that of the pairs to tune on', () => {
    const mixed = withOldSpelling((at) => at < 350);
    expect(unify(mixed, mixed.slice(0, 50)).lines).toEqual(standard.map(oldSpelling));
  });

  test('leave names alone, and keep capitals', () => {
    const word = roots.find((root) => root.startsWith('k'));
    const named = [`Qu${oldSpelling(word.slice(1))} Quito`, 'bada Quito'];
    expect(unify([named, ...withOldSpelling((at) => at < 350)]).lines[0]).toBe(`K${word.slice(1)} Quito`);
  });

  test('are not seen in one spelling, nor in an ending that only some texts have', () => {
    const inflected = pairs.map(([long, short], at) => [at < 300 && at % 10 === 0 ? `${long}x` : long, short]);
    for (const list of [pairs, inflected])
      expect(unify(list)).toEqual({ lines: list.map(([long]) => long), notes: [] });
  });
});

describe('the recipe', () => {
  const adapt = (list, recipe = RECIPES.best) => adaptRecipe(recipe, loadedOf(list), false);

  test('counts words, not marks or numbers, as rare', () => {
    expect(rareWordShare(textOf('a a b , 12'))).toBe(1 / (3 + 1));
  });

  test('looks for lookalikes only when the source has the rare words', () => {
    const [from, into] = [adapt(pairs), adapt(pairs.map(([long, short]) => [short, long]))];
    expect([from.usesLookalikes, into.usesLookalikes]).toEqual([true, false]);
    expect(into.features).toContain('word-pieces');
  });

  test.each([
    ['words that repeat', pairs.map(([, short]) => [short, short])],
    ['a tiny corpus', pairs.slice(0, 200)],
    ['software messages', pairs.map((pair, at) => pair.map((text) => (at % 4 === 0 ? `${text} %s` : text)))],
  ])('stays as it is for %s', (_, list) => {
    expect(adapt(list)).toBe(RECIPES.best);
  });
});

test('the lexicon pairs the pieces that occur together', () => {
  const model = trainPieceLexicon(
    corpusOf(
      Array(20)
        .fill([
          ['a b', 'x y'],
          ['a c', 'x z'],
          ['b c', 'z y'],
        ])
        .flat(),
    ),
  );
  for (const side of ['source', 'target']) {
    const expected = (source, target) => EXPECTED_COUNTS[model.costs[side][findPartner(model, source, target)]] ?? 0;
    for (const unit of [0, 1, 2]) {
      expect(expected(unit, unit)).toBeGreaterThan(0.7);
      expect(expected(unit, (unit + 1) % 3)).toBeLessThan(0.1);
    }
  }
});

test('a known word is wholly like itself, and no lookalike is more', () => {
  const words = fc.uniqueArray(fc.stringMatching(/^[abk]{1,8}$/), { minLength: 1 });
  const property = fc.property(words, (known) => {
    const found = new Lookalikes(known).find(known[0], 0);
    expect(found[0].likeness).toBeCloseTo(1);
    expect(found.find(({ index }) => index === 0).likeness).toBeCloseTo(1);
  });
  fc.assert(property, { seed: 1 });
});

describe('a stored model of a language with long words', () => {
  let translator: Translator;
  const translate = (text) => translator.translate(text).translation;
  beforeAll(async () => {
    const lines = withOldSpelling((at) => at < 350).map((pair) => `${pair.join('\t')}\n`);
    const folder = mkdtempSync(join(tmpdir(), 'twinbank-test-'));
    const path = (name) => join(folder, name);
    writeFileSync(path('corpus.tsv'), lines.join(''));
    const recipe = { ...RECIPES.best, usesTreebank: false, features: [], wordClasses: [] };
    const request = { inputs: [path('corpus.tsv')], from: 'qaa', to: 'qab', recipe, out: path('model') };
    await withRuntime({ threads: 1 }, (runtime) => train(request, runtime));
    translator = new Translator(await loadModel(path('model')));
    return () => rmSync(folder, { recursive: true });
  }, 60_000);

  test('translates words with a prefix and a suffix that it never saw', () => {
    const right = roots.filter((root, at) => translate(`che${root}ju`) === meanings[at]);
    expect(right.length).toBeGreaterThan(0.85 * roots.length);
  });

  test('knows a word in either spelling', () => {
    const [long, short] = pairs
      .find(([text]) => /k.* .*w.* /.test(text))
      .map((text) => text.split(' ').slice(0, 2).join(' '));
    const { translation, phrases } = translator.translate(oldSpelling(long));
    expect([translation, phrases.some(({ unknown }) => unknown)]).toEqual([short, false]);
  });

  test('copies names, numbers and codes', () => {
    expect(translate(`${roots[0]} Kamirato 1234 {count}`).split(' ').sort()).toEqual(
      [meanings[0], 'Kamirato', '1234', '{count}'].sort(),
    );
  });

  test('takes up a correction with a word that it never saw', () => {
    translator.learn({ source: `${roots[1]} ${roots[2]} ${roots[3]}`, target: `${meanings[1]} zuzuzu ${meanings[3]}` });
    expect(translate(`${roots[4]} ${roots[2]}`)).toBe(`${meanings[4]} zuzuzu`);
  });
});
