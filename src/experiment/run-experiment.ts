/** The experiment of Tinsley, Hearne and Way (2007): five systems that differ only in where their pairs come from. */

import { basename } from 'node:path';
import { Readable } from 'node:stream';
import { describePlace, InputError, UsageError } from '../core/errors.js';
import { collect } from '../core/executor.js';
import { mapSides, type ParallelCorpus, pairCount, type Sides, swapSides } from '../corpus/corpus.js';
import { encodeLines } from '../corpus/encode-lines.js';
import { seenSentences } from '../corpus/seen-sentences.js';
import type { TextPair } from '../corpus/text-pair.js';
import { tokenizingOfSide } from '../corpus/tokenization.js';
import { encodePairs } from '../inputs/load-corpus.js';
import { type CorpusInput, type CorpusRequest, openCorpus } from '../inputs/open-corpus.js';
import { type OutputOptions, withOutputs } from '../io/output/output-step.js';
import { translateLines } from '../jobs/translate.js';
import { PACKAGE } from '../runtime/package-info.js';
import type { Runtime } from '../runtime/runtime.js';
import type { Job } from '../runtime/stages.js';
import { withCorrections } from '../store/corrections-file.js';
import { type FolderJob, writeFolder } from '../store/folder-writer.js';
import { TREEBANK_FORMAT } from '../store/formats.js';
import { invertTreebank } from '../store/treebank-files.js';
import { type Alignment, correctAlignment, treebankStages, wordLinksStage } from '../train/annotation-stages.js';
import { RECIPES, type Recipe, type RecipeName } from '../train/recipes.js';
import { warnOfSlips } from '../train/slipped-pairs.js';
import { runTraining } from '../train/stages.js';
import { type AnnotationRequest, encodingFor, trainingCorpus } from '../train/training-corpus.js';
import { readGivenTreebank, withTreebank } from '../train/training-inputs.js';
import { loadTuningCorpus } from '../train/tuning-corpus.js';
import { pairText } from '../treebank/pair-text.js';
import type { LinkedTreebank, ParallelTreebank } from '../treebank/treebank.js';
import { compareSystems } from './compare-systems.js';
import { CONFIGURATION_NAMES, CONFIGURATIONS, type ConfigurationName } from './configurations.js';
import { type DirectionTexts, EXPERIMENT_FORMAT, experimentFiles, REPORT_FILE } from './experiment-folder.js';
import { describePairs } from './pair-results.js';
import { reportHtml } from './report.js';
import { type DirectionResults, type ExperimentResults, RESULTS_FORMAT } from './results.js';
import { formatDirection } from './tables.js';
import { PairSample } from './test-set.js';

/** The options of `twinbank experiment`. */
export interface ExperimentRequest extends OutputOptions, CorpusRequest, AnnotationRequest {
  /** The folder to write. */
  readonly out: string;
  /** Default: a tenth of the corpus, up to 1,000 pairs, is split off at random. */
  readonly test?: CorpusInput;
  /** Each system is tuned on these pairs. */
  readonly dev?: CorpusInput;
  /** Default: `paper`. */
  readonly recipe?: RecipeName;
  readonly bothDirections?: boolean;
}

/** What the five systems of one direction share. */
interface Direction {
  readonly treebank: ParallelTreebank;
  readonly alignment: Alignment;
  readonly test: Sides<readonly string[]>;
  /** Whether the test sentences are. */
  readonly tokenized?: boolean;
  readonly dev?: ParallelCorpus;
}

const NAMED_IN_WARNING = 3;

function reversed({ treebank, alignment, test, tokenized, dev }: Direction): Direction {
  const inverted = invertTreebank(treebank);
  return {
    treebank: inverted,
    alignment: { links: inverted.wordLinks, isGiven: alignment.isGiven },
    test: swapSides(test),
    tokenized,
    dev: dev && swapSides(dev),
  };
}

function textPairs(treebank: LinkedTreebank, file: string): TextPair[] {
  return Array.from({ length: pairCount(treebank.corpus) }, (_, pair) => {
    const { tokens, origin } = pairText(treebank, pair);
    return { ...mapSides(tokens, (words) => words.join(' ')), file, line: pair + 1, id: origin };
  });
}

/** The corpus and the given treebank. With no corpus, the treebank's own tokens are the text. */
async function openText(request: ExperimentRequest, job: Job) {
  const alone = request.inputs.length === 0 ? await readGivenTreebank(request, job) : undefined;
  if (alone) {
    const pairs = (): Readable => Readable.from([textPairs(alone, String(request.treebank))]);
    return { languages: alone.languages, pairs, tokenized: true, given: alone };
  }
  const { languages, pairs } = await openCorpus(request, job.reporter);
  const given = await readGivenTreebank({ ...request, from: languages.source, to: languages.target }, job);
  return { languages, pairs, tokenized: request.tokenized, given };
}

