/** Projects trees over a corpus or a treebank, and writes them as CoNLL-U. */
import { InputError, UsageError } from '../core/errors.js';
import { checkSentenceLength } from '../core/limits.js';
import { rowLength } from '../core/rows.js';
import { pairCount, type Sides } from '../corpus/corpus.js';
import { usablePairs } from '../corpus/filter.js';
import { countBracketsOnly, formatRunningText } from '../formats/trees/conllu-treebank.js';
import { type CorpusRequest, encodePairs, type LoadedCorpus } from '../inputs/load-corpus.js';
import { openCorpus } from '../inputs/open-corpus.js';
import { soleTreebank } from '../inputs/sole-treebank.js';
import type { Runtime } from '../runtime/runtime.js';
import { hasParser, loadParser } from '../store/parser-model.js';
import { readTreebank } from '../store/treebank-files.js';
import { parseText } from '../syntax/parse-text.js';
import type { ParserData } from '../syntax/parser/model.js';
import type { Trees } from '../syntax/trees.js';
import { lowerCased } from '../train/annotation-stages.js';
import { readGivenTrees } from '../train/given-trees.js';
import { warnOfSlips } from '../train/slipped-pairs.js';
import { type AnnotationRequest, encodingFor, readGivenLinks } from '../train/training-corpus.js';
import type { ProjectionInput } from '../treebank/projection/linked-sentences.js';
import { type ProjectionOptions, projectTrees } from '../treebank/projection/project-trees.js';
import { alignWords } from '../word-align/align-words.js';

/** `inputs` is a corpus, or else one treebank or model folder. */
export interface ProjectRequest
  extends CorpusRequest,
    Pick<AnnotationRequest, 'sourceTrees' | 'sourceParser' | 'wordLinks'>,
    ProjectionOptions {}

type Input = ProjectionInput & { readonly languages: Sides<string> };

const hasDependencies = ({ arcs }: Trees): boolean => arcs !== undefined && arcs.rows.values.length > 0;

/** `remedy` says what else the user can give. */
async function sourceParser(
  { sourceParser: file }: ProjectRequest,
  language: string,
  remedy: string,
): Promise<ParserData> {
  if (file === undefined && !hasParser(language)) {
    throw new InputError(`there are no ${language} dependency trees to project, and no parser ships for it. ${remedy}`);
  }
  const parser = await loadParser(file ?? language, language);
  if (parser.grammar === 'dependency') return parser;
  throw new InputError('this parser gives brackets, but only dependencies can be projected.', { file });
}

async function fromTreebank(path: string, request: ProjectRequest, { executor, reporter }: Runtime): Promise<Input> {
  if (request.sourceTrees ?? request.wordLinks) {
    throw new UsageError(`${path} has trees and links of its own. --source-trees and --word-links go with a corpus.`);
  }
  const {
    languages,
    corpus,
    trees,
    wordLinks: links,
    correctedLinks,
  } = await readTreebank(path, { ...request, reporter });
  if (request.sourceParser === undefined && hasDependencies(trees.source)) {
    const lacking = countBracketsOnly(trees.source);
    if (lacking > 0)
      reporter.warn(`${lacking} ${languages.source} trees have brackets only, and give nothing to project.`);
    return { languages, corpus, sourceTrees: trees.source, links, correctedLinks };
  }
  const parser = await sourceParser(request, languages.source, 'Give --source-parser, or swap --from and --to.');
  reporter.note(`Parsing the ${languages.source} side afresh, for its dependencies.`);
  return { languages, corpus, sourceTrees: await parseText(parser, corpus.source, executor), links, correctedLinks };
}

/** Refuses a corpus with no usable pair, or with a sentence that is too long for a tree. */
function checkPairs({ corpus, origins }: LoadedCorpus): void {
  usablePairs(corpus);
  for (let pair = 0; pair < pairCount(corpus); pair++) {
    const tokens = Math.max(rowLength(corpus.source.sentences, pair), rowLength(corpus.target.sentences, pair));
    checkSentenceLength(tokens, { file: origins.files[origins.fileIndices[pair]], line: origins.lines[pair] });
  }
}

/** No pair is left out, so that the trees line up with the corpus. */
async function fromCorpus(request: ProjectRequest, runtime: Runtime): Promise<Input> {
  const { sourceTrees: treeFile, wordLinks, encoding } = request;
  const { languages, pairs } = await openCorpus(request, runtime.reporter);
  const remedy = 'Give --source-trees or --source-parser, or swap --from and --to.';
  const parser = treeFile === undefined ? await sourceParser(request, languages.source, remedy) : undefined;
  const encodeOptions = { ...(await encodingFor(request, languages)), asMessages: false, keepFolders: true };
  const loaded = await encodePairs(pairs(), encodeOptions, runtime);
  checkPairs(loaded);
  const { corpus, trees } = await readGivenTrees(
    loaded.corpus,
    { source: treeFile, target: undefined },
    { encoding, keepsWords: wordLinks === undefined },
  );
  if (trees.source && !hasDependencies(trees.source)) {
    throw new InputError('these trees are brackets, but only dependencies can be projected. Give CoNLL-U.', {
      file: treeFile,
    });
  }
  const given = await readGivenLinks(request, corpus, runtime);
  await warnOfSlips(loaded, runtime);
  const sourceTrees = trees.source ?? (await parseText(parser as ParserData, corpus.source, runtime.executor));
  if (given) return { languages, corpus, sourceTrees, links: given };
  const { posteriors } = await alignWords(lowerCased({ corpus, languages }), {}, runtime.executor);
  return { languages, corpus, sourceTrees, ...posteriors };
}

/** CoNLL-U for each target sentence that has words. Its `sent_id` is its pair's number, from 1. */
export async function* projectCorpus(request: ProjectRequest, runtime: Runtime): AsyncGenerator<string> {
  if (request.sourceTrees !== undefined && request.sourceParser !== undefined) {
    throw new UsageError('--source-trees and --source-parser do not go together.');
  }
  const treebank = await soleTreebank(request);
  const input =
    treebank === undefined ? await fromCorpus(request, runtime) : await fromTreebank(treebank, request, runtime);
  let pair = 0;
  for await (const trees of projectTrees(input, request, runtime)) {
    yield trees.map((words) => formatRunningText(String(++pair), words, input.languages.target)).join('');
  }
}
