/** The jobs of `align-trees`: linking files of trees, scoring that against their own links, and learning from those. */
import { InputError, UsageError } from '../core/errors.js';
import { row, rowsOf, sliceRows } from '../core/rows.js';
import { mapSides, pairCount, type Sides } from '../corpus/corpus.js';
import { lexiconFiles, readMosesLexicon } from '../formats/moses/lexicon.js';
import { loadTreeInputs, type TreeInputRequest, type TreeInputs } from '../inputs/tree-inputs.js';
import type { Runtime } from '../runtime/runtime.js';
import { isPunctuation } from '../syntax/tags.js';
import { Vocabulary } from '../text/vocabulary.js';
import { RECIPES } from '../train/recipes.js';
import {
  type BracketEvaluation,
  evaluateBrackets,
  evaluateTreeLinks,
  type LinkEvaluation,
  type Scope,
} from '../tree-align/evaluate.js';
import { type LinkingInput, type LinkingOptions, linkTrees, oversizeWarning } from '../tree-align/link-trees.js';
import type { LinkScorer } from '../tree-align/scored/scorer.js';
import type { LinkedTreebank, LinkedTrees } from '../treebank/treebank.js';
import type { LinkPosteriors } from '../word-align/alignment.js';
import { slicePosteriors } from '../word-align/alignment.js';
import { buildLexicon } from '../word-align/lexicon.js';

/** The options of `twinbank align-trees`. */
export interface TreeAlignRequest extends TreeInputRequest, Omit<LinkingOptions, 'method'> {
  /** Chooses both the word aligner and the tree linker. Default: `best`. */
  readonly recipe?: 'best' | 'paper';
  /** For `paper`: the stem of two Moses lexical tables (`lex` for `lex.f2e` and `lex.e2f`), in place of word alignment. */
  readonly lexicon?: string;
}

/** What `twinbank align-trees --evaluate` reports. */
export interface TreeAlignerEvaluation extends Partial<LinkEvaluation> {
  /** For each input, when there are several. */
  readonly files?: readonly (LinkEvaluation & { readonly file: string })[];
  /** In place of the link scores, for each language whose trees were induced. */
  readonly brackets?: Partial<Sides<BracketEvaluation & { readonly language: string }>>;
}

function checkRequest({ recipe = 'best', lexicon, skip, score, span1, scorer, corpus = [] }: TreeAlignRequest): void {
  if (recipe === 'best' && [lexicon, skip, score, span1].some((option) => option !== undefined)) {
    throw new UsageError(
      "--lexicon, --skip, --score and --no-span1 belong to the paper's aligner. Add --recipe paper.",
    );
  }
  if (recipe === 'paper' && scorer) throw new UsageError('--scorer needs --recipe best.');
  if (lexicon !== undefined && corpus.length > 0) throw new UsageError('give either --lexicon or --corpus.');
}

/** Word evidence for the pairs that have trees, learnt from all the text. */
async function gatherEvidence(inputs: TreeInputs, request: TreeAlignRequest, runtime: Runtime): Promise<LinkingInput> {
  const { allText, usedTrees: trees } = inputs;
  const span = { start: 0, end: pairCount(inputs.corpus) };
  const corpus = mapSides(allText, ({ vocabulary, sentences }) => ({
    vocabulary,
    sentences: sliceRows(sentences, span),
  }));
  const lexicon =
    request.lexicon === undefined ? undefined : await readMosesLexicon(lexiconFiles(request.lexicon), corpus, request);
  if (lexicon && trees.source && trees.target) {
    return { corpus, trees, lexicon, wordLinks: rowsOf(Uint32Array, new Array(span.end).fill([])) };
  }
  const { alignWords } = await import('../word-align/align-words.js');
  const { recipe = 'best' } = request;
  const { links, posteriors } = await alignWords(allText, RECIPES[recipe].wordLinks, runtime.executor);
  return {
    corpus,
    trees,
    wordLinks: sliceRows(links, span),
    posteriors: slicePosteriors(posteriors, span),
    lexicon: lexicon ?? (recipe === 'paper' ? buildLexicon(allText, links) : undefined),
  };
}

async function link(inputs: TreeInputs, request: TreeAlignRequest, runtime: Runtime): Promise<LinkedTrees> {
  mapSides(inputs.usedTrees, (trees, side) => {
    if (!trees) runtime.reporter.note(`Inducing brackets for ${inputs.languages[side]}.`);
  });
  const evidence = await gatherEvidence(inputs, request, runtime);
  const linked = await linkTrees(evidence, { ...request, method: request.recipe }, runtime.executor);
  const oversize = oversizeWarning(linked.trees);
  if (oversize) runtime.reporter.warn(oversize);
  return linked;
}

