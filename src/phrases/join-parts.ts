/** Joins a table's parts as they arrive, so that it is never held twice. */
import { sharedArray } from '../core/arrays.js';
import { Column } from '../core/columns.js';
import { RowsBuilder } from '../core/rows.js';
import {
  MAX_PHRASE_LENGTH,
  type PhraseTableData,
  REORDERING_SCORES,
  type ScoreColumn,
  type TableHeading,
} from './phrase-table.js';
import { linkTrie, ROOT_PHRASE } from './source-trie.js';
import { LAST_WORD, PAIR_COUNT, PHRASE_FIELDS, PHRASE_LENGTH, type TablePart } from './table-parts.js';

/** About the most that a table can hold. */
export interface TableRoom {
  pairs: number;
  targetWords: number;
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

function tableOf(
  heading: TableHeading,
  phrases: readonly Int32Array[],
  columns: Omit<TablePart, 'phrases'>,
): PhraseTableData {
  const { targets, links, scores, origins } = columns;
  const [counts, source, target] = columns.counts;
  const { vocabularies, scoreNames, reorderingModel, scoreUnit } = heading;
  const { trie, pairOffsets } = joinPhrases(phrases);
  const named = scoreNames.length;
  // No spreading: it would give each part's table a shape of its own, and slow the code that reads them.
  return {
    vocabularies,
    scoreNames,
    reorderingModel,
    scoreUnit,
    trie,
    pairOffsets,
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
  return tableOf(heading, [part.phrases], part);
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
  const targets = new RowsBuilder(Int32Array, pairs, targetWords);
  const links = new RowsBuilder(Uint16Array, pairs, 2 * targetWords);
  const phrases: Int32Array[] = [];
  for await (const part of parts) {
    for (const [index, column] of scores.entries()) column.append(part.scores[index]);
    for (const [index, column] of counts.entries()) column.append(part.counts[index]);
    origins.append(part.origins);
    targets.append(part.targets);
    links.append(part.links);
    phrases.push(part.phrases);
  }
  return tableOf(heading, phrases, {
    targets: targets.build(),
    links: links.build(),
    scores: scores.map((column) => column.build()),
    counts: counts.map((column) => column.build()),
    origins: origins.build(),
  });
}
