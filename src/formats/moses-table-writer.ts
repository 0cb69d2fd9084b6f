/** Writes Moses's text tables, in the order of `LC_ALL=C sort`, which its binarisers need. */
import { sharedArray, withCapacity } from '../core/arrays.js';
import type { Executor, Task } from '../core/executor.js';
import { type Rows, row, rowsOf } from '../core/rows.js';
import { mapSides, type Sides } from '../corpus/corpus.js';
import { writeTextFile } from '../io/text-output.js';
import {
  innerLinkSource,
  innerLinkTarget,
  type PhraseTableData,
  packInnerLink,
  ROOT_PHRASE,
  type ScoreColumn,
} from '../phrases/phrase-table.js';
import { Vocabulary, type VocabularyData } from '../text/vocabulary.js';
import { escapeMoses, type WordEscape } from './moses-escape.js';
import type { MosesTableFiles } from './moses-table-reader.js';

export type MosesTableKind = keyof MosesTableFiles;

/** The bytes of each word and a space after it. One more word, the last, is the field separator. */
interface Spellings {
  readonly bytes: Rows<Uint8Array>;
  /** Each word's place in byte order. */
  readonly ranks: Uint32Array;
}

interface TableToPrint {
  readonly table: PhraseTableData;
  readonly spellings: Sides<Spellings>;
  readonly kind: MosesTableKind;
}

const PAIRS_PER_SHARD = 40_000;
const SIGNIFICANT_DIGITS = 6;
/** More than any number, link or separator takes. */
const ITEM_BYTES = 16;
const SPACE = 32;
const BAR = 124;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const LINE_FEED = 10;
/** Covers every power of ten that scaling a stored score can need. */
const LARGEST_POWER = 300;
const POWERS_OF_TEN = Float64Array.from({ length: 2 * LARGEST_POWER }, (_, at) => 10 ** (at - LARGEST_POWER));

function spell(vocabulary: VocabularyData, escapeWord: WordEscape): Spellings {
  const words = [...new Vocabulary(vocabulary).words().map(escapeWord), '|||'].map((word) => Buffer.from(`${word} `));
  // As Latin-1, each byte is one character, so strings compare as bytes do.
  const keys = words.map((word) => word.toString('latin1'));
  const ranks = sharedArray(Uint32Array, words.length);
  const order = keys.map((_, id) => id).sort((a, b) => (keys[a] < keys[b] ? -1 : keys[a] > keys[b] ? 1 : 0));
  for (let rank = 0; rank < order.length; rank++) ranks[order[rank]] = rank;
  return { bytes: rowsOf(Uint8Array, words), ranks };
}

/** A growing run of bytes. Only `reserve` and `word` make room. */
class ByteWriter {
  bytes: Uint8Array = new Uint8Array(1 << 20);
  length = 0;

  reserve(room: number): void {
    if (this.length + room > this.bytes.length) this.bytes = withCapacity(this.bytes, this.length + room);
  }

  byte(code: number): void {
    this.bytes[this.length++] = code;
  }

  word({ offsets, values }: Rows<Uint8Array>, id: number): void {
    const end = offsets[id + 1];
    this.reserve(end - offsets[id]);
    const { bytes } = this;
    let { length } = this;
    for (let at = offsets[id]; at < end; at++) bytes[length++] = values[at];
    this.length = length;
  }

  separator(): void {
    const { bytes, length } = this;
    bytes[length] = bytes[length + 1] = bytes[length + 2] = BAR;
    bytes[length + 3] = SPACE;
    this.length += 4;
  }

  /** Exactly `width` digits, with a point after the first `whole` of them unless that is all. */
  digits(value: number, width: number, whole: number): void {
    const { bytes } = this;
    this.length += whole < width ? width + 1 : width;
    let at = this.length;
    let rest = value | 0;
    for (let place = width; place > 0; place--) {
      if (place === whole && whole < width) bytes[--at] = POINT;
      const tens = (rest / 10) | 0;
      bytes[--at] = ZERO + rest - 10 * tens;
      rest = tens;
    }
  }

  integer(value: number): void {
    let width = 1;
    for (let limit = 10; limit <= value; limit *= 10) width++;
    this.digits(value, width, width);
  }

