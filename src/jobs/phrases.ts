import { selectRows } from '../core/rows.js';
import { lowerCasedText, mapSides, type ParallelCorpus, selectPairs } from '../corpus/corpus.js';
import { usablePairs } from '../corpus/filter.js';
import { readPharaoh } from '../formats/bitext/pharaoh.js';
import { type CorpusRequest, loadCorpus } from '../inputs/load-corpus.js';
import type { PhraseInputs } from '../phrases/options.js';
import type { Runtime } from '../runtime/runtime.js';
import type { TreebankReadOptions } from '../store/treebank-files.js';

/** A corpus, or a treebank (a folder or file), which brings its own text, word links and tree links. */
export type PhraseRequest = (
  | { readonly corpus: CorpusRequest }
  | ({ readonly treebank: string } & TreebankReadOptions)
) & {
  /** Pharaoh files, which are pooled. Default: the treebank's links, or else the corpus is aligned. */
  readonly wordLinks?: readonly string[];
  readonly lowercase?: boolean;
};

/** Gathers what `buildPhraseTable` and `pairStatistics` need. */
export async function loadPhraseInputs(request: PhraseRequest, runtime: Runtime): Promise<PhraseInputs> {
  const { wordLinks: files = [], lowercase } = request;
  const inCase = (corpus: ParallelCorpus): ParallelCorpus =>
    lowercase ? mapSides(corpus, (text) => lowerCasedText(text)) : corpus;
  if ('treebank' in request) {
    const { readTreebank } = await import('../store/treebank-files.js');
    const treebank = await readTreebank(request.treebank, { ...request, reporter: runtime.reporter });
    const given = await Promise.all(files.map((file) => readPharaoh(file, treebank.corpus)));
    return { corpus: inCase(treebank.corpus), wordLinks: given.length > 0 ? given : [treebank.wordLinks], treebank };
  }
  const whole = (await loadCorpus(request.corpus, runtime)).corpus;
  const given = await Promise.all(files.map((file) => readPharaoh(file, whole, request.corpus)));
  const { kept, summary } = usablePairs(whole);
  runtime.reporter.note(summary);
  const corpus = inCase(selectPairs(whole, kept));
  if (given.length > 0) return { corpus, wordLinks: given.map((links) => selectRows(links, kept)) };
  const { alignWords } = await import('../word-align/align-words.js');
  return { corpus, wordLinks: [(await alignWords(corpus, {}, runtime.executor)).links] };
}
