// One job through the public library: node bench/library.js CALL REQUEST_AS_JSON
// It reads and writes the files that the peer does, and prints JSON. A call that leaves loading out reports its own times.
import { writeFileSync } from 'node:fs';
import { encodeText, lowerCasedText, mapSides } from '../dist/corpus/corpus.js';
import { readPharaoh } from '../dist/formats/bitext/pharaoh.js';
import * as twinbank from '../dist/index.js';
import { mean, readLines, wordsOf } from './inputs.js';

async function timed(job) {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  const facts = await job();
  const { user, system } = process.cpuUsage(usage);
  return { seconds: (performance.now() - start) / 1000, cpu: (user + system) / 1e6, ...facts };
}

async function withTranslator({ model, threads }, job) {
  const translator = await twinbank.loadTranslator(model, { threads, tokenized: true });
  try {
    return await job(translator);
  } finally {
    await translator.close();
  }
}

const CALLS = {
  async train(request, runtime) {
    await twinbank.train({ ...request, out: 'model' }, runtime);
  },

  async decode({ ini, text }) {
    const decoder = new twinbank.Decoder(await twinbank.readMosesModel(ini, { tokenized: true }));
    const scoreOf = (line) => decoder.translate({ tokens: wordsOf(line) })[0].score;
    return timed(() => ({ meanScore: mean(readLines(text).map(scoreOf)) }));
  },

  translate: (request) =>
    withTranslator(request, async (translator) => {
      const translations = await translator.translateAll(readLines(request.text));
      writeFileSync('translations', translations.map(({ translation }) => `${translation}\n`).join(''));
    }),

  translateWarm: (request) =>
    withTranslator(request, async (translator) => {
      await translator.translateAll(readLines(request.warmUp));
      return timed(async () => void (await translator.translateAll(readLines(request.text))));
    }),

  async wordLinks(request, runtime) {
    const { links } = await twinbank.linkWords(await twinbank.loadCorpus(request, runtime), {}, runtime);
    writeFileSync('links', [...twinbank.pharaohLines(links)].join(''));
  },

  async parse({ language, text }, { executor }) {
    const model = await twinbank.loadParser(language);
    const sentences = readLines(text).map(wordsOf);
    return timed(async () => void (await twinbank.parseText(model, encodeText(sentences), executor)));
  },

  async treeLinks(request, runtime) {
    await twinbank.writeTreebank(await twinbank.alignTrees(request, runtime), 'subtree-merged', 'linked');
  },

  /** The source side has no trees, so its brackets are induced. */
  async treeLinksLoaded({ links, targetTrees, ...request }, runtime) {
    const loaded = await twinbank.loadCorpus(request, runtime);
    const { corpus } = loaded;
    const input = {
      corpus: mapSides(corpus, lowerCasedText),
      trees: { target: await twinbank.importTrees(targetTrees, corpus.target) },
      wordLinks: await readPharaoh(links, corpus),
    };
    const { trees, treeLinks, ...times } = await timed(() => twinbank.linkTrees(input, {}, runtime.executor));
    const results = {
      nodes: trees.source.nodes.values,
      links: treeLinks.links.values,
      confidence: treeLinks.confidence,
    };
    for (const [name, array] of Object.entries(results)) writeFileSync(name, array);
    return times;
  },

  async phrases(request, runtime) {
    const inputs = await twinbank.loadPhraseInputs(request, runtime);
    const files = { phrases: 'phrases.gz', reordering: 'reordering.gz' };
    await twinbank.streamMosesTables(inputs, { reordering: 'word' }, files, runtime.executor);
  },

  async languageModel(request, runtime) {
    await twinbank.writeArpa('lm.arpa', await twinbank.trainLanguageModel(request, runtime), runtime);
  },

  async score({ hypotheses, reference, metrics }, runtime) {
    const request = { hypotheses: readLines(hypotheses), references: [readLines(reference)], metrics };
    return { scores: await twinbank.scoreTranslations(request, runtime) };
  },
};

const [call, json] = process.argv.slice(2);
const request = JSON.parse(json);
const facts = await twinbank.withRuntime({ threads: request.threads }, (runtime) => CALLS[call](request, runtime));
console.log(JSON.stringify(facts ?? {}));
