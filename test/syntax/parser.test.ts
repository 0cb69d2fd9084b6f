import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { collect, inlineExecutor } from '../../src/core/executor.js';
import { readConllu } from '../../src/formats/trees/conllu.js';
import { formatPenn, readPenn } from '../../src/formats/trees/penn.js';
import { evaluateParser, trainParser } from '../../src/jobs/train-parser.js';
import { loadParser } from '../../src/store/parser-model.js';
import { parseText } from '../../src/syntax/parse-text.js';
import { scoreBrackets } from '../../src/syntax/parser/evaluate.js';
import { makeExamples } from '../../src/syntax/parser/examples.js';
import { Parser } from '../../src/syntax/parser/parser.js';
import { piecesOf } from '../../src/syntax/parser/pieces.js';
import { preOrder, unpackNodes } from '../../src/syntax/trees.js';
import { tokenizerFor } from '../../src/text/tokenizer.js';
import { twinbank } from '../support/cli.js';
import { scratch } from '../support/files.js';
import { RESERVED, textOf } from '../support/text.js';
import { conllu, expectTreeOver } from './support.js';

const NOUNS = ['cook', 'baker', 'guest', 'child', 'waiter'];
const CLAUSES = NOUNS.flatMap((subject) =>
  NOUNS.flatMap((object) => ['sees', 'calls'].map((verb) => [subject, verb, object])),
);
const dependencies = ([subject, verb, object], at) =>
  at % 3
    ? `the/DET/2/det ${subject}/NOUN/3/nsubj ${verb}/VERB/0/root a/DET/5/det ${object}/NOUN/3/obj`
    : `${subject}/NOUN/2/nsubj ${verb}/VERB/0/root ${object}/NOUN/2/obj`;
const brackets = ([subject, verb, object], at) =>
  `(TOP (S (NP ${at % 3 ? '(D the)' : ''} (N ${subject})) (VP (V ${verb}) (NP (NOM (N ${object}))))))\n`;
const split = (sentences) => [sentences.filter((_, at) => at % 7), sentences.filter((_, at) => at % 7 === 0)];
const SMALL = { epochs: 10, width: 16, dropout: 0.1, threads: 1 };

describe('training', () => {
  test('learns dependencies from one file with only tags and another with only heads', async () => {
    const [train, held] = split(CLAUSES.map(dependencies));
    const path = scratch({
      tags: conllu(...train.map((sentence) => sentence.replace(/\d\/\w+/g, '_/_'))),
      heads: conllu(...train.map((sentence) => sentence.replace(/[A-Z]+/g, '_'))),
      held: conllu(...held),
    });
    const model = await trainParser([path('tags'), path('heads')], SMALL);
    expect(await evaluateParser(model, path('held'))).toMatchObject({ tags: 100, uas: 100, las: 100 });
  });

  test('learns phrases with their unary chains', async () => {
    const [train, held] = split(CLAUSES.map(brackets));
    const path = scratch({ train: train.join(''), held: held.join('') });
    const model = await trainParser([path('train')], SMALL);
    expect(await evaluateParser(model, path('held'))).toMatchObject({ tags: 100, f1: 100 });
    const tokens = 'the cook sees baker . '.repeat(70).trim().split(' ');
    expectTreeOver(new Parser(model).trees([tokens]).next().value, tokens.length);
  });

  test('refuses treebanks with nothing to parse', async () => {
    const path = scratch({ tags: conllu('salt/NOUN/_/_') });
    await expect(trainParser([path('tags')], SMALL)).rejects.toThrow(/no sentence .* with a head or phrase/);
  });

  test('rejoins contractions in a treebank that marks none, but not across phrases', async () => {
    const path = scratch({
      marked: conllu('1-2=im in/ADP/3/case dem/DET/3/det Topf/NOUN/0/root'),
      bare: conllu('In/_/3/_ dem/_/3/_ Ofen/_/0/_ in/_/5/_ dem/_/6/_ backt/_/3/_'),
    });
    const treebanks = [await collect(readConllu(path('marked'))), await collect(readConllu(path('bare')))];
    expect(makeExamples(treebanks, tokenizerFor('de'))[1].map(({ tokens }) => tokens.join(' '))).toEqual([
      'In dem Ofen in dem backt',
      'Im Ofen in dem backt',
    ]);
  });
});

