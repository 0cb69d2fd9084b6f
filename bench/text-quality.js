// Measures recasing and the corpus checks on Europarl: node bench/text-quality.js DATA
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Random } from '../dist/core/random.js';
import { row, sliceRows } from '../dist/core/rows.js';
import { decodeText, mapSides, mapWords } from '../dist/corpus/corpus.js';
import { checkCorpus, loadCorpus, Truecaser, trainTruecaser, withRuntime } from '../dist/index.js';
import { alignWords } from '../dist/word-align/align-words.js';

const RUN_LENGTHS = [5, 10, 30];
/** Each block of pairs gets one slipped run and one wrong target. */
const BLOCK = 150;

const stem = (language, part) => join(process.argv[2], 'europarl', `en-${language}`, part);
const linesOf = (path) => readFileSync(path, 'utf8').trimEnd().split('\n');
const percent = (part, whole) => `${((100 * part) / whole).toFixed(1)}%`;

/** Learns from `train`, and recases the lower-cased references of `test`. */
async function measureRecasing(language, from, to, runtime) {
  const inputs = ['train', 'test'].map((part) => stem(language, part));
  const { corpus } = await loadCorpus({ inputs, from, to, tokenized: language === 'de' }, runtime);
  const { links } = await alignWords(
    mapSides(corpus, (text) => mapWords(text, (word) => word.toLowerCase())),
    {},
    runtime.executor,
  );
  const end = linesOf(`${inputs[0]}.en`).length;
  const train = mapSides(corpus, (text) =>
    mapWords({ ...text, sentences: sliceRows(text.sentences, { start: 0, end }) }, (word) => word),
  );
  const truecaser = new Truecaser(trainTruecaser(train.target, { text: train.source, links }));
  const { source, target } = mapSides(corpus, (text) => [...decodeText(text)]);
  const errorRate = (sourceOf) => {
    const isWrong = target.slice(end).flatMap((tokens, at) => {
      const lowered = tokens.map((token) => token.toLowerCase());
      return truecaser.recase(lowered, sourceOf(end + at)).map((token, place) => token !== tokens[place]);
    });
    return percent(isWrong.filter(Boolean).length, isWrong.length);
  };
  const linked = errorRate((pair) => ({ tokens: source[pair], links: row(links, pair) }));
  console.log(`${from}-${to}: wrong case on ${errorRate(() => undefined)} of tokens alone, ${linked} with the source`);
}

async function measureChecks(language, folder, runtime) {
  const [source, target] = [language, 'en'].map((side) => `${stem(language, 'large')}.${side}`);
  const check = async (file) => (await checkCorpus({ inputs: [{ source, target: file }] }, {}, runtime)).problems;
  const ofKind = (problems, kind) => problems.filter((problem) => problem.kind === kind);
  const lines = linesOf(target);
  const untouched = await check(target);
  console.log(
    `${language}-en untouched: ${percent(ofKind(untouched, 'mismatched').length, lines.length)} mismatched, ${ofKind(untouched, 'slipped').length} slipped runs`,
  );

  const random = new Random(2);
  const damaged = [...lines];
  const blocks = Array.from({ length: Math.floor(lines.length / BLOCK) }, (_, block) => {
    const [start, length] = [block * BLOCK + random.below(50), RUN_LENGTHS[block % RUN_LENGTHS.length]];
    damaged.splice(start, length, ...lines.slice(start + 1, start + length), lines[start]);
    damaged[start + 70] = lines[random.below(lines.length)];
    return { first: start + 1, last: start + length, length, wrongLine: start + 71 };
  });
  writeFileSync(join(folder, 'damaged.en'), `${damaged.join('\n')}\n`);
  const problems = await check(join(folder, 'damaged.en'));
  const slips = ofKind(problems, 'slipped');
  const overlaps = (slip, block) => slip.line <= block.last && slip.lastLine >= block.first;
  const flagged = new Set(ofKind(problems, 'mismatched').map((problem) => problem.line));
  console.log(
    `  wrong targets found: ${percent(blocks.filter((block) => flagged.has(block.wrongLine)).length, blocks.length)}`,
  );
  for (const length of RUN_LENGTHS) {
    const runs = blocks.filter((block) => block.length === length);
    console.log(
      `  runs of ${length} found: ${runs.filter((run) => slips.some((slip) => overlaps(slip, run))).length} of ${runs.length}`,
    );
  }
  console.log(`  false runs: ${slips.filter((slip) => !blocks.some((block) => overlaps(slip, block))).length}`);
}

const folder = mkdtempSync(join(tmpdir(), 'twinbank-bench-'));
try {
  await withRuntime({}, async (runtime) => {
    for (const language of ['de', 'es']) {
      await measureRecasing(language, 'en', language, runtime);
      await measureRecasing(language, language, 'en', runtime);
      await measureChecks(language, folder, runtime);
    }
  });
} finally {
  rmSync(folder, { recursive: true });
}
