import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { seenSentences } from '../../src/corpus/seen-sentences.js';
import { loadExperiment } from '../../src/experiment/experiment-folder.js';
import { reportHtml } from '../../src/experiment/report.js';
import { type ExperimentRequest, runExperiment } from '../../src/experiment/run-experiment.js';
import { openRuntime } from '../../src/runtime/runtime.js';
import { twinbank } from '../support/cli.js';
import { scratch } from '../support/files.js';
import { textOf } from '../support/text.js';

const ANIMALS = ['Hund dog', 'Fuchs fox', 'Bär bear', 'Wolf wolf', 'Luchs lynx'].map((pair) => pair.split(' '));
const VERBS = ['sieht sees', 'jagt chases', 'hört hears'].map((pair) => pair.split(' '));

/** 75 different pairs that translate word for word. */
const PAIRS = ANIMALS.flatMap((subject) =>
  VERBS.flatMap((verb) =>
    ANIMALS.map((object) => [
      `der ${subject[0]} ${verb[0]} einen ${object[0]}`,
      `the ${subject[1]} ${verb[1]} a ${object[1]}`,
    ]),
  ),
);

const lines = (texts: string[]) => texts.map((text) => `${text}\n`).join('');
const tree = (sentence: string) => {
  const [article, subject, verb, other, object] = sentence.split(' ');
  return `(S (NP (DET ${article}) (NOUN ${subject})) (VERB ${verb}) (NP (DET ${other}) (NOUN ${object})))`;
};

function corpusFolder() {
  return scratch({
    'train.txt': lines(PAIRS.map((pair) => pair.join(' ||| '))),
    'test.txt':
      'DER Hund jagt einen Fuchs ||| the dog hunts a fox\neinen Bär sieht der Igel ||| the hedgehog sees a bear\n',
    'few.txt': lines(PAIRS.slice(0, 5).map((pair) => pair.join(' ||| '))),
    'de.trees': lines(PAIRS.map(([source]) => tree(source))),
    'en.trees': lines(PAIRS.map(([, target]) => tree(target))),
    links: lines(PAIRS.map(() => '0-0 1-1 2-2 3-3 4-4')),
  });
}

function run(path: ReturnType<typeof scratch>, more: Partial<ExperimentRequest> = {}) {
  const given = { sourceTrees: path('de.trees'), targetTrees: path('en.trees'), wordLinks: path('links') };
  const request = { inputs: [path('train.txt')], from: 'de', to: 'en', tokenized: true, out: path('out') };
  return runExperiment({ ...request, ...given, ...more }, openRuntime({ threads: 1 }));
}

test("splits off a test set, keeps the user's trees and links in step, and runs both directions", async () => {
  const path = corpusFolder();
  const results = await run(path, { bothDirections: true });
  expect(results).toMatchObject({ trainingPairs: 68, testPairs: 7, seenInTraining: { source: [], target: [] } });
  expect(results.directions.map(({ name, systems }) => [name, systems['wc-pc'].bleu, systems.all.bleu])).toEqual([
    ['de-en', 100, 100],
    ['en-de', 100, 100],
  ]);
  expect(results.pairs.wc).toMatchObject({ tokens: 5 * 68, types: 10 });
  expect(results.pairs.pc.tokens).toBe(10 * 68);
  expect(JSON.parse(readFileSync(path('out/results.json'), 'utf8'))).toEqual(results);

  const { texts } = await loadExperiment(path('out'));
  const heldOut = texts[1].origin.map((origin) => PAIRS[Number(origin.replace('train.txt, line ', '')) - 1]);
  expect(texts[1].source).toEqual(heldOut.map(([, english]) => english));
  expect(readFileSync(path('out/en-de/wt-pt.txt'), 'utf8')).toBe(lines([...texts[1]['wt-pt']]));
});

