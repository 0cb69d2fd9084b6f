// Sentence alignment: time and memory on long documents, and strict F1 against true groups.
import { join } from 'node:path';
import { openCorpus } from '../../dist/inputs/open-corpus.js';
import { counted, readLines } from '../inputs.js';
import { atLeast, atMost } from '../report.js';

const LONG_DOCUMENT = 30_000;
const MADE_PAIRS = 400;

const keyOf = (source, target) => `[${source.join(', ')}]:[${target.join(', ')}]`;
const isPaired = (key) => !key.includes('[]');

/** As Vecalign counts it: precision over all groups, and recall over the true groups with two sides. */
function strictF1(documents) {
  const count = (groups) => documents.flatMap(groups).length;
  const right = ({ found, gold }) => found.filter((key) => gold.has(key));
  const precision = count(right) / count(({ found }) => found);
  const recall = count((pair) => right(pair).filter(isPaired)) / count(({ gold }) => [...gold].filter(isPaired));
  return (200 * precision * recall) / (precision + recall);
}

async function align({ stopwatch }, paths, [from, to]) {
  const args = ['align-sentences', ...paths, '--from', from, '--to', to, '--split', 'lines', '--json'];
  const ours = await stopwatch.command(args, 1, { reported: (_, log) => ({ log }) });
  const documents = JSON.parse(ours.output).documents.map((document) => ({
    ...document,
    found: document.groups.map(({ indices }) => keyOf(indices.source, indices.target)),
  }));
  return { ours, documents };
}

/** Documents from groups of [source sentences, target sentences], and the F1 with which they are aligned. */
async function alignMade(bench, groups, languages) {
  const sides = [[], []];
  const number = (sentences, side) => sentences.map((sentence) => sides[side].push(sentence) - 1);
  const gold = new Set(groups.map((group) => keyOf(...group.map(number))));
  const paths = sides.map((lines, side) => bench.inputs.write(`document.${languages[side]}`, lines));
  const { ours, documents } = await align(bench, paths, languages);
  return { ours, note: `strict F1 ${strictF1([{ ...documents[0], gold }]).toFixed(1)}` };
}

/** Of every 25 pairs, two on each side are joined and one on each side is lost. So is a tenth of the target, in a run. */
function disturbed(pairs) {
  const groups = [];
  for (let at = 0; at < pairs.length - 1; at++) {
    const [[source, target], [nextSource, nextTarget]] = [pairs[at], pairs[at + 1]];
    const place = at % 25;
    if (place === 8 || Math.floor((10 * at) / pairs.length) === 3) groups.push([[source], []]);
    else if (place === 20) groups.push([[], [target]]);
    else if (place === 2) groups.push([[`${source} ${nextSource}`], [target, nextTarget]]);
    else if (place === 14) groups.push([[source, nextSource], [`${target} ${nextTarget}`]]);
    else groups.push([[source], [target]]);
    if (groups.at(-1).flat().length === 3) at++;
  }
  return groups;
}

async function* otherLanguages(bench) {
  const { data } = bench.inputs;
  const corpora = [
    ...['ja', 'ru', 'tr'].map((to) => ({ inputs: [join(data, 'catalogues', to, 'dev.po')], from: 'en', to })),
    ...['bzd', 'cni', 'hch', 'shp'].map((to) => ({ inputs: [join(data, 'low-resource', to, 'dev')], from: 'es', to })),
  ];
  for (const request of corpora) {
    const pairs = [];
    for await (const batch of (await openCorpus(request)).pairs())
      pairs.push(...batch.map(({ source, target }) => [source, target]));
    const sentences = pairs.filter(([source, target]) => source.length > 25 && target.trim()).slice(0, MADE_PAIRS);
    const job = `Align sentences, ${request.from}-${request.to}, made from ${counted(sentences.length, 'pairs')}`;
    yield { job, ...(await alignMade(bench, disturbed(sentences), [request.from, request.to])) };
  }
}

async function* yearbook(bench) {
  for (const set of ['dev', 'test']) {
    const folder = join(bench.inputs.data, 'sentence-alignment', set);
    const { ours, documents } = await align(bench, [folder, folder], ['de', 'fr']);
    const f1 = strictF1(
      documents.map(({ name, found }) => ({ found, gold: new Set(readLines(join(folder, `${name}.gold`))) })),
    );
    const goal = set === 'test' ? () => atLeast(f1, '', 90, 94) : undefined;
    yield { job: `Align sentences, Text+Berg \`${set}\``, ours, goal, note: `strict F1 ${f1.toFixed(1)}` };
  }
}

export async function* longDocuments(bench) {
  const { inputs } = bench;
  const [german, english] = ['de', 'en'].map((language) =>
    ['large', 'dev', 'test'].flatMap((set) => readLines(inputs.europarl(`${set}.${language}`))),
  );
  const limits =
    ({ seconds, megabytes }) =>
    () =>
      `${atMost(seconds, ' s', 60)}; ${atMost(megabytes, ' MB', 1024)}`;
  const size = counted(LONG_DOCUMENT, 'sentences');
  const spare = german.length - LONG_DOCUMENT;
  const lacks = (start, at) => at >= start && at < start + spare;
  const groups = german.map((source, at) => [lacks(20_000, at) ? [] : [source], lacks(5_000, at) ? [] : [english[at]]]);
  const related = await alignMade(bench, groups, ['de', 'en']);
  yield {
    job: `Align sentences, ${size}, each side lacking a run of ${counted(spare, 'others')}`,
    ...related,
    goal: limits(related.ours),
  };

  const sides = [german.slice(0, LONG_DOCUMENT), english.slice(0, LONG_DOCUMENT).reverse()];
  const { ours, documents } = await align(
    bench,
    sides.map((lines, side) => inputs.write(`unrelated.${side}`, lines)),
    ['de', 'en'],
  );
  const confident = documents[0].groups.filter(
    ({ source, target, confidence }) => source && target && confidence > 0.9,
  );
  const warned = /do not seem to translate/.test(ours.log);
  yield {
    job: `Align sentences, ${size} against their translations in reverse order`,
    ours,
    goal: limits(ours),
    note: `${warned ? 'warned' : '**no warning**'}; ${confident.length} pairs with a confidence above 0.9`,
    failed: !warned,
  };
}

export async function* sentences(bench) {
  yield* yearbook(bench);
  yield* otherLanguages(bench);
}
