import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pairTokens } from '../../src/corpus/corpus.js';
import { loadTreebank } from '../../src/store/treebank-folder.js';
import { scoreRawText } from '../../src/syntax/parser/evaluate-raw.js';
import { tokenize } from '../../src/text/tokenizer.js';
import { twinbank } from '../support/cli.js';
import { scratch } from '../support/files.js';
import { conllu } from './support.js';

/** The dictionary has neither name, and so cuts each into its characters. */
const NOUNS = { 阿魯咪: 'Arumi', 波塔奇: 'Botaki', 廚師: 'cooks', 學生: 'pupils', 醫生: 'doctors' };
const VERBS = { 喜歡: 'liked', 看見: 'saw', 認識: 'knew' };
const CLAUSES = Object.keys(NOUNS).flatMap((subject) =>
  Object.keys(VERBS).flatMap((verb) => Object.keys(NOUNS).map((object) => [subject, verb, object])),
);
const english = (words) => `${words.map((word) => NOUNS[word] ?? VERBS[word]).join(' ')}.`;
const lines = (write) => CLAUSES.map((clause) => `${write(clause)}\n`).join('');

function withParser(trees: string) {
  const path = scratch({ trees, 'corpus.zh': lines((words) => `${words.join('')}。`), 'corpus.en': lines(english) });
  const run = (command: string, input = '') => {
    const { status, stdout, stderr } = twinbank([...command.split(' '), '--threads', '1'], { cwd: path(), input });
    expect(status, stderr).toBe(0);
    return stdout;
  };
  run('parser train trees --lang zh --epochs 8 --width 16 --out zh.twb');
  return { path, run };
}

test("a parser's word boundaries serve wherever it is used", async () => {
  const { path, run } = withParser(
    conllu(...CLAUSES.map(([s, v, o]) => `${s}/NOUN/2/nsubj ${v}/VERB/0/root ${o}/NOUN/2/obj 。/PUNCT/2/punct`)),
  );
  const [text, words] = ['阿魯咪看見波塔奇。', ['阿魯咪', '看見', '波塔奇', '。']];
  expect(run('tokenize --lang zh', text).trim().split(' ')).not.toEqual(words);
  expect(JSON.parse(run('parse --lang zh --model zh.twb --json', text)).tokens).toEqual(words);
  expect(JSON.parse(run('parser evaluate trees --model zh.twb --json'))).toMatchObject({
    uas: 100,
    raw: { wordF1: 100, uas: 100 },
  });

  run('treebank corpus --from en --to zh --target-parser zh.twb --out bank');
  expect(pairTokens((await loadTreebank(path('bank'))).corpus, 6).target).toEqual(words);

  run('train corpus --from zh --to en --source-parser zh.twb --recipe paper --out model');
  expect(JSON.parse(run('translate model --json', '波塔奇看見阿魯咪')).sourceTokens).toEqual([
    '波塔奇',
    '看見',
    '阿魯咪',
  ]);

  run('train --treebank bank --from zh --to en --recipe paper --out turned');
  expect(run('translate turned', text)).toBe(readFileSync(path('corpus.en'), 'utf8').split(/(?<=\n)/)[6]);
});

test('word boundaries are learnt from brackets too', () => {
  const { run } = withParser(lines(([s, v, o]) => `(S (N ${s}) (VP (V ${v}) (N ${o})) (PU 。))`));
  expect(run('parser evaluate trees --model zh.twb')).toMatch(/^Raw text: word F1 +100\.00$/m);
});

test('on raw text, a word counts only if it and its head were cut rightly', () => {
  const word = (form, head) => ({ form, tag: 'X', head, relation: 'dep' });
  const gold = {
    text: 'a b c-d e',
    wordEnds: [1, 3, 5, 6, 7, 9],
    words: [1, -1, 4, 4, 1, 4].map((head) => word('', head)),
  };
  const parser = { dependencies: () => [[word('a', 1), word('b', -1), word('c-d', 1), word('e', 2)]] };
  // Four words were found and six wanted. Three were cut rightly, and two of those have the right head.
  const scores = scoreRawText(parser, (text) => tokenize(text, 'en'), [gold]);
  for (const [name, value] of Object.entries({ wordF1: 60, tags: 60, uas: 40, las: 40 })) {
    expect(scores[name]).toBeCloseTo(value);
  }
});
