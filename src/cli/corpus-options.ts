import { UsageError } from '../core/errors.js';
import type { Sides } from '../corpus/corpus.js';
import type { CorpusInput, CorpusRequest } from '../inputs/open-corpus.js';
import type { SharedFlags } from './options.js';

/** The values of `corpusOptions`. */
export interface CorpusFlags extends SharedFlags, Omit<CorpusRequest, 'inputs'>, Partial<Sides<string>> {}

/** A request for a further corpus, such as that of `--dev`, which is read with the main one's flags. */
export function otherCorpusRequest(inputs: readonly CorpusInput[], flags: CorpusFlags): CorpusRequest {
  const { from, to, columns, idColumn, encoding, tokenized, letters } = flags;
  return { inputs, from, to, columns, idColumn, encoding, tokenized, letters };
}

/** Two flags that name the sides of one input, as a list of that input or of none. */
export function bothOrNeither(source: string | undefined, target: string | undefined, names: string): Sides<string>[] {
  if (source !== undefined && target !== undefined) return [{ source, target }];
  if (source === undefined && target === undefined) return [];
  throw new UsageError(`${names} go together.`);
}

/** The request that a command's CORPUS arguments and flags make. */
export function corpusRequest(paths: readonly string[], flags: CorpusFlags): CorpusRequest {
  const inputs = [...paths, ...bothOrNeither(flags.source, flags.target, '--source and --target')];
  if (inputs.length === 0) throw new UsageError('name a corpus, or give --source and --target.');
  return otherCorpusRequest(inputs, flags);
}
