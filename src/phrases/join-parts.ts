/** Joins a table's parts as they arrive, so that it is never held twice. */
import { type NumberArray, type NumberArrayType, sharedArray } from '../core/arrays.js';
import type { Rows } from '../core/rows.js';
import {
  MAX_PHRASE_LENGTH,
  type PhraseTableData,
  REORDERING_SCORES,
  type ScoreColumn,
  type TableHeading,
} from './phrase-table.js';
import { linkTrie, ROOT_PHRASE } from './source-trie.js';
import { LAST_WORD, PAIR_COUNT, PHRASE_FIELDS, PHRASE_LENGTH, type TablePart } from './table-parts.js';

/** About the most that a table can hold. Room that is never written costs no memory. */
export interface TableRoom {
  pairs: number;
  targetWords: number;
}

class Column<T extends NumberArray> {
  private array: T;
  private length = 0;

  constructor(
    private readonly type: NumberArrayType<T>,
    room: number,
  ) {
    this.array = sharedArray(type, Math.ceil(room));
  }

  get values(): T {
    return this.array.subarray(0, this.length) as T;
  }

  append(part: ArrayLike<number>): void {
    if (this.length + part.length > this.array.length) {
      const grown = sharedArray(this.type, 2 * (this.length + part.length));
      grown.set(this.values);
      this.array = grown;
    }
    this.array.set(part, this.length);
    this.length += part.length;
  }
}

function rowsOfLengths<T extends NumberArray>(offsets: Uint32Array, values: T): Rows<T> {
  for (let at = 1; at < offsets.length; at++) offsets[at] += offsets[at - 1];
  return { offsets, values };
}

class RowsColumn<T extends NumberArray> {
  private readonly lengths: Column<Uint32Array>;
  private readonly values: Column<T>;

  constructor(type: NumberArrayType<T>, rows: number, values: number) {
    this.lengths = new Column(Uint32Array, rows + 1);
    this.lengths.append([0]);
    this.values = new Column(type, values);
  }

  append(lengths: NumberArray, values: T): void {
    this.lengths.append(lengths);
    this.values.append(values);
  }

  finish(): Rows<T> {
    return rowsOfLengths(this.lengths.values, this.values.values);
  }
}

function joinPhrases(parts: readonly Int32Array[]): Pick<PhraseTableData, 'trie' | 'pairOffsets'> {
  const size = 1 + parts.reduce((sum, phrases) => sum + phrases.length / PHRASE_FIELDS, 0);
  const words = sharedArray(Int32Array, size);
  const parents = sharedArray(Int32Array, size);
  const pairOffsets = sharedArray(Uint32Array, size + 1);
  // Read backwards, a phrase's parent is the latest phrase that is one word shorter.
  const latest = new Int32Array(MAX_PHRASE_LENGTH + 1).fill(ROOT_PHRASE);
  let node = size - 1;
  for (const phrases of parts.toReversed()) {
    for (let at = phrases.length - PHRASE_FIELDS; at >= 0; at -= PHRASE_FIELDS, node--) {
      const length = phrases[at + PHRASE_LENGTH];
      words[node] = phrases[at + LAST_WORD];
      parents[node] = latest[length - 1];
      pairOffsets[node + 1] = phrases[at + PAIR_COUNT];
      latest[length] = node;
    }
  }
  for (node = 0; node < size; node++) pairOffsets[node + 1] += pairOffsets[node];
  return { trie: linkTrie(words, parents), pairOffsets };
}

type TableColumns = Pick<TablePart, 'scores' | 'counts' | 'origins'> & Pick<PhraseTableData, 'targets' | 'links'>;

function tableOf(heading: TableHeading, phrases: readonly Int32Array[], columns: TableColumns): PhraseTableData {
  const { targets, links, scores, origins } = columns;
  const [counts, source, target] = columns.counts;
  const named = heading.scoreNames.length;
  return {
    ...heading,
    ...joinPhrases(phrases),
    targets,
    links,
    scores: scores.slice(0, named),
    reordering: scores.slice(named),
    counts,
    phraseCounts: source && { source, target },
    origins,
  };
}

/** A table of one part's pairs, which keeps that part's arrays. */
export function tableOfPart(part: TablePart, heading: TableHeading): PhraseTableData {
  const rows = <T extends NumberArray>(lengths: NumberArray, values: T): Rows<T> => {
    const offsets = new Uint32Array(lengths.length + 1);
    offsets.set(lengths, 1);
    return rowsOfLengths(offsets, values);
  };
  const [targets, links] = [rows(part.targetLengths, part.targetWords), rows(part.linkCounts, part.links)];
  return tableOf(heading, [part.phrases], { ...part, targets, links });
}

export async function joinParts(
  parts: AsyncIterable<TablePart>,
  heading: TableHeading,
  compact: boolean,
  { pairs, targetWords }: TableRoom,
): Promise<PhraseTableData> {
  const scores = Array.from(
    { length: heading.scoreNames.length + (heading.reorderingModel ? REORDERING_SCORES : 0) },
    () => new Column<ScoreColumn>(compact ? Int16Array : Float32Array, pairs),
  );
  const counts = Array.from({ length: compact ? 1 : 3 }, () => new Column(Float32Array, pairs));
  const origins = new Column(Uint8Array, pairs);
  const targets = new RowsColumn(Int32Array, pairs, targetWords);
  const links = new RowsColumn(Uint16Array, pairs, 2 * targetWords);
  const phrases: Int32Array[] = [];
  for await (const part of parts) {
    for (const [index, column] of scores.entries()) column.append(part.scores[index]);
    for (const [index, column] of counts.entries()) column.append(part.counts[index]);
    origins.append(part.origins);
    targets.append(part.targetLengths, part.targetWords);
    links.append(part.linkCounts, part.links);
    phrases.push(part.phrases);
  }
  return tableOf(heading, phrases, {
    targets: targets.finish(),
    links: links.finish(),
    scores: scores.map((column) => column.values),
    counts: counts.map((column) => column.values),
    origins: origins.values,
  });
}
