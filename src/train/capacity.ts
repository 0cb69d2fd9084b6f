/** Estimates the memory and disk that training needs, and refuses a corpus that would not fit before work is spent on it. */
import { InputError } from '../core/errors.js';
import { MAX_ROW_VALUES } from '../core/limits.js';
import type { Reporter } from '../core/reporter.js';
import { rowLength } from '../core/rows.js';
import type { EncodedText, ParallelCorpus } from '../corpus/corpus.js';
import { filterPairs, formatCount } from '../corpus/filter.js';
import type { Room } from '../runtime/machine.js';
import type { Recipe, RecipeName } from './recipes.js';

const MB = 2 ** 20;
const GB = 2 ** 30;

/** Megabytes by millions of tokens, counting both sides. Past its last point, a curve keeps its last slope. */
type Curve = readonly (readonly [millions: number, megabytes: number])[];

/** Peaks on two threads, for Europarl and Hansards. docs/training.md says which were measured. */
// biome-ignore format: a curve is easier to read on one line
const PEAKS: Readonly<Record<RecipeName, { readonly memory: Curve; readonly disk: Curve }>> = {
  best: {
    memory: [[0, 200], [0.32, 680], [3.9, 1670], [39.4, 4600]],
    disk: [[0, 0], [0.32, 210], [3.9, 870], [39.4, 4400]],
  },
  moses: {
    memory: [[0, 120], [0.92, 560], [3.9, 1260]],
    disk: [[0, 0], [0.92, 220], [3.9, 800]],
  },
  paper: {
    memory: [[0, 150], [0.32, 345], [3.9, 900]],
    disk: [[0, 0], [3.9, 640]],
  },
};

/** A worker takes this share of the peak on two threads, up to a limit, since its shards have one. */
const WORKER_SHARE = 0.15;
const MOST_WORKER_BYTES = 150 * MB;
/** For each token of `--lm-text`, as `lm train` takes. */
const EXTRA_TEXT_BYTES = { memory: 60, disk: 25 };
/** Text of more varied words takes more. A corpus that fits with less to spare than this gets a warning. */
const MARGIN = 1.3;

export interface Workload {
  /** On both sides of the usable pairs. */
  readonly tokens: number;
  readonly extraTokens: number;
  readonly threads: number;
}

function bytesAt(curve: Curve, tokens: number): number {
  const millions = tokens / 1e6;
  const end = curve.findIndex(([size], at) => at > 0 && (size >= millions || at === curve.length - 1));
  const [[x0, y0], [x1, y1]] = [curve[end - 1], curve[end]];
  return MB * (y0 + ((y1 - y0) * (millions - x0)) / (x1 - x0));
}

/** In bytes. A recipe of the user's own is taken for the one whose name it has. */
export function estimateNeeds(
  { name }: Pick<Recipe, 'name'>,
  { tokens, extraTokens, threads }: Workload,
): Pick<Room, 'memory' | 'disk'> {
  const { memory, disk } = PEAKS[name] ?? PEAKS.best;
  const onTwo = bytesAt(memory, tokens);
  const perWorker = Math.min(MOST_WORKER_BYTES, WORKER_SHARE * onTwo);
  // A run on one thread starts no worker.
  const workers = threads > 1 ? threads : 0;
  return {
    memory: onTwo + (workers - 2) * perWorker + extraTokens * EXTRA_TEXT_BYTES.memory,
    disk: bytesAt(disk, tokens) + extraTokens * EXTRA_TEXT_BYTES.disk,
  };
}

const inUnits = (bytes: number): string =>
  bytes < GB ? `${Math.round(bytes / MB)} MB` : `${(bytes / GB).toFixed(1)} GB`;

/** The largest whole number up to `most` that passes, or 0. Those below one that passes must pass too. */
function mostThat(most: number, passes: (count: number) => boolean): number {
  let found = 0;
  for (let step = 2 ** Math.floor(Math.log2(most + 1)); step >= 1; step /= 2) {
    if (found + step <= most && passes(found + step)) found += step;
  }
  return found;
}

/** Down to two digits, since an estimate has no more. */
function roughly(count: number): string {
  const unit = 10 ** Math.max(0, String(count).length - 2);
  return formatCount(count - (count % unit));
}

/** Follows the inputs while they are read, since a corpus may be too large even to be read. */
export class CapacityGuard {
  private pairs = 0;
  private work: Workload;

  constructor(
    private readonly recipe: Pick<Recipe, 'name'>,
    private readonly room: Room,
    threads: number,
  ) {
    this.work = { tokens: 0, extraTokens: 0, threads };
  }

  addPairs(corpus: ParallelCorpus): void {
    const { kept } = filterPairs(corpus);
    const { source, target } = corpus;
    const tokens = kept.reduce(
      (sum, pair) => sum + rowLength(source.sentences, pair) + rowLength(target.sentences, pair),
      0,
    );
    this.pairs += kept.length;
    this.work = { ...this.work, tokens: this.work.tokens + tokens };
    this.refuseUnlessFitting();
  }

  /** Counts afresh, since a treebank may have added pairs. Warns if the fit is close. */
  confirm(corpus: ParallelCorpus, extraText: EncodedText | undefined, reporter: Reporter): void {
    this.pairs = 0;
    this.work = { ...this.work, tokens: 0, extraTokens: extraText?.sentences.values.length ?? 0 };
    this.addPairs(corpus);
    const { memory, disk } = estimateNeeds(this.recipe, this.work);
    const warnIfClose = (need: number, free: number, what: string): void => {
      if (MARGIN * need <= free) return;
      reporter.warn(
        `training needs about ${inUnits(need)} of ${what}, and ${inUnits(free)} is free. If it runs out, make room and run it again: it will resume.`,
      );
    };
    warnIfClose(memory, this.room.freeMemory, 'memory');
    warnIfClose(disk, this.room.disk, 'disk space');
  }

  private fits(change: Partial<Workload> = {}): boolean {
    const { memory, disk } = estimateNeeds(this.recipe, { ...this.work, ...change });
    return memory <= this.room.memory && disk <= this.room.disk;
  }

  private refuseUnlessFitting(): void {
    if (this.fits()) return;
    const { work, room, pairs } = this;
    const lacksMemory = estimateNeeds(this.recipe, work).memory > room.memory;
    const lack = lacksMemory
      ? `the ${inUnits(room.memory)} of memory that it may use`
      : `the ${inUnits(room.disk)} of disk space that is free for the model's folder`;
    const fitting = (threads: number): number =>
      mostThat(MAX_ROW_VALUES, (count) => this.fits({ tokens: (count * work.tokens) / Math.max(1, pairs), threads }));
    const [asAsked, onOne] = [fitting(work.threads), fitting(1)];
    const least = estimateNeeds(this.recipe, { ...work, tokens: 0 }).memory;
    const advice = [
      asAsked > 0 ? `About ${roughly(asAsked)} pairs of this length would fit.` : 'No pair would fit.',
      onOne > 1.1 * asAsked && `With --threads 1, about ${roughly(onOne)} would.`,
      work.extraTokens > 0 && this.fits({ extraTokens: 0 }) && 'Without --lm-text, the whole corpus would.',
      lacksMemory && onOne === 0 && `The smallest corpus needs about ${inUnits(least)}.`,
      lacksMemory && 'To set another limit, give --max-memory.',
    ];
    throw new InputError(`training on this corpus would need more than ${lack}. ${advice.filter(Boolean).join(' ')}`);
  }
}