/** Reads every input, so that a fault in any stops the run before the work begins. */
async function readInputs(request: ExperimentRequest, recipe: Recipe, job: Job) {
  const { languages, pairs, tokenized, given } = await openText(request, job);
  if (request.bothDirections && languages.source === languages.target) {
    throw new UsageError('--both-directions needs two different language codes, to name its folders.');
  }
  const other = (input: CorpusInput): CorpusRequest => ({
    ...request,
    inputs: [input],
    from: languages.source,
    to: languages.target,
  });
  const test = request.test && (await collect((await openCorpus(other(request.test), job.reporter)).pairs())).flat();
  if (test?.length === 0) throw new InputError('the test corpus holds no sentence pairs.');
  if (test)
    await warnOfSlips(await encodePairs(Readable.from([test]), { languages, tokenized: request.tokenized }, job), job);
  const sample = new PairSample(job.seed);
  const loaded = await encodePairs(
    sample.from(pairs()),
    await encodingFor({ ...request, tokenized }, languages, given),
    job,
  );
  const dev = request.dev ? await loadTuningCorpus(other(request.dev), loaded, job) : undefined;
  const { training: usable, kept } = await trainingCorpus(loaded, request, recipe, job);
  if (test) return { training: withTreebank(usable, given), test, dev, tokenized: request.tokenized };
  const split = sample.splitOff(usable, kept);
  job.reporter.note(`Split off ${split.test.length} pairs to test on.`);
  return { training: withTreebank(split.training, given, split.test), test: split.test, dev, tokenized };
}

async function translateWithEach(direction: Direction, recipe: Recipe, job: Job) {
  const { treebank, alignment, test, tokenized, dev } = direction;
  // No source syntax: the five systems may differ in their phrase pairs alone.
  const inputs = {
    recipe,
    training: treebank,
    alignment,
    treebank,
    syntax: undefined,
    dev,
    extraText: undefined,
    accessKeys: undefined,
  };
  const shared = await runTraining({ ...inputs }, ['material', 'classes', 'textModels'], job);
  const outputs = {} as Record<ConfigurationName, string[]>;
  for (const name of CONFIGURATION_NAMES) {
    const { label, kinds } = CONFIGURATIONS[name];
    job.reporter.note(`Training and testing ${label}, ${formatDirection(treebank.languages)}.`);
    const { model } = await runTraining({ ...inputs, ...shared, kinds }, ['model'], job);
    const setup = { model, settings: { tokenized } };
    outputs[name] = await job.stage('test translations', { setup, lines: test.source }, async ({ lines }) =>
      (await translateLines(setup, lines, job.executor)).map(({ translation }) => translation),
    );
  }
  return outputs;
}

function warnOfSeen(seen: Sides<readonly string[]>, where: string, languages: Sides<string>, job: Job): void {
  mapSides(seen, (origins, side) => {
    if (origins.length === 0) return;
    const named = [...origins.slice(0, NAMED_IN_WARNING), ...(origins.length > NAMED_IN_WARNING ? ['…'] : [])];
    const fact = `${origins.length} of the ${languages[side]} test sentences also occur in ${where}`;
    job.reporter.warn(`${fact}, which raises every score: ${named.join('; ')}`);
  });
}

const originOf = (pair: TextPair): string => pair.id || describePlace({ file: basename(pair.file), line: pair.line });

async function conduct(request: ExperimentRequest, job: FolderJob) {
  const recipe = RECIPES[request.recipe ?? 'paper'];
  const { training, test: testPairs, dev, tokenized } = await readInputs(request, recipe, job);
  const { languages, corpus } = training;
  const origin = testPairs.map(originOf);
  const test = mapSides(languages, (_, side) => testPairs.map((pair) => pair[side]));
  const encoded = mapSides(test, (lines, side) =>
    encodeLines(lines, languages[side], { ...tokenizingOfSide(training, side), tokenized }),
  );
  const seenIn = (other: ParallelCorpus): Sides<string[]> =>
    mapSides(encoded, (text, side) => seenSentences(text, other[side]).map((index) => origin[index]));
  const seenInTraining = seenIn(corpus);
  warnOfSeen(seenInTraining, 'training', languages, job);
  if (dev) warnOfSeen(seenIn(dev), 'the --dev corpus', languages, job);

  const alignment = await wordLinksStage(training, recipe, job);
  const built = await treebankStages(training, alignment, recipe, job);
  const treebank = await withCorrections(built, request.out, job.reporter);
  const forward: Direction = {
    treebank,
    alignment: correctAlignment(alignment, treebank.correctedLinks),
    test,
    tokenized,
    dev,
  };
  const texts: DirectionTexts[] = [];
  const directions: DirectionResults[] = [];
  for (const direction of request.bothDirections ? [forward, reversed(forward)] : [forward]) {
    const outputs = await translateWithEach(direction, recipe, job);
    const text = { origin, source: direction.test.source, reference: direction.test.target, ...outputs };
    texts.push(text);
    directions.push(await compareSystems(text, direction.treebank.languages, job));
  }
  const results: ExperimentResults = {
    format: RESULTS_FORMAT,
    version: PACKAGE.version,
    recipe: recipe.name,
    seed: job.seed,
    languages,
    trainingPairs: pairCount(corpus),
    testPairs: testPairs.length,
    testSplitOff: request.test === undefined,
    seenInTraining,
    directions,
    pairs: await describePairs(forward.treebank, recipe, job.executor),
  };
  const experiment = { results, texts };
  job.store(EXPERIMENT_FORMAT, experiment);
  job.store(TREEBANK_FORMAT, built);
  const files = { ...experimentFiles(experiment), [REPORT_FILE]: reportHtml(results) };
  return { results, languages, facts: { recipe: recipe.name, pairs: results.trainingPairs }, files };
}

/** Trains and tests the five systems, and writes their outputs, results.json and report.html to `request.out`. */
export async function runExperiment(request: ExperimentRequest, runtime: Runtime): Promise<ExperimentResults> {
  const build = (job: FolderJob) => conduct(request, job);
  return (await withOutputs(request, () => writeFolder(request.out, 'experiment', runtime, build))).results;
}