test('the report holds corpus text as text, and fetches nothing', async () => {
  const path = corpusFolder();
  const results = await run(path, { test: path('test.txt') });
  expect(results.seenInTraining).toEqual({ source: ['test.txt, line 1'], target: [] });
  // The ten commonest phrases that only the word links give are a verb and an article, or a noun and a verb.
  expect(results.pairs.pc.functionWordShare).toBeGreaterThan(0.2);
  expect(results.pairs.pc.functionWordShare).toBeLessThanOrEqual(0.5);
  const commonestOnlyHere = [{ source: ['<script>'], target: ['<b>'], count: 1 }];
  const html = reportHtml({ ...results, pairs: { ...results.pairs, pt: { ...results.pairs.pt, commonestOnlyHere } } });
  expect(html).toContain('&lt;script&gt;');
  expect(html).not.toMatch(/<script|\b(src|href)=|NaN/);
  expect(html.match(/<svg/g)).toHaveLength(3);
});

test('a treebank serves with no corpus, less the pairs that are split off', async () => {
  const numbered = (sentence: string, id = 0) => tree(sentence).replace(/\(\w+/g, (open) => `${open}-${++id}`);
  const linked = (sentence: string) => `${numbered(sentence)}\n`;
  const path = scratch({ bank: PAIRS.map((pair) => `${pair.map(linked).join('')}1 1\n\n`).join('') });
  const request = { inputs: [], treebank: path('bank'), from: 'de', to: 'en', out: path('out') };
  const results = await runExperiment(request, openRuntime({ threads: 1 }));
  expect(results).toMatchObject({ trainingPairs: 68, testPairs: 7, seenInTraining: { source: [], target: [] } });
  expect(results.pairs.pt.tokens).toBe(68);
  const [{ origin, reference }] = (await loadExperiment(path('out'))).texts;
  expect(reference).toEqual(origin.map((place) => PAIRS[(Number(place.replace('bank, line ', '')) - 1) / 4][1]));
});

test('warns when the systems are tuned on the test set, and of unusable tuning pairs', () => {
  const cwd = corpusFolder();
  writeFileSync(cwd('dev.txt'), 'einen Bär sieht der Igel ||| the hedgehog sees a bear\nallein ||| \n');
  const args = 'experiment few.txt --test test.txt --dev dev.txt --from aa --to bb --threads 1 --out out --quiet';
  const { stderr } = twinbank(args.split(' '), { cwd: cwd() });
  expect(stderr).toMatch(/For tuning: Kept 1 of 2.*1 of the aa test sentences also occur in the --dev corpus/s);
});

test('a corpus too small to split is refused, and leaves no folder', async () => {
  const path = corpusFolder();
  const plain = { sourceTrees: undefined, targetTrees: undefined, wordLinks: undefined };
  await expect(run(path, { inputs: [path('few.txt')], ...plain })).rejects.toThrow(/too few.*--test/);
  expect(existsSync(path('out'))).toBe(false);
});

test('only whole sentences count as seen in training', () => {
  const training = textOf('the fox runs', 'A bear');
  expect(seenSentences(textOf('the fox', '', 'a BEAR', 'the fox runs off', 'the fox runs'), training)).toEqual([2, 4]);
});

test('the command prints the tables, and warns of test sentences seen in training', () => {
  const args = 'experiment train.txt --test test.txt --from aa --to bb --tokenized --threads 1 --out out --quiet';
  const { status, stdout, stderr } = twinbank(args.split(' '), { cwd: corpusFolder()() });
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /aa → bb \(Tables 2 to 5\).*WC,PC.*Table 6.*Table 7.*Figure 2.*Figure 3.*pairs leaves BLEU as it is/s,
  );
  expect(stderr).toMatch(/^warning: 1 of the aa test sentences .* test\.txt, line 1\n$/);
});

test('a pair whose target copies its source is not split off to test on', async () => {
  const copies = PAIRS.map(([source]) => `${source} dort ||| ${source.toUpperCase()}  dort`);
  const path = scratch({ 'train.txt': lines([...PAIRS.slice(0, 25).map((pair) => pair.join(' ||| ')), ...copies]) });
  const request = { inputs: [path('train.txt')], from: 'src', to: 'tgt', out: path('out') };
  expect(await runExperiment(request, openRuntime({ threads: 1 }))).toMatchObject({ trainingPairs: 90, testPairs: 10 });
  const { texts } = await loadExperiment(path('out'));
  expect(texts[0].source.filter((line) => line.endsWith('dort'))).toEqual([]);
});
