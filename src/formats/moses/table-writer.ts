/** Writes Moses's text tables: from a finished table, or while the pairs are being scored. */

import { pipeline, Readable, Transform } from 'node:stream';
import { type Executor, shardSpans, type Task, together } from '../../core/executor.js';
import { mapSides } from '../../corpus/corpus.js';
import { inOutputStep } from '../../io/output/output-step.js';
import { type TextPieces, writeTextFile } from '../../io/text-output.js';
import { planScoring, type ScoringPlan } from '../../phrases/build-table.js';
import { tableOfPart } from '../../phrases/join-parts.js';
import type { PhraseInputs, PhraseOptions } from '../../phrases/options.js';
import { scorePairsTask } from '../../phrases/pair-scorer.js';
import type { PhraseTableData, TableHeading } from '../../phrases/phrase-table.js';
import { type PhraseShare, rankedShares } from '../../phrases/ranked-shares.js';
import { escapeMoses, type WordEscape } from './escape.js';
import { firstPhrases, type Lines, type Printing, type Spellings, spell, TablePrinter } from './table-printer.js';
import type { MosesTableFiles } from './table-reader.js';

/** A file's path, or a function that takes its text. */
type Destination = string | ((lines: TextPieces) => Promise<void>);
/** The reordering table is written only if there is a reordering model. */
type Destinations = { readonly [Kind in keyof MosesTableFiles]: Destination };

const PAIRS_PER_SHARD = 20_000;

/** A shard lists one-word source phrases. */
export const printTable: Task<Printing & { readonly table: PhraseTableData }, Int32Array, Lines> = {
  label: 'Writing phrase pairs',
  local: true,
  prepare(shared) {
    const printer = new TablePrinter(shared);
    return (phrases) => printer.print(shared.table, phrases);
  },
};

export const scoreAndPrint: Task<Printing & ScoringPlan, PhraseShare, Lines & { readonly pairs: number }> = {
  label: 'Scoring and writing phrase pairs',
  local: true,
  prepare(shared) {
    const score = scorePairsTask.prepare(shared.scoring);
    const printer = new TablePrinter(shared);
    return (shard) => {
      const table = tableOfPart(score(shard), shared.heading);
      return { ...printer.print(table, firstPhrases(table, shared.spellings.source)), pairs: table.counts.length };
    };
  },
};

/** Runs of one-word phrases in byte order, with `PAIRS_PER_SHARD` pairs below them on average. */
function shardsOf(table: PhraseTableData, spellings: Spellings): Int32Array[] {
  const firsts = firstPhrases(table, spellings);
  const size = Math.ceil((firsts.length * PAIRS_PER_SHARD) / table.counts.length);
  return shardSpans(firsts.length, size).map(({ start, end }) => firsts.slice(start, end));
}

function printingOf(heading: TableHeading, destinations: Destinations, escapeWord: WordEscape): Printing {
  return {
    spellings: mapSides(heading.vocabularies, (vocabulary) => spell(vocabulary, escapeWord)),
    withReordering: destinations.reordering !== undefined && heading.reorderingModel !== undefined,
  };
}

/** Both tables are written in one pass. */
async function writeLines(source: AsyncIterable<Lines>, destinations: Destinations, { withReordering }: Printing) {
  const parts = Readable.from(source);
  const write = async (kind: keyof Lines, destination: Destination): Promise<void> => {
    const lines = new Transform({
      objectMode: true,
      highWaterMark: 1,
      transform(part: Lines, _, done) {
        for (const piece of part[kind]) this.push(piece);
        done();
      },
    });
    // An error reaches each destination through its lines.
    pipeline(parts, lines, () => {});
    try {
      await (typeof destination === 'string' ? writeTextFile(destination, lines) : destination(lines));
    } catch (error) {
      parts.destroy(error as Error);
      throw error;
    }
  };
  const { phrases, reordering } = destinations;
  await inOutputStep(() =>
    together([write('phrases', phrases), withReordering && reordering && write('reordering', reordering)]),
  );
}

/** Writes a table as Moses's text files, sorted as its binarisers need them. */
export async function writeMosesTables(
  table: PhraseTableData,
  destinations: Destinations,
  executor: Executor,
  escapeWord: WordEscape = escapeMoses,
): Promise<void> {
  const printing = printingOf(table, destinations, escapeWord);
  const shards = shardsOf(table, printing.spellings.source);
  await writeLines(executor.map(printTable, { ...printing, table }, shards), destinations, printing);
}

/**
 * Writes what `buildPhraseTable` and `writeMosesTables` would, but never holds the table. Gives its number of pairs.
 * A reordering table's model is `word` unless the options name another.
 */
export async function streamMosesTables(
  inputs: PhraseInputs,
  options: PhraseOptions,
  destinations: Destinations,
  executor: Executor,
  escapeWord: WordEscape = escapeMoses,
): Promise<number> {
  const { reordering = destinations.reordering === undefined ? undefined : 'word' } = options;
  const plan = await planScoring(inputs, { ...options, reordering }, executor);
  const printing = printingOf(plan.heading, destinations, escapeWord);
  const shards = rankedShares(plan.scoring.extraction, printing.spellings.source.ranks);
  let pairs = 0;
  async function* counted(): AsyncGenerator<Lines> {
    for await (const part of executor.map(scoreAndPrint, { ...printing, ...plan }, shards)) {
      pairs += part.pairs;
      yield part;
    }
  }
  await writeLines(counted(), destinations, printing);
  return pairs;
}