/** Links the inputs' trees afresh. */
export async function alignTrees(request: TreeAlignRequest, runtime: Runtime): Promise<LinkedTreebank> {
  checkRequest(request);
  const inputs = await loadTreeInputs(request, runtime);
  const { languages, corpus, origins } = inputs;
  return { languages, corpus, origins, ...(await link(inputs, request, runtime)) };
}

/** The parts' pairs of one sentence a side. */
function scopeOf(parts: TreeInputs['parts']): Scope {
  const numbered = (pick: (part: TreeInputs['parts'][number]) => Iterable<number>): number[] =>
    parts.flatMap((part) => Array.from(pick(part), (pair) => part.firstPair + pair));
  return {
    pairs: numbered(({ corpus, joinedPairs }) =>
      [...new Array(pairCount(corpus)).keys()].filter((pair) => !joinedPairs?.has(pair)),
    ),
    addedRoots: mapSides(parts[0].corpus, (_, side) => new Set(numbered((part) => part.addedRoots?.[side] ?? []))),
  };
}

function scoreBrackets(inputs: TreeInputs, linked: LinkedTrees): TreeAlignerEvaluation['brackets'] {
  return mapSides(inputs.trees, (gold, side) => {
    if (!gold || inputs.usedTrees[side]) return undefined;
    const { vocabulary, sentences } = inputs.corpus[side];
    const marks = new Vocabulary(vocabulary).words().map(isPunctuation);
    const isWord = (sentence: number, token: number): boolean =>
      !marks[sentences.values[sentences.offsets[sentence] + token]];
    return { language: inputs.languages[side], ...evaluateBrackets(linked.trees[side], gold, isWord) };
  });
}

/** Links the inputs' trees afresh, and scores that against their own links; with `noParser`, scores the brackets. */
export async function evaluateTreeAligner(request: TreeAlignRequest, runtime: Runtime): Promise<TreeAlignerEvaluation> {
  checkRequest(request);
  const inputs = await loadTreeInputs(request, runtime);
  const { parts, trees, usedTrees, treeLinks: gold } = inputs;
  if (trees.source !== usedTrees.source || trees.target !== usedTrees.target) {
    return { brackets: scoreBrackets(inputs, await link(inputs, request, runtime)) };
  }
  const unlinked = parts.find((part) => part.treeLinks.confidence.length === 0);
  if (unlinked) throw new InputError('there are no links here to score against.', { file: unlinked.origins.files[0] });
  const automatic = gold.confidence.filter((confidence) => confidence < 1).length;
  if (automatic > 0) {
    const share = `${automatic} of the ${gold.confidence.length} links to score against`;
    runtime.reporter.warn(`${share} were made by a program, so agreement with them is no accuracy.`);
  }
  const linked = await link(inputs, request, runtime);
  const score = (chosen: typeof parts): LinkEvaluation =>
    evaluateTreeLinks(linked.trees, linked.treeLinks, gold, scopeOf(chosen));
  const files = parts.length > 1 ? parts.map((part) => ({ file: part.origins.files[0], ...score([part]) })) : undefined;
  return { ...score(parts), files };
}

/** Trains the `best` linker's scorer on the inputs' pairs that have a link made by a person. */
export async function trainTreeScorer(request: TreeInputRequest, runtime: Runtime): Promise<LinkScorer> {
  const inputs = await loadTreeInputs(request, runtime);
  const { source, target } = inputs.usedTrees;
  const { links: gold, confidence } = inputs.treeLinks;
  const pairs = scopeOf(inputs.parts).pairs.filter((pair) => row({ ...gold, values: confidence }, pair).includes(1));
  if (!source || !target || pairs.length === 0) {
    throw new InputError('no link here was made by a person. Correct or approve some pairs in "twinbank serve" first.');
  }
  runtime.reporter.note(`Sentence pairs to learn from: ${pairs.length}.`);
  const { corpus, posteriors } = await gatherEvidence(inputs, request, runtime);
  const { trainScorer } = await import('../tree-align/scored/train-scorer.js');
  return trainScorer({ corpus, trees: { source, target }, posteriors: posteriors as LinkPosteriors, gold, pairs });
}