test('bracket scores count labelled and unlabelled matches below the root', async () => {
  const path = scratch({ trees: '(S (A (N a) (N b)) (B (N c) (N d))) (S (C (N a) (V b)) (B (N c) (B (N d))))' });
  const [gold, found] = await collect(readPenn(path('trees')));
  expect(scoreBrackets([found.tree], [gold])).toMatchObject({
    tags: 75,
    precision: 100 / 3,
    recall: 50,
    f1: 40,
    unlabelledF1: 80,
  });
});

test.each([
  ['It boils . Stir it ! Serve', [3, 6, 7]],
  ['Ask Dr . Weber am 1 . Mai', [8]],
  [`${'a '.repeat(100)}; ${'a '.repeat(30)}, ${'a '.repeat(200)}a`, [101, 251, 333]],
])('a line is cut at sentence ends, and at pauses when overlong (%#)', (line, ends) => {
  expect(piecesOf(line.split(' ')).map(({ end }) => end)).toEqual(ends);
});

describe('the shipped parsers', () => {
  const phrasesOf = async (language, line) => {
    const [tree] = unpackNodes(await parseText(await loadParser(language), textOf(line), inlineExecutor), 0);
    return preOrder(tree).map(({ label, start, end }) => `${label} ${line.split(' ').slice(start, end).join(' ')}`);
  };

  test.each([
    ['en', 'The old cook put the bread in the oven .', ['NP The old cook', 'PP in the oven', 'VERB put']],
    ['en', "We read the Council ' s report .", ["NP the Council ' s report"]],
    ['de-AT', 'Der alte Koch geht heute zum Markt .', ['NP Der alte Koch', 'PP zum Markt', 'ADP zum']],
    ['es', 'La cocinera saca el pan del horno .', ['NP La cocinera', 'PP del horno', 'ADP del']],
  ])('find the phrases of %s: %s', async (language, line, phrases) => {
    expect(await phrasesOf(language, line)).toEqual(expect.arrayContaining(phrases));
  });

  test('give one tree for a line at the token limit, and refuse a longer one', async () => {
    const model = await loadParser('en');
    const line = 'stir the soup , '.repeat(2500);
    expectTreeOver(unpackNodes(await parseText(model, textOf(line), inlineExecutor), 0)[0], 10_000);
    await expect(parseText(model, textOf('a', `${line} now`), inlineExecutor)).rejects.toThrow(
      /line 2: .* limit is 10000/,
    );
  });

  test('parse a sentence alike alone and among others', async () => {
    const parser = new Parser(await loadParser('de'));
    const sentences = readFileSync('examples/kitchen/test.de', 'utf8')
      .split('\n')
      .map((line) => tokenizerFor('de')(line));
    const format = (tree, at) => formatPenn({ tokens: sentences[at], tree });
    expect(Array.from(parser.trees(sentences), format)).toEqual(
      sentences.map((tokens) => parser.trees([tokens]).next().value).map(format),
    );
  });
});

describe('the commands', () => {
  test('parse answers every line, with the given tokens as leaves, on any number of threads', async () => {
    const input = `${RESERVED.join(' ')}\n\nIt boils . Stir it .\n${'Add salt .\n'.repeat(600)}`;
    const [one, two] = ['1', '2'].map(
      (threads) => twinbank(['parse', '--lang', 'en', '--tokenized', '--threads', threads], { input }).stdout,
    );
    expect(two).toBe(one);
    expect(one.split('\n').map(Boolean)).toEqual(input.split('\n').map(Boolean));
    const read = await collect(readPenn(scratch({ trees: one })('trees')));
    expect(read.map(({ tokens }) => tokens.join(' '))).toEqual(input.split('\n').filter(Boolean));
  });

  test('parser train gives the same bytes again, and parse uses the model', () => {
    const path = scratch({ train: conllu(...CLAUSES.map(dependencies)) });
    const train = (out) =>
      twinbank([
        'parser',
        'train',
        path('train'),
        '--epochs',
        '8',
        '--width',
        '12',
        '--dev',
        path('train'),
        '--json',
        '--out',
        path(out),
      ]);
    expect(JSON.parse(train('a.twb').stdout).uas).toBe(100);
    train('b.twb');
    expect(readFileSync(path('b.twb')).equals(readFileSync(path('a.twb')))).toBe(true);
    const { stdout } = twinbank(['parse', '--lang', 'xx', '--model', path('a.twb'), '--format', 'conllu'], {
      input: 'cook sees baker',
    });
    expect(stdout).toBe(
      `# sent_id = 1\n# text = cook sees baker\n${conllu(dependencies(['cook', 'sees', 'baker'], 0))}`,
    );
  });

  test('a language without a parser gets a remedy', () => {
    expect(twinbank(['parse', '--lang', 'sw'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('parser train'),
    });
  });
});
