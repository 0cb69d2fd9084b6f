import { availableParallelism } from 'node:os';
import { collect, type Executor, shardSpans } from '../core/executor.js';
import type { Sides } from '../corpus/corpus.js';
import type { LearntPair } from '../learning/learnt-pair.js';
import { ThreadExecutor } from '../runtime/executors/thread-executor.js';
import { type Forgetting, Learner, refuseMosesConfig } from '../store/learner.js';
import { withNearMatches } from '../store/live-model.js';
import { isMosesConfig, type LoadModelOptions, loadModel } from '../store/model-folder.js';
import type { LineOptions, LineTranslation } from '../translate/line-translation.js';
import { type LineShard, type TranslatorSetup, translateTask } from '../translate/translate-task.js';
import type { TranslatorSettings } from '../translate/translator.js';

/** Few enough that the first answer comes quickly and that threads end together. */
const SHARD_LINES = 16;

interface LinesRequest extends Partial<Omit<LineShard, 'lines'>> {
  readonly signal?: AbortSignal;
}

function shardsOf(lines: LineShard['lines'], { options = {}, firstLine, log }: LinesRequest): LineShard[] {
  return shardSpans(lines.length, SHARD_LINES).map(({ start, end }) => ({
    lines: lines.slice(start, end),
    options,
    firstLine: firstLine && firstLine + start,
    log,
  }));
}

/** Translates batches of lines as they arrive, and answers in order without waiting for more input. */
export function translateStream(
  setup: TranslatorSetup,
  batches: AsyncIterable<readonly string[]>,
  options: LineOptions,
  executor: Executor,
): AsyncIterable<LineTranslation[]> {
  async function* shards(): AsyncGenerator<LineShard> {
    let firstLine = 1;
    for await (const lines of batches) {
      yield* shardsOf(lines, { options, firstLine });
      firstLine += lines.length;
    }
  }
  return executor.map(translateTask, setup, shards());
}

export async function translateLines(
  setup: TranslatorSetup,
  lines: LineShard['lines'],
  executor: Executor,
  request: LinesRequest = { firstLine: 1 },
): Promise<LineTranslation[]> {
  return (
    await collect(executor.map(translateTask, setup, shardsOf(lines, request), undefined, request.signal))
  ).flat();
}

/** A loaded model that translates on worker threads, so that the caller's event loop stays free. */
export interface TranslatorPool {
  readonly languages: Sides<string>;
  /** Aborting `signal` stops the work, even in the middle of a line. */
  translate(line: string, options?: LineOptions, signal?: AbortSignal): Promise<LineTranslation>;
  translateAll(lines: LineShard['lines'], options?: LineOptions, signal?: AbortSignal): Promise<LineTranslation[]>;
  /** Resolves once the pair is in the model's folder and in use. A bad pair is refused with an `InputError`. */
  learn(pair: LearntPair): Promise<void>;
  /** Takes a learnt pair out of the model's folder. */
  forget(pair: LearntPair): Promise<Forgetting>;
  /** Stops the threads. */
  close(): Promise<void>;
}

export interface TranslatorPoolOptions extends TranslatorSettings, Omit<LoadModelOptions, 'executor'> {
  /** Default: every core. */
  readonly threads?: number;
}

/** `path` is a model folder or a moses.ini. What any program teaches the folder is used from the next call on. */
export async function loadTranslator(path: string, options: TranslatorPoolOptions = {}): Promise<TranslatorPool> {
  const { threads = availableParallelism(), tokenized, letters, glossary } = options;
  const model = await withNearMatches(await loadModel(path, options), path);
  const learner = isMosesConfig(path) ? undefined : new Learner(path, model);
  const executor = new ThreadExecutor(threads);
  const setup = { model, settings: { tokenized, letters, glossary } };
  executor.keep(translateTask, setup);
  const translate = (lines: LineShard['lines'], request: LinesRequest): Promise<LineTranslation[]> =>
    translateLines(setup, lines, executor, { ...request, log: learner?.file.snapshot() });
  return {
    languages: model.languages,
    translate: async (line, options, signal) => (await translate([line], { options, signal }))[0],
    translateAll: async (lines, options, signal) => translate(lines, { options, signal, firstLine: 1 }),
    learn: async (pair) => (learner ?? refuseMosesConfig()).learn([pair]),
    forget: async (pair) => (await (learner ?? refuseMosesConfig()).forget([pair]))[0],
    close: () => executor.close(),
  };
}
