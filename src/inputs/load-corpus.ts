import { basename } from 'node:path';
import { Column } from '../core/columns.js';
import type { Disk, DiskArray } from '../core/disk-array.js';
import { inlineExecutor } from '../core/executor.js';
import { readAhead, rejoined } from '../core/read-ahead.js';
import { RowsBuilder } from '../core/rows.js';
import { mapSides, type ParallelCorpus, type Sides, swapSides } from '../corpus/corpus.js';
import { encodePairsTask, TextMerger } from '../corpus/encode-lines.js';
import type { PairOrigins } from '../corpus/origins.js';
import { noting, type PairStream, type TextPair } from '../corpus/text-pair.js';
import type { Tokenization } from '../corpus/tokenization.js';
import { pluralCategory, pluralFormOf } from '../message/plurals.js';
import { plainPair } from '../message/training-text.js';
import type { Runtime } from '../runtime/runtime.js';
import { learnLetters } from '../text/alphabet.js';
import { type TokenizingRequest, tokenizingOf } from '../text/tokenizer.js';
import { type CorpusRequest, openCorpus } from './open-corpus.js';

export type { CorpusInput, CorpusRequest } from './open-corpus.js';

/** A corpus as word ids, with its languages and the place that each pair came from. */
export interface LoadedCorpus<D extends DiskArray = never> extends Tokenization {
  /** Tokenised and cased. It holds every pair, even empty and overlong ones: see `usablePairs`. */
  readonly corpus: ParallelCorpus<D>;
  readonly origins: PairOrigins;
  readonly languages: Sides<string>;
}

/** A corpus of one shard starts no threads. */
const SHARD_CHARACTERS = 1 << 21;

class OriginsBuilder {
  private readonly files: string[] = [];
  private readonly fileIndices = new Column(Uint32Array);
  private readonly lines = new Column(Uint32Array);
  private readonly ids = new RowsBuilder(Uint8Array);
  private readonly pluralForms = new Column(Uint8Array);

  constructor(private readonly targetLanguage: string) {}

  add({ file, line, id, count }: TextPair): void {
    this.pluralForms.push(count === undefined ? 0 : pluralFormOf(pluralCategory(this.targetLanguage, count)));
    if (file !== this.files.at(-1)) this.files.push(file);
    this.fileIndices.push(this.files.length - 1);
    this.lines.push(line);
    if (id) this.ids.addRow(Buffer.from(id));
    else this.ids.endRow();
  }

  build(keepFolders: boolean): PairOrigins {
    const pluralForms = this.pluralForms.build();
    return {
      files: keepFolders ? this.files : this.files.map((file) => basename(file)),
      fileIndices: this.fileIndices.build(),
      lines: this.lines.build(),
      ids: this.ids.build(),
      pluralForms: pluralForms.some(Boolean) ? pluralForms : undefined,
    };
  }
}

/** The last shard may be empty. */
async function* cutIntoShards(pairs: PairStream, asMessages: boolean): AsyncGenerator<Sides<string>> {
  let lines: Sides<string[]> = { source: [], target: [] };
  let characters = 0;
  const joined = (): Sides<string> => mapSides(lines, (side) => [...side, ''].join('\n'));
  for await (const batch of pairs) {
    for (const pair of batch) {
      const { source, target } = asMessages ? plainPair(pair) : pair;
      lines.source.push(source);
      lines.target.push(target);
      characters += pair.source.length + pair.target.length + 2;
      if (characters < SHARD_CHARACTERS) continue;
      yield joined();
      lines = { source: [], target: [] };
      characters = 0;
    }
  }
  yield joined();
}

export interface EncodeOptions<D extends DiskArray = never>
  extends TokenizingRequest,
    Pick<Tokenization, 'segmenters'> {
  readonly languages: Sides<string>;
  /** Reads raw text as a translator does, without its access keys and other soft features. */
  readonly asMessages?: boolean;
  /** Adds the letters that the first shard of a raw text shows. */
  readonly learnsLetters?: boolean;
  /** Keeps whole paths in the origins, for a report rather than a model. */
  readonly keepFolders?: boolean;
  /** Takes the tokens of a large corpus. */
  readonly disk?: Disk<D>;
  /** Hears of each shard, and may throw to stop the reading. */
  readonly onShard?: (shard: ParallelCorpus) => void;
}

/** Tokenises and encodes pairs as they arrive, and forgets where they came from. */
export async function encodeSides<D extends DiskArray = never>(
  pairs: PairStream,
  options: EncodeOptions<D>,
  runtime: Pick<Runtime, 'executor'>,
): Promise<Omit<LoadedCorpus<D>, 'origins'>> {
  const { languages, tokenized, segmenters, asMessages = false, learnsLetters, disk, onShard } = options;
  const { head, rest } = await readAhead(cutIntoShards(pairs, asMessages && !tokenized), 2);
  const lines = learnsLetters && !tokenized ? mapSides(head[0], (text) => text.split('\n')) : undefined;
  const letters = mapSides(languages, (language, side) => {
    const learnt = lines ? learnLetters(lines[side], swapSides(lines)[side]) : '';
    return [...new Set(learnt + tokenizingOf(options, language).letters)].join('');
  });
  const tokenizing = mapSides(letters, (own, side) => ({ tokenized, letters: own, segmenter: segmenters?.[side] }));
  const executor = head.length > 1 ? runtime.executor : inlineExecutor;
  const mergers = mapSides(languages, () => new TextMerger(undefined, disk));
  for await (const encoded of executor.map(encodePairsTask, { languages, tokenizing }, rejoined(head, rest))) {
    onShard?.(encoded);
    mapSides(mergers, (merger, side) => merger.add(encoded[side]));
  }
  const corpus = mapSides(mergers, (merger) => merger.build());
  return {
    corpus,
    languages,
    ...((letters.source || letters.target) && { letters }),
    ...(segmenters && { segmenters }),
  };
}

/** Tokenises and encodes pairs as they arrive. */
export async function encodePairs<D extends DiskArray = never>(
  pairs: PairStream,
  options: EncodeOptions<D>,
  runtime: Pick<Runtime, 'executor'>,
): Promise<LoadedCorpus<D>> {
  const origins = new OriginsBuilder(options.languages.target);
  const noted = noting(pairs, (pair) => origins.add(pair));
  const { corpus, ...tokenization } = await encodeSides(noted, options, runtime);
  return { corpus, origins: origins.build(options.keepFolders ?? false), ...tokenization };
}

/** Reads, tokenises and encodes a corpus in any supported format. */
export async function loadCorpus(
  request: CorpusRequest & Pick<EncodeOptions, 'asMessages' | 'segmenters'>,
  runtime: Pick<Runtime, 'executor' | 'reporter'>,
): Promise<LoadedCorpus> {
  const { languages, pairs } = await openCorpus(request, runtime.reporter);
  return encodePairs(pairs(), { ...request, languages }, runtime);
}

/** A request for more text that is to be cut as a corpus or a model's own text was. */
export function tokenizingLike({ languages, letters }: Pick<LoadedCorpus, 'languages' | 'letters'>): TokenizingRequest {
  return letters ? { letters: { [languages.source]: letters.source, [languages.target]: letters.target } } : {};
}
