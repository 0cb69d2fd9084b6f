/** The experiment of Tinsley, Hearne and Way (2007): five systems that differ only in where their pairs come from. */
import { basename } from 'node:path';
import { describePlace, InputError, UsageError } from '../../core/errors.js';
import { collect } from '../../core/executor.js';
import { mapSides, type ParallelCorpus, pairCount, type Sides, swapSides } from '../../corpus/corpus.js';
import { encodeLines } from '../../corpus/encode-lines.js';
import { usablePairs } from '../../corpus/filter.js';
import { invertLinks } from '../../corpus/links.js';
import type { TextPair } from '../../corpus/text-pair.js';
import type { ParallelTreebank } from '../../tree-align/treebank.js';
import { withCorrections } from '../corrections-file.js';
import { part, writeFolder } from '../folder-writer.js';
import { encodePairs, loadCorpus } from '../load-corpus.js';
import { type CorpusInput, type CorpusRequest, openCorpus } from '../open-corpus.js';
import { PACKAGE } from '../package-info.js';
import { RECIPES, type Recipe, type RecipeName } from '../recipes.js';
import type { Runtime } from '../runtime.js';
import type { Job } from '../stages.js';
import { trainSystem } from '../system/train-system.js';
import {
  type Alignment,
  type AnnotationRequest,
  trainingCorpus,
  treebankStages,
  wordLinksStage,
} from '../training-data.js';
import { readGivenTreebank, withTreebank } from '../training-inputs.js';
import { translateLines } from '../translate.js';
import { invertTreebank } from '../treebank-files.js';
import { TREEBANK_FORMAT } from '../treebank-folder.js';
import { compareSystems } from './compare-systems.js';
import { CONFIGURATION_NAMES, CONFIGURATIONS, type ConfigurationName } from './configurations.js';
import { type DirectionTexts, EXPERIMENT_FORMAT, experimentFiles, REPORT_FILE } from './experiment-folder.js';
import { describePairs } from './pair-results.js';
import { reportHtml } from './report.js';
import { type DirectionResults, type ExperimentResults, RESULTS_FORMAT } from './results.js';
import { formatDirection } from './tables.js';
import { PairSample, seenSentences } from './test-set.js';

export interface ExperimentRequest extends CorpusRequest, AnnotationRequest {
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
  readonly dev?: ParallelCorpus;
}

const NAMED_IN_WARNING = 3;

function reversed({ treebank, alignment, test, dev }: Direction): Direction {
  const inverted = invertTreebank(treebank);
  const otherLinks = alignment.otherLinks?.map(invertLinks);
  return {
    treebank: inverted,
    alignment: { links: inverted.wordLinks, otherLinks },
    test: swapSides(test),
    dev: dev && swapSides(dev),
  };
}

/** Reads every input, so that a fault in any stops the run before the work begins. */
async function readInputs(request: ExperimentRequest, recipe: Recipe, job: Job) {
  const { languages, pairs } = await openCorpus(request, job.reporter);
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
  const dev = request.dev ? (await loadCorpus(other(request.dev), job)).corpus : undefined;
  const sample = new PairSample(job.seed);
  const loaded = await encodePairs(sample.from(pairs()), { languages, tokenized: request.tokenized }, job);
  const given = await readGivenTreebank({ ...request, from: languages.source, to: languages.target }, job);
  const usable = await trainingCorpus(loaded, request, recipe, job);
  if (test) return { training: withTreebank(usable, given), test, dev };
  const split = sample.splitOff(usable, usablePairs(loaded.corpus).kept);
  job.reporter.note(`Split off ${split.test.length} pairs to test on.`);
  return { training: withTreebank(split.training, given, split.test), test: split.test, dev };
}

async function translateWithEach(direction: Direction, request: ExperimentRequest, recipe: Recipe, job: Job) {
  const { treebank, alignment, test, dev } = direction;
  // No source syntax: the five systems may differ in their phrase pairs alone.
  const inputs = { ...treebank, alignment, treebank, dev };
  const outputs = {} as Record<ConfigurationName, string[]>;
  for (const name of CONFIGURATION_NAMES) {
    const { label, kinds } = CONFIGURATIONS[name];
    job.reporter.note(`Training and testing ${label}, ${formatDirection(treebank.languages)}.`);
    const { model } = await trainSystem({ ...inputs, kinds }, recipe, job);
    const setup = { model, settings: { tokenized: request.tokenized } };
    outputs[name] = await job.stage('test translations', { setup, lines: test.source }, async ({ lines }) =>
      (await translateLines(setup, lines, job.executor)).map(({ translation }) => translation),
    );
  }
  return outputs;
}

function warnOfSeen(seen: Sides<readonly string[]>, languages: Sides<string>, job: Job): void {
  mapSides(seen, (origins, side) => {
    if (origins.length === 0) return;
    const named = [...origins.slice(0, NAMED_IN_WARNING), ...(origins.length > NAMED_IN_WARNING ? ['…'] : [])];
    const fact = `${origins.length} of the ${languages[side]} test sentences also occur in training`;
    job.reporter.warn(`${fact}, which raises every score: ${named.join('; ')}`);
  });
}

const originOf = (pair: TextPair): string => pair.id || describePlace({ file: basename(pair.file), line: pair.line });

async function conduct(request: ExperimentRequest, recipe: Recipe, job: Job) {
  const { training, test: testPairs, dev } = await readInputs(request, recipe, job);
  const { languages, corpus } = training;
  const origin = testPairs.map(originOf);
  const test = mapSides(languages, (_, side) => testPairs.map((pair) => pair[side]));
  const seenInTraining = mapSides(test, (lines, side) =>
    seenSentences(encodeLines(lines, languages[side], request.tokenized), corpus[side]).map((index) => origin[index]),
  );
  warnOfSeen(seenInTraining, languages, job);

  const alignment = await wordLinksStage(training, recipe, job);
  const built = await treebankStages(training, alignment, request, recipe, job);
  const forward: Direction = {
    treebank: await withCorrections(built, request.out, job.reporter),
    alignment,
    test,
    dev,
  };
  const texts: DirectionTexts[] = [];
  const directions: DirectionResults[] = [];
  for (const direction of request.bothDirections ? [forward, reversed(forward)] : [forward]) {
    const outputs = await translateWithEach(direction, request, recipe, job);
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
  return { treebank: built, experiment: { results, texts } };
}

/** Trains and tests the five systems, and writes their outputs, results.json and report.html to `request.out`. */
export async function runExperiment(request: ExperimentRequest, runtime: Runtime): Promise<ExperimentResults> {
  const recipe = RECIPES[request.recipe ?? 'paper'];
  const { results } = await writeFolder(request.out, 'experiment', runtime, async (job) => {
    const { treebank, experiment } = await conduct(request, recipe, job);
    const { results } = experiment;
    return {
      results,
      languages: results.languages,
      facts: { recipe: recipe.name, pairs: results.trainingPairs },
      parts: [part(EXPERIMENT_FORMAT, experiment), part(TREEBANK_FORMAT, treebank)],
      files: { ...experimentFiles(experiment), [REPORT_FILE]: reportHtml(results) },
    };
  });
  return results;
}
