import type { Disk } from '../core/disk-array.js';
import { describePlace, InputError } from '../core/errors.js';
import { pairCount, type Sides } from '../corpus/corpus.js';
import { FAULT_KINDS, type Fault, type FaultKind, findFaults } from '../corpus/faults.js';
import { ownId, type PairOrigins } from '../corpus/origins.js';
import { noting } from '../corpus/text-pair.js';
import { encodePairs } from '../inputs/load-corpus.js';
import { type CorpusRequest, openCorpus } from '../inputs/open-corpus.js';
import { rereadable } from '../inputs/reread-corpus.js';
import { inOutputStep, type OutputOptions, type OutputStep } from '../io/output/output-step.js';
import { withScratch } from '../io/scratch.js';
import type { Runtime } from '../runtime/runtime.js';
import { type CleanOptions, cleanCorpus } from './clean-corpus.js';
import { corpusDestinations, writeCorpus } from './write-corpus.js';

/** The options of `twinbank check`, beside its corpus. */
export interface CheckOptions extends CleanOptions, OutputOptions {
  /** Where to write the corpus without its faulty pairs; see `writeCorpus`. */
  readonly clean?: string;
}

export interface Problem {
  /** A `repaired` pair was mended in reading, and stays in a cleaned corpus. */
  readonly kind: FaultKind | 'repaired';
  /** For two line-aligned files, the source side's. */
  readonly file: string;
  readonly line: number;
  /** The line of a slipped run's last pair. */
  readonly lastLine?: number;
  readonly id?: string;
  readonly message: string;
}

/** What is wrong with a corpus, and where. */
export interface CheckReport {
  readonly languages: Sides<string>;
  readonly pairs: number;
  /** Pairs with each kind of fault. */
  readonly counts: Readonly<Record<FaultKind, number>>;
  readonly problems: readonly Problem[];
  /** `realigned` counts the written pairs that were repaired from slipped runs. */
  readonly cleaned?: { readonly files: readonly string[]; readonly pairs: number; readonly realigned: number };
}

/** A report whose problems are put into words only as they are read, since a large corpus may have millions. */
export type StreamedReport = Omit<CheckReport, 'problems'> & { readonly problems: Iterable<Problem> };

function describeFault({ kind, start, end, detail, original }: Fault, origins: PairOrigins): Problem {
  const placeOf = (pair: number) => ({ file: origins.files[origins.fileIndices[pair]], line: origins.lines[pair] });
  const elsewhere = (pair: number): string =>
    describePlace(placeOf(pair).file === placeOf(start).file ? { line: origins.lines[pair] } : placeOf(pair));
  const problem = { kind, ...placeOf(start), id: ownId(origins, start) || undefined };
  if (original !== undefined) return { ...problem, message: `${detail} ${elsewhere(original)}` };
  if (kind !== 'slipped') return { ...problem, message: detail };
  return {
    ...problem,
    lastLine: origins.lines[end - 1],
    message: `for ${end - start} pairs, to ${elsewhere(end - 1)}, ${detail}`,
  };
}

async function checkAndClean(
  step: OutputStep,
  request: CorpusRequest,
  options: CheckOptions,
  runtime: Runtime,
  disk: Disk,
): Promise<StreamedReport> {
  const given = await openCorpus(request, runtime.reporter);
  const opened = options.clean === undefined ? given : rereadable(given, disk);
  const { languages } = opened;
  if (options.clean !== undefined) {
    for (const path of corpusDestinations(options.clean, opened)) await step.reserve(path);
  }
  const repairs: Problem[] = [];
  const { corpus, origins } = await encodePairs(
    noting(opened.pairs(), ({ repair, file, line, id }) => {
      if (repair) repairs.push({ kind: 'repaired', file, line, id, message: repair });
    }),
    { languages, tokenized: request.tokenized, letters: request.letters, keepFolders: true, disk },
    runtime,
  );
  if (pairCount(corpus) === 0) throw new InputError('the corpus holds no sentence pairs.', { file: opened.files[0] });
  const faults = findFaults(corpus, options);
  const counts = Object.fromEntries(FAULT_KINDS.map((kind) => [kind, 0])) as Record<FaultKind, number>;
  for (const { kind, start, end } of faults) counts[kind] += end - start;
  function* problems(): Generator<Problem> {
    yield* repairs;
    for (const fault of faults) yield describeFault(fault, origins);
  }
  const report = { languages, pairs: pairCount(corpus), counts, problems: { [Symbol.iterator]: problems } };
  if (options.clean === undefined) return report;

  const { pairs, size, realigned } = await cleanCorpus(opened.pairs, corpus, faults, options);
  const files = await writeCorpus(options.clean, { ...opened, pairs }, { withIds: origins.ids.values.length > 0 });
  return { ...report, cleaned: { files, pairs: size, realigned } };
}

export function streamCheck(request: CorpusRequest, options: CheckOptions, runtime: Runtime): Promise<StreamedReport> {
  return inOutputStep(
    (step) => withScratch(runtime, (disk) => checkAndClean(step, request, options, runtime, disk)),
    options,
  );
}

/** Reports what is wrong with a corpus by file and line, and can write the rest of it. */
export async function checkCorpus(
  request: CorpusRequest,
  options: CheckOptions,
  runtime: Runtime,
): Promise<CheckReport> {
  const report = await streamCheck(request, options, runtime);
  return { ...report, problems: [...report.problems] };
}
