/** The first pass, led by the target side: c(e), each target's number of partners, and the counts of counts. */
import { sharedArray, withCapacity } from '../core/arrays.js';
import { Column } from '../core/columns.js';
import type { Executor, Task } from '../core/executor.js';
import type { Extraction } from './instances.js';
import type { TableRoom } from './join-parts.js';
import { type Occurrences, shardOccurrences } from './occurrences.js';
import {
  HASH,
  hashPhrase,
  indexRecords,
  KEY_FIELDS,
  LENGTH,
  type PhraseRecords,
  type PhraseTally,
  POSITION,
} from './phrase-tally.js';
import { PARTNER_FIELDS, PhraseWalk, PLACES, UNITS } from './phrase-walk.js';
import type { SentenceLinks } from './sentence-links.js';
import { COUNT_CLASSES, countClass } from './smoothing.js';

export const TARGET_UNITS = KEY_FIELDS;
export const TARGET_PARTNERS = KEY_FIELDS + 1;
const TARGET_FIELDS = KEY_FIELDS + 2;
/** A guess at the records' size must not ask for more than an array can hold. */
const MOST_ROOM = 2 ** 30;

export interface TargetCounts {
  /** Leaves out most targets: those of several words and one partner, whose count is that pair's, and those of no kept pair. */
  readonly targets: PhraseRecords;
  readonly pairsOfClass: Float64Array;
  readonly kept: TableRoom;
}

interface Counting {
  readonly extraction: Extraction;
  readonly maxSingletonLength: number;
}

interface ShardCounts {
  readonly records: Int32Array;
  readonly pairsOfClass: Float64Array;
  readonly kept: TableRoom;
}

export function isKept(
  places: number,
  sourceLength: number,
  targetLength: number,
  maxSingletonLength: number,
): boolean {
  return places > 1 || sourceLength === 1 || Math.max(sourceLength, targetLength) <= maxSingletonLength;
}

class TargetCounter extends PhraseWalk {
  private readonly pairsOfClass = new Float64Array(COUNT_CLASSES);
  private readonly maxSingletonLength: number;
  private records: Int32Array = new Int32Array(1024);
  private end = 0;
  private kept: TableRoom = { pairs: 0, targetWords: 0 };

  constructor({ extraction, maxSingletonLength }: Counting) {
    super(extraction, 'target');
    this.maxSingletonLength = maxSingletonLength;
  }

  run(shard: Occurrences): ShardCounts {
    this.end = 0;
    this.pairsOfClass.fill(0);
    this.kept = { pairs: 0, targetWords: 0 };
    this.walk(shard);
    return { records: this.records.slice(0, this.end), pairsOfClass: this.pairsOfClass.slice(), kept: this.kept };
  }

  override add(start: number, end: number, from: number, to: number, _links: SentenceLinks, confidence: number): void {
    const at = this.count(start, end, from, to, confidence);
    const { records } = this.tallies[end - start];
    // Scoring goes by places in the source, and one place in the target can have two of those.
    if (records[at + POSITION] !== this.finder.farOffset + from) records[at + PLACES]++;
  }

  protected complete(position: number, length: number, { records, end }: PhraseTally): void {
    if (end === 0) return;
    let units = 0;
    let partners = 0;
    let kept = 0;
    for (let at = 0; at < end; at += PARTNER_FIELDS) {
      units += records[at + UNITS];
      partners++;
      if (isKept(records[at + PLACES], records[at + LENGTH], length, this.maxSingletonLength)) kept++;
      const k = countClass(records[at + UNITS] / this.unitsPerCount);
      if (k < COUNT_CLASSES) this.pairsOfClass[k]++;
    }
    this.pairsOfClass[0] += partners;
    this.kept.pairs += kept;
    this.kept.targetWords += kept * length;
    // Guessed pairs need the count of any single word.
    if (length > 1 && (partners < 2 || kept === 0)) return;
    const at = this.end;
    this.end += TARGET_FIELDS;
    if (this.end > this.records.length) this.records = withCapacity(this.records, this.end);
    this.records[at + HASH] = hashPhrase(this.nearTokens, position, length);
    this.records[at + POSITION] = position;
    this.records[at + LENGTH] = length;
    this.records[at + TARGET_UNITS] = units;
    this.records[at + TARGET_PARTNERS] = partners;
  }
}

export const countTargetsTask: Task<Counting, Occurrences, ShardCounts> = {
  label: 'Counting phrase pairs',
  local: true,
  prepare(counting) {
    const counter = new TargetCounter(counting);
    return (shard) => counter.run(shard);
  },
};

export async function countTargets(
  counting: Counting,
  vocabularySize: number,
  executor: Executor,
): Promise<TargetCounts> {
  const { sentences, leftOut } = counting.extraction;
  const shards = shardOccurrences(sentences.target, vocabularySize, leftOut);
  const pairsOfClass = new Float64Array(COUNT_CLASSES);
  // Even with long phrases, there are seldom more than two for each token.
  const column = new Column(Int32Array, Math.min(2 * TARGET_FIELDS * sentences.target.values.length, MOST_ROOM));
  const kept = { pairs: 0, targetWords: 0 };
  for await (const result of executor.map(countTargetsTask, counting, shards)) {
    column.append(result.records);
    kept.pairs += result.kept.pairs;
    kept.targetWords += result.kept.targetWords;
    for (let k = 0; k < COUNT_CLASSES; k++) pairsOfClass[k] += result.pairsOfClass[k];
  }
  const records = column.build();
  const slots = sharedArray(Int32Array, 2 ** Math.ceil(Math.log2((2 * records.length) / TARGET_FIELDS + 2)));
  indexRecords(records, records.length, TARGET_FIELDS, slots, slots.length - 1);
  return { targets: { width: TARGET_FIELDS, records, slots }, pairsOfClass, kept };
}
