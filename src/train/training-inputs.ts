/** Reads the text to learn from: a corpus, a parallel treebank, or both. */

import type { DiskArray } from '../core/disk-array.js';
import { InputError, UsageError } from '../core/errors.js';
import { indicesWhere, type Rows, RowsBuilder, selectRows } from '../core/rows.js';
import { concatCorpora } from '../corpus/concat.js';
import {
  decodeText,
  type EncodedText,
  mapSides,
  type ParallelCorpus,
  type Sides,
  selectPairs,
  textInMemory,
} from '../corpus/corpus.js';
import { usablePairs } from '../corpus/filter.js';
import { concatOrigins, selectOrigins } from '../corpus/origins.js';
import type { PairStream } from '../corpus/text-pair.js';
import { type CorpusRequest, type EncodeOptions, encodePairs } from '../inputs/load-corpus.js';
import { openCorpus } from '../inputs/open-corpus.js';
import { contextNumber, type MemoryInputs } from '../memory/trained-memory.js';
import { type KeyManner, takeAccessKey } from '../message/access-keys.js';
import { HABIT_SAMPLE, learnKeyManner } from '../message/habits.js';
import { categoryOfForm } from '../message/plurals.js';
import type { Job } from '../runtime/stages.js';
import { selectTrees } from '../syntax/trees.js';
import { splitTokens } from '../text/whitespace.js';
import { spelling } from '../treebank/corrections/find-pairs.js';
import { type LinkedTreebank, selectCorrectedLinks, selectTreeLinks } from '../treebank/treebank.js';
import { withLearntPairs } from './learnt-pairs.js';
import type { Recipe } from './recipes.js';
import {
  type AnnotationRequest,
  encodingFor,
  hasOwnAnnotation,
  type TrainingCorpus,
  trainingCorpus,
} from './training-corpus.js';

export type TrainingRequest = CorpusRequest & AnnotationRequest;

export async function readGivenTreebank(request: TrainingRequest, job: Job): Promise<LinkedTreebank | undefined> {
  const { treebank, sourceTrees, targetTrees, wordLinks } = request;
  if (!treebank) return undefined;
  if (sourceTrees ?? targetTrees ?? wordLinks) {
    throw new UsageError('--treebank does not go with --source-trees, --target-trees or --word-links.');
  }
  const { readTreebank } = await import('../store/treebank-files.js');
  return readTreebank(treebank, { ...request, reporter: job.reporter });
}

/** Equal for two copies of a pair, however each was tokenised and cased. */
const keyOf = ({ source, target }: Sides<string>): string =>
  [source, target].map((text) => splitTokens(text.normalize().toLowerCase()).join('')).join(' ');

function keysOf(corpus: ParallelCorpus): string[] {
  const lines = mapSides(corpus, (text) => Array.from(decodeText(text), spelling));
  return lines.source.map((source, pair) => keyOf({ source, target: lines.target[pair] }));
}

/** The treebank's pairs, less the `excluded` ones, and then the other pairs of the corpus. */
export function withTreebank<D extends DiskArray = never>(
  training: TrainingCorpus<D>,
  treebank: LinkedTreebank | undefined,
  excluded: readonly Sides<string>[] = [],
): TrainingCorpus<D> {
  if (!treebank) return training;
  const corpus = mapSides(training.corpus, textInMemory);
  const [given, own] = [keysOf(treebank.corpus), keysOf(corpus)];
  const [givenKeys, excludedKeys] = [new Set(given), new Set(excluded.map(keyOf))];
  const shared = (keys: readonly string[]): number => keys.filter((key) => givenKeys.has(key)).length;
  // A Sub-Tree Aligner file does not name its languages, so only its text can show that it faces the other way.
  if (shared(own.map((key) => key.split(' ').reverse().join(' '))) > Math.max(1, 2 * shared(own))) {
    const { source, target } = training.languages;
    throw new InputError(
      `the treebank has the corpus's pairs with ${target} first, but ${source} must come first. Swap its sides, or --from and --to.`,
    );
  }
  const used = usablePairs(treebank.corpus).kept.filter((pair) => !excludedKeys.has(given[pair]));
  const others = indicesWhere(own.length, (pair) => !givenKeys.has(own[pair]));
  return {
    ...training,
    corpus: concatCorpora([selectPairs(treebank.corpus, used), selectPairs(corpus, others)]),
    origins: concatOrigins([selectOrigins(treebank.origins, used), selectOrigins(training.origins, others)]),
    correctedLinks: treebank.correctedLinks && selectCorrectedLinks(treebank.correctedLinks, used),
    givenTreebank: {
      trees: mapSides(treebank.trees, (trees) => selectTrees(trees, used)),
      treeLinks: selectTreeLinks(treebank.treeLinks, used),
    },
  };
}

