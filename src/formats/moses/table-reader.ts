/**
 * Reads Moses's text tables, whose lines may come in any order:
 *
 *     source ||| target ||| scores ||| 0-0 1-1 ||| c(e) c(f) c(f,e)
 *     source ||| target ||| M S D M S D
 */
import { sharedArray } from '../../core/arrays.js';
import { Column } from '../../core/columns.js';
import { PairIndex } from '../../core/pair-index.js';
import { mapSides } from '../../corpus/corpus.js';
import { faultIn, type TextOptions } from '../../io/text-input.js';
import {
  LOWEST_SCORE,
  MAX_PHRASE_LENGTH,
  type PhraseTableData,
  REORDERING_SCORES,
  type ReorderingModel,
  STANDARD_SCORES,
} from '../../phrases/phrase-table.js';
import { PhraseTableBuilder } from '../../phrases/table-builder.js';
import { VocabularyBuilder } from '../../text/vocabulary.js';
import { unescapeMoses } from './escape.js';
import { TableScanner } from './table-scanner.js';

export interface MosesTableFiles {
  readonly phrases: string;
  readonly reordering?: string;
}

export interface MosesTableSource extends MosesTableFiles, TextOptions {
  /** Default: `word`. */
  readonly reorderingModel?: ReorderingModel;
  /** Turns `&apos;` and the like into characters. Default: true. */
  readonly unescape?: boolean;
}

/** Two hashes of the words of each line, which together name a pair in both tables. */
type PairKeys = Int32Array;

export interface KeyedPhrases {
  readonly table: PhraseTableData;
  readonly keys: PairKeys;
  /** The line of each of the table's pairs, not counting blank ones. */
  readonly lines: Int32Array;
}

export interface KeyedReordering {
  readonly keys: PairKeys;
  /** `REORDERING_SCORES` for each line. */
  readonly scores: Float32Array;
}

const logOf = (probability: number): number => Math.max(LOWEST_SCORE, Math.log(probability));

export async function readReorderingTable(path: string, options: TextOptions = {}): Promise<KeyedReordering> {
  const scanner = new TableScanner(path);
  const keys = new Column(Int32Array);
  const scores = new Column(Float32Array);
  await scanner.eachLine(options, () => {
    scanner.startPair();
    while (scanner.nextWord());
    while (scanner.nextWord());
    keys.push(scanner.firstHash);
    keys.push(scanner.secondHash);
    const end = scores.length + REORDERING_SCORES;
    while (scores.length < end && scanner.startValue()) scores.push(logOf(scanner.amount()));
    if (scores.length < end || scanner.startValue()) {
      throw scanner.fault('a line must read "source ||| target ||| six scores" (msd-bidirectional-fe).');
    }
  });
  return { keys: keys.build(), scores: scores.build() };
}

/** The first four columns get the standard names, and any others `score4`, `score5` and so on. */
export async function readPhraseTable(input: MosesTableSource): Promise<KeyedPhrases> {
  const { unescape: unescaping = true } = input;
  const vocabularies = { source: new VocabularyBuilder(), target: new VocabularyBuilder() };
  const scanner = new TableScanner(input.phrases);
  const readPhrase = (vocabulary: VocabularyBuilder): number[] => {
    const words: number[] = [];
    while (scanner.nextWord()) {
      const escaped = unescaping && scanner.hasAmpersand;
      words.push(
        escaped
          ? vocabulary.add(unescapeMoses(scanner.item()))
          : vocabulary.add(scanner.text, scanner.start, scanner.end),
      );
    }
    if (words.length > MAX_PHRASE_LENGTH) throw scanner.fault(`a phrase has more than ${MAX_PHRASE_LENGTH} words.`);
    return words;
  };
  let builder: PhraseTableBuilder | undefined;
  const keys = new Column(Int32Array);
  let columns = 0;
  await scanner.eachLine(input, () => {
    scanner.startPair();
    const source = readPhrase(vocabularies.source);
    const target = readPhrase(vocabularies.target);
    keys.push(scanner.firstHash);
    keys.push(scanner.secondHash);
    const scores: number[] = [];
    while (scanner.startValue()) scores.push(logOf(scanner.amount()));
    if (source.length === 0 || scores.length === 0)
      throw scanner.fault('a line must read "source ||| target ||| scores".');
    columns ||= scores.length;
    if (scores.length !== columns) throw scanner.fault(`there are ${scores.length} scores here, but ${columns} above.`);
    const links: [number, number][] = [];
    while (scanner.startValue()) links.push(scanner.link(source.length, target.length));
    const counts: number[] = [];
    while (scanner.startValue()) counts.push(scanner.amount());
    const phraseCounts = counts.length >= 2 ? { target: counts[0], source: counts[1] } : undefined;
    builder ??= new PhraseTableBuilder(scores.map((_, column) => STANDARD_SCORES[column] ?? `score${column}`));
    builder.add({ source, target, scores, links, count: counts[2], phraseCounts });
  });
  if (!builder) throw faultIn(input.phrases, 'this phrase table is empty.');
  const table = builder.build(mapSides(vocabularies, (vocabulary) => vocabulary.build()));
  return { table, keys: keys.build(), lines: builder.order };
}

/** Gives each pair its reordering scores, or zeros if it has none. */
export function joinTables(
  { table, keys, lines }: KeyedPhrases,
  entries: KeyedReordering,
  reorderingModel: ReorderingModel = 'word',
): PhraseTableData {
  let index: { keys: PairIndex; lines: Int32Array } | undefined;
  // Moses writes both tables in the same order, and then no index is needed.
  const entryOf = (line: number): number => {
    if (keys[2 * line] === entries.keys[2 * line] && keys[2 * line + 1] === entries.keys[2 * line + 1]) return line;
    if (!index) {
      index = { keys: new PairIndex(entries.keys.length / 2), lines: new Int32Array(entries.keys.length / 2) };
      for (let at = 0; at < index.lines.length; at++) {
        index.lines[index.keys.add(entries.keys[2 * at], entries.keys[2 * at + 1])] = at;
      }
    }
    return index.lines[index.keys.find(keys[2 * line], keys[2 * line + 1])] ?? -1;
  };
  const reordering = Array.from({ length: REORDERING_SCORES }, () => sharedArray(Float32Array, lines.length));
  for (let pair = 0; pair < lines.length; pair++) {
    const at = REORDERING_SCORES * entryOf(lines[pair]);
    for (let i = 0; at >= 0 && i < REORDERING_SCORES; i++) reordering[i][pair] = entries.scores[at + i];
  }
  return { ...table, reorderingModel, reordering };
}

/** Reads a Moses phrase table, and its reordering table if one is named. */
export async function readMosesTables(input: MosesTableSource): Promise<PhraseTableData> {
  const phrases = await readPhraseTable(input);
  if (input.reordering === undefined) return phrases.table;
  return joinTables(phrases, await readReorderingTable(input.reordering, input), input.reorderingModel);
}
