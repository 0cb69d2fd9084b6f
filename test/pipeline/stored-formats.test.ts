// The fixtures were made from the example's first 24 pairs, as in scripts/build-fixtures.js, by the release of their format.
// They stand for what users have stored: never rebuild them.
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import {
  linkedPairs,
  linkWords,
  loadAligner,
  loadExperiment,
  loadLanguageModel,
  loadModel,
  loadParser,
  loadTreebank,
  Parser,
  pharaohLines,
  SentenceScorer,
  Translator,
  withRuntime,
} from '../../src/index.js';

describe.each(['format-1', 'format-2'])('what was stored in %s', (version) => {
  const stored = (name: string) => fileURLToPath(new URL(`../fixtures/${version}/${name}`, import.meta.url));

  test('translates, with its glossary, its memory and its treebank', async () => {
    const translator = new Translator(await loadModel(stored('model')));
    expect(translator.translate('Die Suppe ist im Ofen.').translation).toBe('The broth is in the oven.');
    expect(translator.translate('Wo ist das große Messer?').phrases).toMatchObject([{ kind: 'memory' }]);
    expect([...linkedPairs(await loadTreebank(stored('model')))]).toHaveLength(24);
  });

  test('is a whole treebank, with its corrections', async () => {
    const treebank = await loadTreebank(stored('treebank'));
    const [{ tokens, nodes, links }] = linkedPairs(treebank);
    expect([tokens.target.join(' '), nodes.source[1].label]).toEqual(['The soup is hot .', 'NP']);
    expect(links.map(({ source, confidence }) => [source, confidence])).toEqual(
      [0, 2, 3, 4, 5, 6, 7].map((node) => [node, 1]),
    );
    expect(treebank.treeLinks.confidence).toHaveLength(292);
  });

  test('is a whole experiment', async () => {
    const { results, texts } = await loadExperiment(stored('experiment'));
    expect([results.trainingPairs, texts[0].all.length]).toEqual([22, 2]);
  });

  test('parses, links words and scores sentences', async () => {
    const [tree] = new Parser(await loadParser(stored('parser.twb'))).trees([['Die', 'Suppe', 'ist', 'heiß', '.']]);
    expect(tree?.children.map(({ label }) => label)).toEqual(['NP', 'VP', 'PUNCT']);
    const [treebank, aligner] = [await loadTreebank(stored('treebank')), await loadAligner(stored('aligner.twb'))];
    const { links } = await withRuntime({ threads: 1 }, (runtime) => linkWords(treebank, { aligner }, runtime));
    expect([...pharaohLines(links)][0]).toBe('0-0 1-1 2-2 3-3 4-4\n');
    const scorer = new SentenceScorer(await loadLanguageModel(stored('lm.twb')));
    expect(scorer.score(['The', 'soup', 'is', 'hot', '.']).log10Probability).toBeCloseTo(-2.119, 3);
  });
});

test('a format 2 model with word pieces translates', async () => {
  const model = await loadModel(fileURLToPath(new URL('../fixtures/format-2/model-with-pieces', import.meta.url)));
  expect(model.decoder.features.map(({ type }) => type)).toContain('word-pieces');
  expect(new Translator(model).translate('Die Suppe ist im Ofen.').translation).toMatch(/^The soup is in .* oven\.$/);
});