const storedText = (text: string): Uint8Array => Buffer.from(text.trim().replace(/[\r\u0085\u2028\u2029]/g, ' '));

/** Keeps what the corpus's tokens do not show: each pair's texts, its context and its access key. */
class WrittenPairs {
  readonly texts = { source: new RowsBuilder(Uint8Array), target: new RowsBuilder(Uint8Array) };
  readonly namedContexts: Record<number, string> = {};
  readonly hasKey: boolean[] = [];
  /** The first few that have a key. */
  readonly keyed: string[] = [];

  async *keep(pairs: PairStream): PairStream {
    for await (const batch of pairs) {
      for (const pair of batch) {
        const { source, target } = pair.written ?? pair;
        if (pair.context) this.namedContexts[this.hasKey.length] = pair.context;
        const hasKey = takeAccessKey(source).key !== undefined;
        this.texts.source.addRow(storedText(source));
        this.texts.target.addRow(storedText(target));
        this.hasKey.push(hasKey);
        if (hasKey && this.keyed.length < HABIT_SAMPLE) this.keyed.push(target);
      }
      yield batch;
    }
  }
}

function tokenizedLines(text: EncodedText): Rows<Uint8Array> {
  const lines = new RowsBuilder(Uint8Array);
  for (const tokens of decodeText(text)) lines.addRow(Buffer.from(tokens.join(' ')));
  return lines.build();
}

export interface TrainingInputs<D extends DiskArray = never> {
  readonly training: TrainingCorpus<D>;
  /** For the translation memory. */
  readonly writtenPairs?: MemoryInputs;
  readonly accessKeys?: KeyManner;
}

export interface ReadingOptions<D extends DiskArray> extends Pick<EncodeOptions<D>, 'disk' | 'onShard'> {
  /** Keeps what a translation memory needs. */
  readonly wantsMemory?: boolean;
}

export async function readTrainingInputs<D extends DiskArray = never>(
  request: TrainingRequest & { readonly out?: string },
  recipe: Recipe,
  job: Job,
  { wantsMemory = false, ...reading }: ReadingOptions<D> = {},
): Promise<TrainingInputs<D>> {
  const alone = request.inputs.length === 0 ? await readGivenTreebank(request, job) : undefined;
  if (alone) {
    const { source, target } = alone.corpus;
    const { training } = await trainingCorpus(alone, request, recipe, job);
    const writtenPairs = wantsMemory
      ? { source, sources: tokenizedLines(source), translations: tokenizedLines(target), tokenized: true }
      : undefined;
    return { training: withTreebank(training, alone), writtenPairs };
  }
  const { languages, pairs } = await openCorpus(request, job.reporter);
  const given = await readGivenTreebank({ ...request, from: languages.source, to: languages.target }, job);
  // The user's own trees and links are for the corpus's pairs alone, and learnt pairs are raw text.
  const folder = hasOwnAnnotation(request) || request.tokenized ? undefined : request.out;
  const all = folder === undefined ? pairs() : withLearntPairs(pairs(), folder, languages, job.reporter);
  const written = new WrittenPairs();
  const loaded = await encodePairs<D>(
    wantsMemory ? written.keep(all) : all,
    { ...(await encodingFor(request, languages, given)), ...reading },
    job,
  );
  const { training, slipped, partners } = await trainingCorpus(loaded, request, recipe, job, { repairs: true });
  if (!wantsMemory) return { training: withTreebank(training, given) };
  const targets = written.texts.target.build();
  const { pluralForms } = loaded.origins;
  const contexts = Uint8Array.from(written.hasKey, (hasKey, pair) =>
    contextNumber({ hasKey, plural: categoryOfForm(pluralForms?.[pair] ?? 0) }),
  );
  const writtenPairs = {
    source: textInMemory(loaded.corpus.source),
    sources: written.texts.source.build(),
    translations: partners ? selectRows(targets, partners) : targets,
    namedContexts: written.namedContexts,
    tokenized: Boolean(request.tokenized),
    contexts,
    pairs: slipped && indicesWhere(slipped.length, (pair) => !slipped[pair]),
  };
  return {
    training: withTreebank(training, given),
    writtenPairs,
    accessKeys: learnKeyManner(written.keyed),
  };
}
