// Single stages, through the command and the library. Both sides read and write the same kinds of file.
import { join } from 'node:path';
import {
  corpusFlags,
  counted,
  FRENCH_ENGLISH,
  GERMAN_ENGLISH,
  linesOf,
  readLines,
  sizeOf,
  wordsOf,
} from '../inputs.js';
import { eflomal } from '../peers/eflomal.js';
import { lmplz, mosesPhrases } from '../peers/moses.js';
import { SPACY, spacy, storedTrees, subTreeAligner } from '../peers/trees.js';
import { faster, stored } from '../report.js';

const SCORED_SENTENCES = 10_000;
const METRICS = ['bleu', 'chrf', 'ter'];
const STORED_SPACY_WORDS_A_SECOND = 23_000;

async function* linkWords(bench, stem, suffix, languages, storedSeconds, gold) {
  const { inputs, stopwatch, threads } = bench;
  const [source, target] = [languages.from, languages.to].map((language) => readLines(`${stem}.${language}${suffix}`));
  const args = ['align-words', stem, ...corpusFlags(languages)];
  const ours = await stopwatch.command(args, threads);
  const peer = bench.eflomal ? await eflomal(bench, source, target) : stored('eflomal', storedSeconds);
  const errorRate = async (...links) => {
    const { output } = await stopwatch.command([...args, ...links, '--evaluate', gold, '--json'], 1, { repeat: 1 });
    return `${JSON.parse(output).aer.toFixed(1)}%`;
  };
  const rates = [];
  if (gold) {
    rates.push(await errorRate('--word-links', inputs.write('links', linesOf(ours.output))));
    const directions = ['--forward', peer.forward, '--reverse', peer.reverse];
    if (!peer.stored) rates.push(await errorRate(...directions, '--heuristic', 'grow-diag-final-and'));
  }
  const job = `Word links, ${counted(source.length, 'pairs')}`;
  yield { job, ours, peer, goal: faster(3, 6), note: gold && `alignment error rate ${rates.join(' against ')}` };
  const request = { inputs: [stem], ...languages };
  yield { job: `${job}, library`, ours: await stopwatch.library('wordLinks', request, threads), peer };
}

export async function* wordLinks(bench) {
  yield* linkWords(bench, bench.inputs.reference('train'), '', GERMAN_ENGLISH, 9.1);
  if (!bench.large) return;
  const folder = join(bench.inputs.data, 'word-alignment', 'fr-en');
  yield* linkWords(bench, join(folder, 'corpus'), '.gz', FRENCH_ENGLISH, 59, join(folder, 'gold.links'));
}

export async function* parse(bench) {
  const { inputs, stopwatch } = bench;
  for (const language of ['de', 'en']) {
    const text = inputs.europarl(`train.${language}`);
    const words = readLines(text).flatMap(wordsOf).length;
    const whole = bench.python && (await spacy(bench, language));
    const peer = whole ? { ...whole, ...whole.loaded } : stored(SPACY, words / STORED_SPACY_WORDS_A_SECOND, 300);
    const ours = await stopwatch.library('parse', { language, text }, 1);
    const job = `Parse ${counted(words, 'words')} (${language}), 1 thread`;
    const note = `${counted(words / ours.seconds, 'against')} ${counted(words / peer.seconds, 'words a second')}`;
    yield { job: `${job}, loading left out, library`, ours, peer, goal: faster(2, 4), note };
    const args = ['parse', text, '--lang', language, '--tokenized', '--format', 'conllu', '--out', 'parsed.conllu'];
    yield { job: `${job}, whole process`, ours: await stopwatch.command(args, 1), peer: whole };
  }
}

