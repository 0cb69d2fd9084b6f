/** How the pairs from word links and from tree links compare: Tables 6 and 7 and Figures 2 and 3 of the paper. */
import type { Executor, Task } from '../core/executor.js';
import type { Span } from '../core/rows.js';
import { mapSides, type Sides } from '../corpus/corpus.js';
import { Vocabulary } from '../text/vocabulary.js';
import { type Extraction, planExtraction } from './instances.js';
import { type Occurrences, shardOccurrences } from './occurrences.js';
import { type ExtractionOptions, PAIR_KINDS, type PairKind, type PhraseInputs } from './options.js';
import { MAX_PHRASE_LENGTH } from './phrase-table.js';
import { LENGTH, type PhraseTally, POSITION } from './phrase-tally.js';
import { PARTNER_FIELDS, PhraseWalk, TREE_INSTANCES, UNITS } from './phrase-walk.js';

export interface KindStatistics<Phrase = string[]> {
  /** Instances. */
  tokens: number;
  /** Distinct pairs. */
  types: number;
  /** Distinct pairs that the other origin lacks. */
  complement: number;
  /** The most frequent of those, in falling order. */
  commonestOnlyHere: (Sides<Phrase> & { readonly count: number })[];
}

/** Counts of the word and phrase pairs from word links and from tree links. */
export type PairStatistics<Phrase = string[]> = Record<PairKind, KindStatistics<Phrase>>;

const EXAMPLES = 10;

function emptyStatistics<Phrase>(): PairStatistics<Phrase> {
  const empty = (): KindStatistics<Phrase> => ({ tokens: 0, types: 0, complement: 0, commonestOnlyHere: [] });
  return { wc: empty(), pc: empty(), wt: empty(), pt: empty() };
}

/** The sort is stable, so the first of equally frequent pairs stay. */
const commonest = <T extends { count: number }>(pairs: T[]): T[] =>
  pairs.sort((a, b) => b.count - a.count).slice(0, EXAMPLES);

class PairComparer extends PhraseWalk {
  private statistics = emptyStatistics<Span>();

  run(shard: Occurrences): PairStatistics<Span> {
    this.statistics = emptyStatistics();
    this.walk(shard);
    return this.statistics;
  }

  protected complete(position: number, length: number, { records, end }: PhraseTally): void {
    const { wc, pc, wt, pt } = this.statistics;
    for (let at = 0; at < end; at += PARTNER_FIELDS) {
      const treeCount = records[at + TREE_INSTANCES];
      const corpusCount = records[at + UNITS] / this.unitsPerCount - treeCount;
      const isWord = length === 1 && records[at + LENGTH] === 1;
      const fromCorpus = isWord ? wc : pc;
      const fromTrees = isWord ? wt : pt;
      fromCorpus.tokens += corpusCount;
      fromTrees.tokens += treeCount;
      if (corpusCount > 0) fromCorpus.types++;
      if (treeCount > 0) fromTrees.types++;
      if (corpusCount > 0 && treeCount > 0) continue;
      const kind = treeCount > 0 ? fromTrees : fromCorpus;
      const count = corpusCount + treeCount;
      kind.complement++;
      if (kind.commonestOnlyHere.length === EXAMPLES && count <= kind.commonestOnlyHere[EXAMPLES - 1].count) continue;
      const source = { start: position, end: position + length };
      const target = { start: records[at + POSITION], end: records[at + POSITION] + records[at + LENGTH] };
      kind.commonestOnlyHere = commonest([...kind.commonestOnlyHere, { source, target, count }]);
    }
  }
}

export const comparePairsTask: Task<Extraction, Occurrences, PairStatistics<Span>> = {
  label: 'Comparing phrase pairs',
  local: true,
  prepare(extraction) {
    const comparer = new PairComparer(extraction, 'source');
    return (shard) => comparer.run(shard);
  },
};

/** Unless `maxTreeLength` is given, tree links of any length count, as in the paper. */
export async function pairStatistics(
  inputs: PhraseInputs,
  options: ExtractionOptions,
  executor: Executor,
): Promise<PairStatistics> {
  const { corpus } = inputs;
  const extraction = planExtraction(inputs, { ...options, maxTreeLength: options.maxTreeLength ?? MAX_PHRASE_LENGTH });
  const vocabularies = mapSides(corpus, (text) => new Vocabulary(text.vocabulary));
  const shards = shardOccurrences(corpus.source.sentences, vocabularies.source.size, extraction.leftOut);
  const totals = emptyStatistics<string[]>();
  for await (const statistics of executor.map(comparePairsTask, extraction, shards)) {
    for (const kind of PAIR_KINDS) {
      const [total, part] = [totals[kind], statistics[kind]];
      total.tokens += part.tokens;
      total.types += part.types;
      total.complement += part.complement;
      const spelt = part.commonestOnlyHere.map((pair) => ({
        ...mapSides(pair, ({ start, end }, side) =>
          vocabularies[side].wordsOf(corpus[side].sentences.values.subarray(start, end)),
        ),
        count: pair.count,
      }));
      total.commonestOnlyHere = commonest([...total.commonestOnlyHere, ...spelt]);
    }
  }
  return totals;
}
