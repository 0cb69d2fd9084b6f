/** What the final model and the tuning folds are all made from. */

import { Column } from '../core/columns.js';
import { collect } from '../core/executor.js';
import { RowsBuilder, rowCount } from '../core/rows.js';
import { countWords, mapSides, type ParallelCorpus } from '../corpus/corpus.js';
import { linkSource, type WordLinks } from '../corpus/links.js';
import { clusterTask } from '../corpus/word-classes.js';
import type { FeatureInputs } from '../decode/trained-feature.js';
import type { LoadedCorpus } from '../inputs/load-corpus.js';
import { modelText } from '../message/model-text.js';
import type { Job } from '../runtime/stages.js';
import type { ParserData } from '../syntax/parser/model.js';
import { NODE_END, NODE_FIELDS, type Trees } from '../syntax/trees.js';
import { CaseRules } from '../text/casing.js';
import { CompoundSplitter, joinsCompounds, type WordCounts } from '../translate/compounds.js';
import { type PreorderModels, trainPreorder } from '../translate/preorder-training.js';
import { rewriteCorpus } from '../translate/rewrite-corpus.js';
import { correctedRowsOf, type LinkedTrees } from '../treebank/treebank.js';
import { type Annotation, alignmentStage, correctAlignment, lowerCased } from './annotation-stages.js';
import type { Recipe } from './recipes.js';
import type { UnifiedCorpus } from './unify-spelling.js';

export type WordClasses = FeatureInputs['classes'];

export interface Material {
  /** The model takes it along, to parse what it translates. */
  readonly parser?: ParserData;
  /** As `modelText` gives it, and with the source side rewritten. So are the links and the treebank. */
  readonly corpus: ParallelCorpus;
  readonly links: WordLinks;
  readonly treebank?: LinkedTrees;
  readonly compounds?: WordCounts;
  readonly preorder?: PreorderModels;
}

/** The treebank with the source nodes' new spans, and without the links of nodes that were torn apart. */
function withNodes({ trees, treeLinks }: LinkedTrees, nodes: Trees['nodes']): LinkedTrees {
  const { offsets, values } = treeLinks.links;
  const [links, confidence] = [new RowsBuilder(Uint32Array), new Column(Float32Array)];
  for (let pair = 0; pair < rowCount(nodes); pair++) {
    for (let at = offsets[pair]; at < offsets[pair + 1]; at++) {
      if (nodes.values[nodes.offsets[pair] + NODE_FIELDS * linkSource(values[at]) + NODE_END] === 0) continue;
      links.push(values[at]);
      confidence.push(treeLinks.confidence[at]);
    }
    links.endRow();
  }
  return {
    trees: { source: { labels: trees.source.labels, nodes }, target: trees.target },
    treeLinks: { links: links.build(), confidence: confidence.build() },
  };
}

/** The corpus in the words that the models know. */
export function modelCorpusOf(loaded: LoadedCorpus, recipe: Recipe): ParallelCorpus {
  if (recipe.likeMoses) return lowerCased(loaded);
  const { languages, corpus, origins } = loaded;
  return mapSides(corpus, (text, side) => modelText(text, new CaseRules(languages[side]), origins.pluralForms));
}

export async function clusterTargetWords({ target }: ParallelCorpus, recipe: Recipe, job: Job): Promise<WordClasses> {
  const counts = recipe.wordClasses;
  if (counts.length === 0) return [];
  const classes = await job.stage('word classes', { target, counts }, () =>
    collect(job.executor.map(clusterTask, target, counts)),
  );
  return counts.map((count, index) => ({ count, ofWords: classes[index] }));
}

/** Splits the source's compounds and puts its words in the target's order, where the recipe asks for it. */
export async function prepareMaterial(
  { languages, isRespelt }: UnifiedCorpus,
  { source, target }: ParallelCorpus,
  { alignment, syntax, treebank }: Annotation,
  recipe: Recipe,
  job: Job,
): Promise<Material> {
  const parser = syntax?.parser;
  const { executor, seed } = job;
  const { links } = alignment;
  const splits = recipe.splitsCompounds && joinsCompounds(languages.source);
  const compounds = splits ? { vocabulary: source.vocabulary, counts: countWords(source) } : undefined;
  const trees = recipe.preorders ? syntax?.trees : undefined;
  if (!compounds && !trees && !isRespelt) return { corpus: { source, target }, links, treebank, parser };

  const preorder =
    trees &&
    (await job.stage('word order', { text: source, trees, links, seed }, (stage) => trainPreorder(stage, executor)));
  const rewriting = {
    text: source,
    order: trees && preorder && { trees, models: preorder.without },
    links,
    nodes: treebank?.trees.source.nodes,
  };
  const rewritten = await job.stage('rewritten source', { rewriting, compounds, languages }, () =>
    rewriteCorpus({ ...rewriting, splitter: compounds && new CompoundSplitter(compounds, languages.source) }, executor),
  );
  const corpus = { source: rewritten.text, target };
  // Parts of compounds and respelt words have links of their own to find. Links that the user gave are left as they are.
  const fresh = (compounds || isRespelt) && !alignment.isGiven && (await alignmentStage(corpus, recipe, job));
  const corrected = correctedRowsOf(rewritten.links, alignment.correctedLinks ?? []);
  return {
    corpus,
    links: fresh ? correctAlignment(fresh, corrected).links : rewritten.links,
    treebank: treebank && rewritten.nodes && withNodes(treebank, rewritten.nodes),
    parser,
    compounds,
    preorder,
  };
}