  /** A positive number and a space, as C's `%g` prints it. */
  decimal(value: number, log: number): void {
    let exponent = Math.floor(log * Math.LOG10E);
    let digits = (value * POWERS_OF_TEN[LARGEST_POWER + SIGNIFICANT_DIGITS - 1 - exponent] + 0.5) | 0;
    if (digits >= 10 ** SIGNIFICANT_DIGITS) {
      digits = (digits / 10) | 0;
      exponent++;
    }
    const scientific = exponent < -4 || exponent >= SIGNIFICANT_DIGITS;
    const whole = scientific || exponent < 0 ? 1 : exponent + 1;
    let width = scientific || exponent >= 0 ? SIGNIFICANT_DIGITS : SIGNIFICANT_DIGITS - exponent;
    for (; width > whole && digits % 10 === 0; width--) digits = (digits / 10) | 0;
    this.digits(digits, width, whole);
    if (scientific) {
      this.byte('e'.charCodeAt(0));
      this.byte(exponent < 0 ? MINUS : '+'.charCodeAt(0));
      if (Math.abs(exponent) < 10) this.byte(ZERO);
      this.integer(Math.abs(exponent));
    }
    this.byte(SPACE);
  }

  count(value: number): void {
    if (value === (value | 0)) {
      this.integer(value);
      this.byte(SPACE);
    } else this.decimal(value, Math.log(value));
  }
}

class TablePrinter {
  private readonly out = new ByteWriter();
  private readonly table: PhraseTableData;
  private readonly spellings: Sides<Spellings>;
  private readonly kind: MosesTableKind;
  private readonly sourceWords: number[] = [];
  private readonly linksByTarget = new Uint16Array(1 << 16);

  constructor({ table, spellings, kind }: TableToPrint) {
    this.table = table;
    this.spellings = spellings;
    this.kind = kind;
  }

  print(phrases: Int32Array): Uint8Array {
    this.out.length = 0;
    for (const phrase of phrases) this.subtree(phrase, 1);
    return this.out.bytes.slice(0, this.out.length);
  }

  /** A phrase's own lines sort among those of its longer phrases as the word `|||` would. */
  private subtree(phrase: number, length: number): void {
    const { words, children } = this.table.trie;
    const { ranks } = this.spellings.source;
    this.sourceWords[length - 1] = words[phrase];
    const longer: number[] = [];
    for (let at = children.offsets[phrase]; at < children.offsets[phrase + 1]; at++) longer.push(children.values[at]);
    if (longer.length > 1) longer.sort((a, b) => ranks[words[a]] - ranks[words[b]]);
    let next = 0;
    for (; next < longer.length && ranks[words[longer[next]]] < ranks[ranks.length - 1]; next++) {
      this.subtree(longer[next], length + 1);
    }
    const { pairOffsets } = this.table;
    const pairs: number[] = [];
    for (let pair = pairOffsets[phrase]; pair < pairOffsets[phrase + 1]; pair++) pairs.push(pair);
    if (pairs.length > 1) pairs.sort(this.compareTargets);
    for (const pair of pairs) this.line(pair, length);
    for (; next < longer.length; next++) this.subtree(longer[next], length + 1);
  }

  private readonly compareTargets = (a: number, b: number): number => {
    const { offsets, values } = this.table.targets;
    const { ranks } = this.spellings.target;
    const separator = ranks.length - 1;
    for (let i = offsets[a], j = offsets[b]; ; i++, j++) {
      const first = i < offsets[a + 1] ? values[i] : separator;
      const second = j < offsets[b + 1] ? values[j] : separator;
      if (first !== second || first === separator) return ranks[first] - ranks[second];
    }
  };