export async function* treeLinks(bench) {
  const { inputs, stopwatch, threads } = bench;
  const [trees, lexicon] = [storedTrees(inputs), inputs.reference('lex')];
  const args = ['align-trees', trees, ...corpusFlags(GERMAN_ENGLISH), '--out', 'linked'];
  const paper = [...args, '--recipe', 'paper', '--lexicon', lexicon];
  const peer = await subTreeAligner(bench);
  const job = `Tree links, ${sizeOf(inputs.reference('train.de'), 'pairs')}`;
  const note = 'the peer has only one thread';
  yield { job: `${job}, \`paper\``, ours: await stopwatch.command(paper, threads), peer, goal: faster(15, 40), note };
  yield { job: `${job}, \`paper\`, 1 thread`, ours: await stopwatch.command(paper, 1), peer, goal: faster(15, 40) };
  const request = { inputs: [trees], ...GERMAN_ENGLISH, recipe: 'paper', lexicon };
  yield { job: `${job}, \`paper\`, 1 thread, library`, ours: await stopwatch.library('treeLinks', request, 1), peer };
  const ours = await stopwatch.command(args, threads);
  yield { job: `${job}, \`best\``, ours, peer, note: 'twinbank also links the words; the peer is given a lexicon' };
}

export async function* phrases(bench) {
  const { inputs, stopwatch, threads } = bench;
  const [corpus, links] = [inputs.reference('train'), inputs.reference('aligned.grow-diag-final-and')];
  const args = ['phrases', corpus, ...corpusFlags(GERMAN_ENGLISH), '--word-links', links];
  const ours = await stopwatch.command(
    [...args, '--out', 'phrases.gz', '--reordering-table', 'reordering.gz'],
    threads,
  );
  const peer = await mosesPhrases(bench);
  const job = `Extract and score phrases, ${sizeOf(links, 'pairs')}`;
  yield { job, ours, peer, goal: faster(5, 10), note: 'both write gzipped phrase and reordering tables' };
  const request = { corpus: { inputs: [corpus], ...GERMAN_ENGLISH }, wordLinks: [links] };
  yield { job: `${job}, library`, ours: await stopwatch.library('phrases', request, threads), peer };
}

export async function* languageModel(bench) {
  const { inputs, stopwatch, threads } = bench;
  const sizes = [{ text: inputs.reference('train.en'), memory: '1G', storedPeer: stored('lmplz', 0.4, 214) }];
  if (bench.large) {
    const storedPeer = stored('lmplz', 17.8, 2330);
    sizes.push({ text: inputs.hansards('en'), memory: '4G', storedPeer, goal: faster(1, 2) });
  }
  for (const { text, memory, storedPeer, goal } of sizes) {
    const ours = await stopwatch.command(['lm', 'train', text, '--tokenized', '--out', 'lm.arpa'], threads);
    const peer = bench.moses ? await lmplz(bench, text, memory) : storedPeer;
    const job = `5-gram model, ${sizeOf(text, 'sentences')}`;
    yield { job, ours, peer, goal, note: 'both write ARPA' };
    const request = { files: [text], language: 'en', tokenized: true };
    yield { job: `${job}, library`, ours: await stopwatch.library('languageModel', request, threads), peer };
  }
}

export async function* score({ inputs, stopwatch, threads, sacrebleu }) {
  const small = { hypotheses: inputs.reference('test.1best'), reference: inputs.reference('test.en') };
  const sizes = [
    { ...small, storedPeer: stored('sacreBLEU', 1.4) },
    { ...(await inputs.unseen(SCORED_SENTENCES)), goal: faster(2, 5) },
  ];
  const listed = (scores) => scores.map((score) => score.toFixed(2)).join(', ');
  for (const { hypotheses, reference, storedPeer, goal } of sizes) {
    const args = ['score', hypotheses, '--ref', reference, '--metrics', METRICS.join(), '--json'];
    const ours = await stopwatch.command(args, threads);
    const peerArgs = [reference, '-i', hypotheses, '-m', ...METRICS, '--score-only', '--width', 6, '--force'];
    const peer = sacrebleu ? { name: 'sacreBLEU', ...(await stopwatch.run(sacrebleu, peerArgs)) } : storedPeer;
    const scores = [METRICS.map((metric) => JSON.parse(ours.output)[metric])];
    if (sacrebleu) scores.push(peer.output.match(/[\d.]+/g).map(Number));
    const job = `BLEU, chrF and TER, ${sizeOf(reference, 'sentences')}`;
    yield { job, ours, peer, goal, note: scores.map(listed).join(' against ') };
    const library = await stopwatch.library('score', { hypotheses, reference, metrics: METRICS }, threads);
    yield { job: `${job}, library`, ours: library, peer };
  }
}
