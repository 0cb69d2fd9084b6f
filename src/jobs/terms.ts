import { stat } from 'node:fs/promises';
import type { Sides } from '../corpus/corpus.js';
import { tokenizingOfSide } from '../corpus/tokenization.js';
import { documentFormatOf } from '../formats/documents/document-format.js';
import { openCorpus } from '../inputs/open-corpus.js';
import { soleTreebank } from '../inputs/sole-treebank.js';
import { readLines, STANDARD_INPUT } from '../io/text-input.js';
import { takeAccessKey } from '../message/access-keys.js';
import { plainText } from '../message/soft-features.js';
import type { Runtime } from '../runtime/runtime.js';
import { readTreebank } from '../store/treebank-files.js';
import { rankTerms, type Term, type TermOptions } from '../terms/rank-terms.js';
import { tokenizerFor } from '../text/tokenizer.js';
import type { ParallelTreebank } from '../treebank/treebank.js';
import { buildTreebank, type TreebankRequest } from './build-treebank.js';
import { readSegments } from './fill-document.js';

/** `inputs` is a corpus, or else one model or treebank folder or TreeAligner file. */
export interface TermsRequest extends Omit<TreebankRequest, 'out'>, Omit<TermOptions, 'document'> {
  /** A file of source text, or a bilingual file whose source side is meant. Only terms that occur in it are given. */
  readonly document?: string;
}

async function treebankOf(request: TermsRequest, runtime: Runtime): Promise<ParallelTreebank> {
  const path = await soleTreebank(request);
  if (path === undefined) return buildTreebank({ ...request, out: undefined }, runtime);
  return readTreebank(path, { ...request, reporter: runtime.reporter });
}

/** Of a file that is still to be translated, these are the segments with no target yet. */
async function sourceLines(path: string, languages: Sides<string>, { encoding }: TermsRequest): Promise<string[]> {
  const format = await documentFormatOf(path, { encoding });
  if (!format) return readLines(path, { encoding });
  const segments = format.fillTargets || format.fillBytes ? await readSegments(path, { languages, encoding }) : [];
  if (segments.length > 0 || !('readPairs' in format)) return segments.map(({ text, prose }) => prose ?? text);
  const lines: string[] = [];
  const { pairs } = await openCorpus({ inputs: [path], from: languages.source, to: languages.target, encoding });
  for await (const batch of pairs()) for (const pair of batch) lines.push(pair.source);
  return lines;
}

/** Ranks the bilingual terms of a corpus or a treebank, best first. */
export async function extractTerms(
  request: TermsRequest,
  runtime: Runtime,
): Promise<{ languages: Sides<string>; terms: Term[] }> {
  // A mistyped name should not cost a whole treebank first.
  if (request.document !== undefined && request.document !== STANDARD_INPUT) await stat(request.document);
  const treebank = await treebankOf(request, runtime);
  const { languages } = treebank;
  const lines = request.document === undefined ? undefined : await sourceLines(request.document, languages, request);
  const tokenize = tokenizerFor(languages.source, {
    ...tokenizingOfSide(treebank, 'source'),
    tokenized: request.tokenized,
  });
  const plain = (line: string): string => (request.tokenized ? line : plainText(takeAccessKey(line).text).text);
  return {
    languages,
    terms: rankTerms(treebank, { ...request, document: lines?.map((line) => tokenize(plain(line))) }),
  };
}