  private line(pair: number, sourceLength: number): void {
    const { out, table, spellings } = this;
    const { targets, links, counts, phraseCounts } = table;
    for (let i = 0; i < sourceLength; i++) out.word(spellings.source.bytes, this.sourceWords[i]);
    out.reserve(ITEM_BYTES);
    out.separator();
    for (let at = targets.offsets[pair]; at < targets.offsets[pair + 1]; at++) {
      out.word(spellings.target.bytes, targets.values[at]);
    }
    const columns = this.kind === 'phrases' ? table.scores : table.reordering;
    out.reserve(ITEM_BYTES * (columns.length + links.offsets[pair + 1] - links.offsets[pair] + 6));
    out.separator();
    this.scores(columns, pair);
    if (this.kind === 'phrases') {
      out.separator();
      this.links(pair);
      out.separator();
      if (phraseCounts) {
        out.count(phraseCounts.target[pair]);
        out.count(phraseCounts.source[pair]);
        out.count(counts[pair]);
      }
      out.separator();
      out.separator();
    }
    out.bytes[out.length - 1] = LINE_FEED;
  }

  private scores(columns: readonly ScoreColumn[], pair: number): void {
    for (let column = 0; column < columns.length; column++) {
      const log = columns[column][pair] * this.table.scoreUnit;
      if (log === 0) this.out.count(1);
      else this.out.decimal(Math.exp(log), log);
    }
  }

  private links(pair: number): void {
    const { out, linksByTarget: sorted } = this;
    const { offsets, values } = this.table.links;
    const count = offsets[pair + 1] - offsets[pair];
    for (let i = 0; i < count; i++) {
      const link = values[offsets[pair] + i];
      const swapped = packInnerLink(innerLinkTarget(link), innerLinkSource(link));
      let at = i;
      for (; at > 0 && sorted[at - 1] > swapped; at--) sorted[at] = sorted[at - 1];
      sorted[at] = swapped;
    }
    for (let i = 0; i < count; i++) {
      out.integer(innerLinkTarget(sorted[i]));
      out.byte(MINUS);
      out.count(innerLinkSource(sorted[i]));
    }
  }
}

/** A shard lists one-word source phrases. */
export const printTable: Task<TableToPrint, Int32Array, Uint8Array> = {
  module: import.meta.url,
  label: 'Writing phrase pairs',
  prepare(shared) {
    const printer = new TablePrinter(shared);
    return (phrases) => printer.print(phrases);
  },
};

/** Runs of one-word phrases in byte order, each with about the same number of pairs below it. */
function shardsOf({ trie, pairOffsets }: PhraseTableData, { ranks }: Spellings): Int32Array[] {
  const { words, children } = trie;
  const pairsBelow = (phrase: number): number => {
    let count = pairOffsets[phrase + 1] - pairOffsets[phrase];
    for (let at = children.offsets[phrase]; at < children.offsets[phrase + 1]; at++) {
      count += pairsBelow(children.values[at]);
    }
    return count;
  };
  const firsts = row(children, ROOT_PHRASE).toSorted((a, b) => ranks[words[a]] - ranks[words[b]]);
  const shards: Int32Array[] = [];
  for (let at = 0, start = 0, pairs = 0; at < firsts.length; at++) {
    pairs += pairsBelow(firsts[at]);
    if (pairs < PAIRS_PER_SHARD && at < firsts.length - 1) continue;
    shards.push(firsts.slice(start, at + 1));
    start = at + 1;
    pairs = 0;
  }
  return shards;
}

/** Gives a function from the kind of table to its lines, as UTF-8. */
export function mosesTablePrinter(
  table: PhraseTableData,
  executor: Executor,
  escapeWord: WordEscape = escapeMoses,
): (kind: MosesTableKind) => AsyncIterable<Uint8Array> {
  const spellings = mapSides(table.vocabularies, (vocabulary) => spell(vocabulary, escapeWord));
  const shards = shardsOf(table, spellings.source);
  return (kind) => executor.map(printTable, { table, spellings, kind }, shards, kind === 'phrases' ? undefined : kind);
}

/** The reordering table is written only if the table has a reordering model. */
export async function writeMosesTables(
  table: PhraseTableData,
  files: MosesTableFiles,
  executor: Executor,
  escapeWord?: WordEscape,
): Promise<void> {
  const print = mosesTablePrinter(table, executor, escapeWord);
  await writeTextFile(files.phrases, print('phrases'));
  if (files.reordering !== undefined && table.reorderingModel)
    await writeTextFile(files.reordering, print('reordering'));
}
