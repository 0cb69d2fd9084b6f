/**
 * Significance pruning (Johnson, Martin, Foster and Kuhn 2007) of long phrases. The pairs of a source phrase that were
 * each seen once are no evidence beyond chance. Short ones are still the only translations that their words have, but
 * a long one seldom recurs, and shorter pairs cover it.
 */
import { type NumberArray, sharedArray, typeOfArray } from '../core/arrays.js';
import { indicesWhere, selectRows } from '../core/rows.js';
import { mapSides } from '../corpus/corpus.js';
import { PhraseTable, type PhraseTableData, ROOT_PHRASE } from './phrase-table.js';
import { linkTrie } from './source-trie.js';

function select<T extends NumberArray>(values: T, indices: Uint32Array): T {
  const chosen = sharedArray(typeOfArray(values), indices.length);
  for (let at = 0; at < indices.length; at++) chosen[at] = values[indices[at]];
  return chosen;
}

/** For each phrase, 1 if it stays. So does every prefix of one that stays, with its pairs. */
function significantPhrases(data: PhraseTableData, seenOnce: NumberArray, longestKept: number): Uint8Array {
  const table = new PhraseTable(data);
  const { parents } = data.trie;
  const stays = new Uint8Array(parents.length);
  stays[ROOT_PHRASE] = 1;
  for (let phrase = 1; phrase < parents.length; phrase++) {
    let recurs = false;
    for (let pair = table.firstPair(phrase); pair < table.endPair(phrase); pair++) recurs ||= seenOnce[pair] === 0;
    if (!recurs && table.source(phrase).length > longestKept) continue;
    for (let prefix = phrase; !stays[prefix]; prefix = parents[prefix]) stays[prefix] = 1;
  }
  return stays;
}

/** Keeps every phrase of up to `longestKept` words. A table with no `seenOnce` column is left whole. */
export function pruneTable(table: PhraseTableData, longestKept: number): PhraseTableData {
  const seenOnce = table.scores[table.scoreNames.indexOf('seenOnce')];
  if (!seenOnce) return table;
  const stays = significantPhrases(table, seenOnce, longestKept);
  const phrases = indicesWhere(stays.length, (phrase) => stays[phrase] === 1);
  const newNumbers = new Int32Array(stays.length);
  const pairOffsets = sharedArray(Uint32Array, phrases.length + 1);
  const room = new Uint32Array(table.counts.length);
  let count = 0;
  for (const [number, phrase] of phrases.entries()) {
    newNumbers[phrase] = number;
    for (let pair = table.pairOffsets[phrase]; pair < table.pairOffsets[phrase + 1]; pair++) room[count++] = pair;
    pairOffsets[number + 1] = count;
  }
  const pairs = room.subarray(0, count);
  const parents = select(table.trie.parents, phrases);
  for (let phrase = 1; phrase < parents.length; phrase++) parents[phrase] = newNumbers[parents[phrase]];
  return {
    ...table,
    trie: linkTrie(select(table.trie.words, phrases), parents),
    pairOffsets,
    targets: selectRows(table.targets, pairs),
    links: selectRows(table.links, pairs),
    scores: table.scores.map((column) => select(column, pairs)),
    reordering: table.reordering.map((column) => select(column, pairs)),
    counts: select(table.counts, pairs),
    phraseCounts: table.phraseCounts && mapSides(table.phraseCounts, (counts) => select(counts, pairs)),
    origins: select(table.origins, pairs),
  };
}
