/** What training does about runs of pairs whose sides do not belong together. */
import { type DiskArray, diskOf } from '../core/disk-array.js';
import { InputError } from '../core/errors.js';
import { type Executor, inlineExecutor, runLone } from '../core/executor.js';
import { pairCount, SIDES } from '../corpus/corpus.js';
import { describeSlips, inRuns, slipsTask } from '../corpus/slips.js';
import type { LoadedCorpus } from '../inputs/load-corpus.js';
import type { Runtime } from '../runtime/runtime.js';
import { repairSlipsTask } from '../sentence-align/repair-slips.js';

type Pairs = Pick<LoadedCorpus<DiskArray>, 'corpus' | 'origins'>;

/** A corpus on disk cannot go to another thread. */
const executorFor = (corpus: Pairs['corpus'], { executor }: Runtime): Executor =>
  SIDES.some((side) => diskOf(corpus[side].sentences.values)) ? inlineExecutor : executor;

export interface SlippedPairs {
  /** For each pair, 1 if it is to be left out. */
  readonly slipped: Uint8Array;
  /** If pairs were repaired: for each pair, the one whose target it takes. */
  readonly partners?: Uint32Array;
}

export async function warnOfSlips({ corpus, origins }: Pairs, job: Runtime): Promise<void> {
  const slips = await runLone(slipsTask, [corpus], executorFor(corpus, job));
  if (slips.length > 0)
    job.reporter.warn(`${describeSlips(slips, origins)} "twinbank check" lists them, and can repair them.`);
}

/** Finds the runs, repairs what it can if it `mayRepair`, and tells the user. */
export async function findSlipped({ corpus, origins }: Pairs, mayRepair: boolean, job: Runtime): Promise<SlippedPairs> {
  const slips = await runLone(slipsTask, [corpus], executorFor(corpus, job));
  if (slips.length === 0) return { slipped: new Uint8Array(pairCount(corpus)) };
  const repair = mayRepair ? await runLone(repairSlipsTask, [corpus, slips], executorFor(corpus, job)) : undefined;
  const slipped = repair?.unrepaired ?? inRuns(slips, pairCount(corpus));
  const found = describeSlips(slips, origins);
  if (!slipped.includes(0)) throw new InputError(`no usable pair is left: ${found}`);
  const count = slipped.reduce((sum, mark) => sum + mark, 0);
  const outcome = repair?.repaired
    ? `Repaired ${repair.repaired} by aligning the sentences again, and left out ${count}`
    : `The ${count} pairs are left out`;
  job.reporter.warn(`${found} ${outcome}; "twinbank check" lists them.`);
  return { slipped, partners: repair?.partners };
}
