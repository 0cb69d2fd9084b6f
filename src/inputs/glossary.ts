import type { Reporter } from '../core/reporter.js';
import type { Sides } from '../corpus/corpus.js';
import { inputName, sharedEncodingFor } from '../io/text-input.js';
import { openCorpus } from './open-corpus.js';

export interface GlossaryOptions {
  readonly languages: Sides<string>;
  readonly encoding?: string;
  readonly reporter?: Reporter;
}

/** Pairs of terms as raw text, from all that `terms` writes, a plain two-column table or any other bilingual file. */
export async function readGlossary(
  path: string,
  { languages, encoding: shared, reporter }: GlossaryOptions,
): Promise<Sides<string>[]> {
  const encoding = await sharedEncodingFor(path, shared);
  const request = { inputs: [path], from: languages.source, to: languages.target, encoding, isGlossary: true };
  const corpus = await openCorpus(request, reporter);
  const entries: Sides<string>[] = [];
  for await (const pairs of corpus.pairs()) {
    for (const pair of pairs) {
      const [source, target] = [pair.source, pair.target].map((term) => term.normalize().trim());
      if (source && target) entries.push({ source, target });
    }
  }
  if (entries.length === 0) reporter?.warn(`${inputName(path)} holds no term with a translation.`);
  return entries;
}
