/** The sub-tree aligner of Tinsley, Zhechev, Hearne and Way (2007), in all eight variants. */

import type { Sides } from '../../corpus/corpus.js';
import type { NodeList } from '../node-list.js';
import { type PairLinker, type PairRun, type TreeLinksBuilder, TreePair } from '../pair-linker.js';
import { GreedySelection } from './greedy-selection.js';
import { LexicalScores } from './lexical-scores.js';
import type { ProbabilityTable } from './probability-table.js';

export interface PaperVariant {
  /** How tied hypotheses that conflict are passed over. */
  readonly skip: 1 | 2;
  /** How word probabilities combine. */
  readonly score: 1 | 2;
  /** Whether phrases are linked before words. */
  readonly span1: boolean;
}

export const DEFAULT_VARIANT: PaperVariant = { skip: 2, score: 2, span1: true };

/** γ is no probability, so confidence is a line through the precision that goes with `shareInside`. */
const LEAST_CONFIDENCE = 0.3;
const CONFIDENCE_RANGE = 0.55;

export class PaperLinker implements PairLinker {
  private readonly trees = new TreePair();
  private readonly scores: LexicalScores;
  private readonly selection: GreedySelection;

  constructor(
    table: ProbabilityTable,
    private readonly variant: PaperVariant,
  ) {
    this.scores = new LexicalScores(table, variant.score, this.trees);
    this.selection = new GreedySelection(this.trees, this.scores, variant.skip);
  }

  link(run: PairRun, pair: number, links: TreeLinksBuilder): void {
    const { trees, scores, selection } = this;
    if (!trees.load(run, pair)) return;
    scores.load(run, pair);
    for (const { source, target } of selection.select(this.variant.span1)) {
      const confidence = LEAST_CONFIDENCE + CONFIDENCE_RANGE * scores.shareInside(source, target);
      linkChains(trees, source, target, confidence, links);
    }
  }
}

/**
 * Adds a link between two unary chains, which the paper merges into their lowest nodes. They are linked node by node
 * from below, phrase with phrase where both have one, so two one-word noun phrases are linked as well as their words.
 */
export function linkChains(
  { source, target }: Sides<NodeList>,
  lowestSource: number,
  lowestTarget: number,
  confidence: number,
  links: TreeLinksBuilder,
): void {
  let s = lowestSource;
  let t = lowestTarget;
  if (source.isWord(s) && !target.isWord(t) && source.isOnlyChild(s)) s--;
  else if (target.isWord(t) && !source.isWord(s) && target.isOnlyChild(t)) t--;
  links.add(s, t, confidence);
  while (source.isOnlyChild(s) && target.isOnlyChild(t)) links.add(--s, --t, confidence);
}
