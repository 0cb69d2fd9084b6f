/** The pairs of a corpus that `check --clean` writes. */
import type { DiskArray } from '../core/disk-array.js';
import { type ParallelCorpus, pairCount } from '../corpus/corpus.js';
import { type Fault, type FaultKind, findFaults } from '../corpus/faults.js';
import type { FilterOptions } from '../corpus/filter.js';
import { inRuns } from '../corpus/slips.js';
import type { PairStream } from '../corpus/text-pair.js';
import { repairSlips, withPartners } from '../sentence-align/repair-slips.js';

export interface CleanOptions extends FilterOptions {
  /** Kinds of fault that stay in the cleaned corpus. Slipped runs that stay are not repaired. */
  readonly keep?: readonly FaultKind[];
}

export interface CleanedCorpus {
  pairs(): PairStream;
  readonly size: number;
  /** How many of the pairs come from slipped runs, and were aligned again. */
  readonly realigned: number;
}

/** The targets that move to another pair, by the pair that they come from. */
async function movedTargets(pairs: PairStream, partners: Uint32Array): Promise<Map<number, string>> {
  const wanted = new Set(partners.filter((partner, pair) => partner !== pair));
  const targets = new Map<number, string>();
  let pair = 0;
  for await (const batch of pairs) {
    for (const { target } of batch) {
      if (wanted.has(pair)) targets.set(pair, target);
      pair++;
    }
  }
  return targets;
}

/** `pairs` reads the text of `corpus` afresh on each call. */
export async function cleanCorpus(
  pairs: () => PairStream,
  corpus: ParallelCorpus<DiskArray>,
  faults: Iterable<Fault>,
  options: CleanOptions,
): Promise<CleanedCorpus> {
  const isUnwanted = ({ kind }: Fault): boolean => !options.keep?.includes(kind);
  const runs: Fault[] = [];
  for (const fault of faults) if (fault.kind === 'slipped' && isUnwanted(fault)) runs.push(fault);
  const { partners, unrepaired, repaired } = repairSlips(corpus, runs);
  // A repaired pair may be a duplicate, say, and need no longer have an empty side.
  const remaining = repaired > 0 ? findFaults(withPartners(corpus, partners), options) : faults;
  const dropped = unrepaired.slice();
  for (const fault of remaining) if (fault.kind !== 'slipped' && isUnwanted(fault)) dropped[fault.start] = 1;
  const targets = repaired > 0 ? await movedTargets(pairs(), partners) : undefined;

  async function* cleanPairs(): PairStream {
    let next = 0;
    for await (const batch of pairs()) {
      yield batch.flatMap((text) => {
        const pair = next++;
        return dropped[pair] ? [] : { ...text, target: targets?.get(partners[pair]) ?? text.target };
      });
    }
  }
  return {
    pairs: cleanPairs,
    size: dropped.filter((mark) => !mark).length,
    realigned: inRuns(runs, pairCount(corpus)).filter((inRun, pair) => inRun && !dropped[pair]).length,
  };
}
