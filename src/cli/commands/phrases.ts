import { UsageError } from '../../core/errors.js';
import { escapeMoses, tokenizedEscape } from '../../formats/moses/escape.js';
import { extractFiles, writeMosesExtract } from '../../formats/moses/extract.js';
import { streamMosesTables } from '../../formats/moses/table-writer.js';
import { loadPhraseInputs, type PhraseRequest } from '../../jobs/phrases.js';
import { EXTRA_SCORES, type ExtraScore } from '../../phrases/extra-scores.js';
import {
  DEFAULT_MAX_LENGTH,
  DEFAULT_MAX_TREE_LENGTH,
  PAIR_KINDS,
  type PairKind,
  type PhraseOptions,
} from '../../phrases/options.js';
import { MAX_PHRASE_LENGTH } from '../../phrases/phrase-table.js';
import { SMOOTHINGS } from '../../phrases/smoothing.js';
import { type PairStatistics, pairStatistics } from '../../phrases/statistics.js';
import { Vocabulary } from '../../text/vocabulary.js';
import { formatColumns } from '../columns.js';
import type { CommandContext } from '../context.js';
import { type CorpusFlags, corpusRequest } from '../corpus-options.js';
import type { JobCommand } from '../job-command.js';
import { repeated, someOf, wholeNumber } from '../options.js';

interface Flags
  extends CorpusFlags,
    Pick<PhraseRequest, 'wordLinks' | 'lowercase'>,
    Omit<PhraseOptions, 'kinds' | 'reordering'> {
  readonly treebank?: string;
  readonly pairs?: PairKind[];
  readonly reorderingTable?: string;
  readonly hierarchical?: boolean;
  readonly extract?: string;
  readonly statistics?: boolean;
}

function requestOf(paths: string[], flags: Flags): PhraseRequest {
  const { treebank, wordLinks, lowercase, from, to, encoding } = flags;
  if (treebank === undefined) return { corpus: corpusRequest(paths, flags), wordLinks, lowercase };
  if (paths.length > 0 || flags.source) throw new UsageError('--treebank brings its own text, so name no corpus.');
  return { treebank, wordLinks, lowercase, from, to, encoding };
}

function describeStatistics(statistics: PairStatistics): string {
  const rows = PAIR_KINDS.map((kind) => {
    const { tokens, types, complement } = statistics[kind];
    return [kind.toUpperCase(), ...[Math.round(tokens), types, complement].map(String)];
  });
  return formatColumns([['Pairs', 'Tokens', 'Types', 'Only here'], ...rows], (column) => column > 0);
}

async function run(paths: string[], flags: Flags, context: CommandContext): Promise<void> {
  const { reorderingTable, hierarchical, extract } = flags;
  const request = requestOf(paths, flags);
  if ((hierarchical || flags.reorderingBackOff) && reorderingTable === undefined && extract === undefined) {
    throw new UsageError('--hierarchical and --reordering-back-off need --reordering-table.');
  }
  if (reorderingTable !== undefined && (flags.statistics || flags.json)) {
    throw new UsageError('--statistics and --json make no table, so leave out --reordering-table.');
  }
  const reordering = hierarchical ? 'hierarchical' : undefined;
  const options: PhraseOptions = { ...flags, kinds: flags.pairs, reordering };

  const { executor, reporter, print } = context;
  const inputs = await loadPhraseInputs(request, context);
  const words = (): string[] => Object.values(inputs.corpus).flatMap((text) => new Vocabulary(text.vocabulary).words());
  const escapeWord = flags.tokenized ? tokenizedEscape(words()) : escapeMoses;
  if (extract !== undefined) await writeMosesExtract(extract, inputs, options, escapeWord);
  if (flags.statistics || flags.json) {
    const statistics = await pairStatistics(inputs, options, executor);
    return context.report(statistics, describeStatistics(statistics));
  }
  const destinations = { phrases: print, reordering: reorderingTable };
  reporter.note(`${await streamMosesTables(inputs, options, destinations, executor, escapeWord)} phrase pairs.`);
}

export function define(command: JobCommand): void {
  const length = wholeNumber(1, MAX_PHRASE_LENGTH);
  const extraScores = Object.keys(EXTRA_SCORES) as ExtraScore[];
  command
    .description("extract and score phrase pairs, and print them as Moses's phrase table")
    .option(
      '--word-links <file>',
      'Pharaoh links (default: align the corpus); repeat it to pool several alignments',
      repeated,
    )
    .option('--treebank <path>', 'take the text and all links from a treebank or model folder, or a treebank file')
    .option('--lowercase', 'lower-case the text')
    .option('--reordering-table <file>', 'also write an msd-bidirectional-fe reordering table')
    .writes()
    .option('--extract <stem>', "also write every instance, as Moses's extract does: STEM, STEM.inv, STEM.o")
    .writes({ files: extractFiles })
    .option('--statistics', 'print counts of each kind of pair instead of the table; --json does so too')
    .optionsGroup('Extraction options:')
    .option(
      '--pairs <kinds>',
      'word and phrase pairs from the corpus or the treebank: some of wc,pc,wt,pt (default: all there are)',
      someOf(PAIR_KINDS),
    )
    .option('--max-length <n>', 'longest phrase from word links', length, DEFAULT_MAX_LENGTH)
    .option('--max-tree-length <n>', `longest phrase from tree links (default: ${DEFAULT_MAX_TREE_LENGTH})`, length)
    .option('--single-words', 'also take each link of a word with several links as a word pair')
    .option('--every-word', 'guess a translation for each source word that has none')
    .optionsGroup('Scoring options:')
    .choice('--smoothing <method>', 'of the phrase probabilities', SMOOTHINGS, 'none')
    .option('--hierarchical', 'find orientations by blocks of any size, not by single links')
    .option('--reordering-back-off', "smooth orientations towards those of a pair's outer words")
    .option('--extra-scores <names>', `more columns: ${extraScores.join(', ')}`, someOf(extraScores))
    .option('--max-targets <n>', 'keep the best N pairs of each source phrase', wholeNumber(1))
    .option('--max-singleton-length <n>', 'drop longer pairs that occur once, but none with a one-word source', length)
    .corpusArgument()
    .outputOption()
    .examples(
      'twinbank phrases train --from de --to en --lowercase --out phrase-table.gz',
      'twinbank phrases train --from de --to en --tokenized --word-links aligned.txt \\',
      '  --smoothing kneser-ney --out phrase-table --reordering-table reordering-table',
      'twinbank phrases --treebank bank --lowercase --statistics',
    )
    .job(run);
}
