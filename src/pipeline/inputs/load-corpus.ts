import { basename } from 'node:path';
import { inlineExecutor } from '../../core/executor.js';
import { RowsBuilder } from '../../core/rows.js';
import { mapSides, type ParallelCorpus, type Sides } from '../../corpus/corpus.js';
import { encodePairsTask, TextMerger } from '../../corpus/encode-lines.js';
import type { PairOrigins } from '../../corpus/origins.js';
import type { PairStream, TextPair } from '../../corpus/text-pair.js';
import type { Runtime } from '../runtime.js';
import { type CorpusRequest, openCorpus } from './open-corpus.js';

export type { CorpusInput, CorpusRequest } from './open-corpus.js';

export interface LoadedCorpus {
  /** Tokenised and cased. It holds every pair, even empty and overlong ones: see `usablePairs`. */
  readonly corpus: ParallelCorpus;
  readonly origins: PairOrigins;
  readonly languages: Sides<string>;
}

/** A corpus of one shard starts no threads. */
const SHARD_CHARACTERS = 1 << 21;

class OriginsBuilder {
  private readonly files: string[] = [];
  private readonly fileIndices = new RowsBuilder(Uint32Array);
  private readonly lines = new RowsBuilder(Uint32Array);
  private readonly ids = new RowsBuilder(Uint8Array);

  add({ file, line, id }: TextPair): void {
    if (file !== this.files.at(-1)) this.files.push(file);
    this.fileIndices.push(this.files.length - 1);
    this.lines.push(line);
    if (id) this.ids.addRow(Buffer.from(id));
    else this.ids.endRow();
  }

  build(keepFolders: boolean): PairOrigins {
    this.fileIndices.endRow();
    this.lines.endRow();
    return {
      files: keepFolders ? this.files : this.files.map((file) => basename(file)),
      fileIndices: this.fileIndices.build().values,
      lines: this.lines.build().values,
      ids: this.ids.build(),
    };
  }
}

/** The last shard is marked, and may be empty. */
async function* cutIntoShards(
  pairs: PairStream,
  origins: OriginsBuilder,
): AsyncGenerator<Sides<string> & { last: boolean }, void> {
  let lines: Sides<string[]> = { source: [], target: [] };
  let characters = 0;
  const joined = (): Sides<string> => mapSides(lines, (side) => [...side, ''].join('\n'));
  for await (const batch of pairs) {
    for (const pair of batch) {
      origins.add(pair);
      lines.source.push(pair.source);
      lines.target.push(pair.target);
      characters += pair.source.length + pair.target.length + 2;
      if (characters < SHARD_CHARACTERS) continue;
      yield { ...joined(), last: false };
      lines = { source: [], target: [] };
      characters = 0;
    }
  }
  yield { ...joined(), last: true };
}

export interface EncodeOptions {
  readonly languages: Sides<string>;
  readonly tokenized?: boolean;
  /** Keeps whole paths in the origins, for a report rather than a model. */
  readonly keepFolders?: boolean;
}

/** Tokenises and encodes pairs as they arrive. */
export async function encodePairs(
  pairs: PairStream,
  { languages, tokenized = false, keepFolders = false }: EncodeOptions,
  runtime: Pick<Runtime, 'executor'>,
): Promise<LoadedCorpus> {
  const origins = new OriginsBuilder();
  const rest = cutIntoShards(pairs, origins);
  const { value: first } = await rest.next();
  async function* shards(): AsyncGenerator<Sides<string>> {
    if (first) yield first;
    yield* rest;
  }
  const executor = first?.last ? inlineExecutor : runtime.executor;
  const mergers = mapSides(languages, () => new TextMerger());
  for await (const encoded of executor.map(encodePairsTask, { languages, tokenized }, shards())) {
    mapSides(mergers, (merger, side) => merger.add(encoded[side]));
  }
  return { corpus: mapSides(mergers, (merger) => merger.build()), origins: origins.build(keepFolders), languages };
}

/** Reads, tokenises and encodes a corpus in any supported format. */
export async function loadCorpus(
  request: CorpusRequest,
  runtime: Pick<Runtime, 'executor' | 'reporter'>,
): Promise<LoadedCorpus> {
  const { languages, pairs } = await openCorpus(request, runtime.reporter);
  return encodePairs(pairs(), { languages, tokenized: request.tokenized }, runtime);
}
