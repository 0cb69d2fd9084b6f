import { existsSync } from 'node:fs';
import { InputError, UsageError } from '../core/errors.js';
import { type Reporter, silentReporter } from '../core/reporter.js';
import { mapSides, type Sides } from '../corpus/corpus.js';
import type { PairStream } from '../corpus/text-pair.js';
import { readLineAligned } from '../formats/line-aligned.js';

/** A bilingual file, a stem (`train` for `train.de` and `train.en`), or two line-aligned files. */
export type CorpusInput = string | Sides<string>;

export interface CorpusRequest {
  /** They are concatenated. */
  readonly inputs: readonly CorpusInput[];
  /** Language codes. They may be left out when the files name them. */
  readonly from?: string;
  readonly to?: string;
  /** A table's source and target columns, by heading or by number from 1. */
  readonly columns?: Sides<string>;
  readonly idColumn?: string;
  readonly encoding?: string;
  /** Split on whitespace only. */
  readonly tokenized?: boolean;
}

export interface OpenCorpus {
  readonly languages: Sides<string>;
  /** Every file that the pairs come from. */
  readonly files: readonly string[];
  /** Reads the pairs as raw text, from the start at each call. */
  pairs(): PairStream;
}

/** Finds a corpus's files and languages. */
export async function openCorpus(request: CorpusRequest, _reporter: Reporter = silentReporter): Promise<OpenCorpus> {
  if (!request.from || !request.to) throw new UsageError('name the languages with --from and --to.');
  const languages = { source: request.from, target: request.to };
  const parts = request.inputs.map((input) =>
    typeof input !== 'string'
      ? input
      : mapSides(languages, (language) => {
          const path = [`${input}.${language}`, `${input}.${language}.gz`].find(existsSync);
          if (!path) throw new InputError('no such file.', { file: `${input}.${language}` });
          return path;
        }),
  );
  return {
    languages,
    files: parts.flatMap((part) => [part.source, part.target]),
    async *pairs() {
      for (const part of parts) yield* readLineAligned(part, request);
    },
  };
}
