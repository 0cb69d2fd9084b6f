/** The phrase pairs of one sentence pair that could be linked, with their features and probabilities. */
import { withCapacity } from '../../core/arrays.js';
import { packLink } from '../../corpus/links.js';
import type { LinkPosteriors } from '../../word-align/alignment.js';
import { LinkMass } from '../link-mass.js';
import type { NodeList } from '../node-list.js';
import { MAX_LINKED_NODES, type PairRun, TreePair } from '../pair-linker.js';
import { relation } from '../well-formed.js';
import type { Scoring } from './fit-scoring.js';
import { FEATURES, type Feature, LOCAL_FEATURES } from './scorer.js';

export const FEATURE_COUNT = FEATURES.length;
const LOCAL_COUNT = LOCAL_FEATURES.length;
const column = (feature: Feature): number => FEATURES.indexOf(feature);
const BIAS = column('bias');
const LINK_SHARE = column('linkShare');
const LINKS_LEAVING = column('linksLeaving');
const COVERAGE = column('coverage');
const LENGTH_GAP = column('lengthGap');
const POSITION_GAP = column('positionGap');
const SINGLE_WORDS = column('singleWords');
const WHOLE_SENTENCES = column('wholeSentences');
const SAME_LABEL = column('sameLabel');
const LABEL_AFFINITY = column('labelAffinity');
const FIRST_WORDS = column('firstWords');
const LAST_WORDS = column('lastWords');
const RIVALS = column('rivals');
const CONFLICTS = column('conflicts');
const PARENTS = column('parents');
const CHILDREN = column('children');

/** Link mass that is added on both sides of a share, so that two phrases with no links at all are possible. */
const SHARE_PRIOR = 0.1;
/** Pairs below this link share, or beyond this length gap, are not considered. */
const LEAST_SHARE = 0.15;
const WIDEST_LENGTH_GAP = 6;
/** Pairs less likely than the first are dropped, and those less likely than the second are no part of a context. */
const HOPELESS = 0.02;
const NOTABLE = 0.1;
const LARGEST_LOG_ODDS = 20;
const RIVAL_ROUNDS = 3;

export const logistic = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

/** The difference of two sums whose variance grows with their size (Gale and Church 1993). */
const gap = (a: number, b: number): number => Math.abs(a - b) / Math.sqrt(a + b + 1);

export class Candidates {
  readonly trees: TreePair = new TreePair();
  count = 0;
  readonly source: number[] = [];
  readonly target: number[] = [];
  /** `FEATURE_COUNT` values for each candidate. */
  features: Float32Array = new Float32Array(256 * FEATURE_COUNT);
  readonly logOdds: number[] = [];
  private readonly odds: number[] = [];
  /** What each candidate claims of its source node and of its target node: its odds, less for its other node's rivals. */
  private readonly atSource: number[] = [];
  private readonly atTarget: number[] = [];
  /** The probability of each candidate, judged by its local score and its rivals'. */
  private readonly belief: number[] = [];
  private readonly sourceSums = new Float64Array(MAX_LINKED_NODES);
  private readonly targetSums = new Float64Array(MAX_LINKED_NODES);
  readonly mass: LinkMass;
  private readonly labelPairs = new Map<number, number>();

  constructor(private readonly scoring: Scoring) {
    this.mass = new LinkMass(scoring.profiles);
    for (const [index, labels] of scoring.labels.pairs.entries()) this.labelPairs.set(labels, index);
  }

  /** False when the pair cannot be linked. */
  load(run: PairRun, pair: number): boolean {
    this.count = 0;
    if (!this.trees.load(run, pair)) return false;
    this.mass.load(run.words, run.posteriors as LinkPosteriors, pair);
    const { source, target } = this.trees;
    for (let s = 0; s < source.count; s++) {
      if (source.isWord(s)) continue;
      for (let t = 0; t < target.count; t++) if (!target.isWord(t)) this.consider(s, t);
    }
    this.addRivals();
    this.addContext();
    return true;
  }

  /** The packed labels of a candidate. */
  labels(candidate: number): number {
    return packLink(this.trees.source.label[this.source[candidate]], this.trees.target.label[this.target[candidate]]);
  }

  private consider(s: number, t: number): void {
    const { mass, scoring, trees } = this;
    const { source, target } = mass;
    const i = trees.source.start[s];
    const iEnd = trees.source.end[s];
    const j = trees.target.start[t];
    const jEnd = trees.target.end[t];
    const inside = mass.inside(i, iEnd, j, jEnd);
    const leaving = Math.max(0, source.mass[iEnd] - source.mass[i] + target.mass[jEnd] - target.mass[j] - 2 * inside);
    const share = (inside + SHARE_PRIOR) / (inside + leaving + 2 * SHARE_PRIOR);
    if (share < LEAST_SHARE) return;
    const sourceLength = source.length[iEnd] - source.length[i];
    const targetLength = target.length[jEnd] - target.length[j];
    const lengthGap = gap(sourceLength * scoring.lengthScale, targetLength / scoring.lengthScale);
    if (lengthGap > WIDEST_LENGTH_GAP) return;

    const candidate = this.count++;
    this.features = withCapacity(this.features, this.count * FEATURE_COUNT);
    this.source[candidate] = s;
    this.target[candidate] = t;
    const { features } = this;
    const at = candidate * FEATURE_COUNT;
    const content = source.content[iEnd] - source.content[i] + target.content[jEnd] - target.content[j];
    const sourceWhole = sourceLength === source.length[source.tokens];
    const targetWhole = targetLength === target.length[target.tokens];
    const labelPair = this.labelPairs.get(this.labels(candidate));
    const { labels, weights } = scoring;
    features[at + BIAS] = 1;
    features[at + LINK_SHARE] = Math.log(share);
    features[at + LINKS_LEAVING] = Math.log(1 + leaving);
    features[at + COVERAGE] = Math.min(1, (2 * inside) / (content + SHARE_PRIOR));
    features[at + LENGTH_GAP] = lengthGap;
    features[at + POSITION_GAP] = Math.abs((i + iEnd) / source.tokens - (j + jEnd) / target.tokens) / 2;
    features[at + SINGLE_WORDS] = Number(iEnd - i === 1) + Number(jEnd - j === 1);
    features[at + WHOLE_SENTENCES] = Number(sourceWhole && targetWhole);
    features[at + SAME_LABEL] = Number(labels.namesakes[trees.source.label[s]] === trees.target.label[t]);
    features[at + LABEL_AFFINITY] = labelPair === undefined ? 0 : labels.affinities[labelPair];
    features[at + FIRST_WORDS] = mass.posterior(i, j);
    features[at + LAST_WORDS] = mass.posterior(iEnd - 1, jEnd - 1);
    let logOdds = labelPair === undefined ? 0 : labels.weights[labelPair];
    for (let k = 0; k < LOCAL_COUNT; k++) logOdds += weights[k] * features[at + k];
    this.logOdds[candidate] = logOdds;
  }

  /**
   * Weighs each candidate against those that want one of its nodes, and drops the hopeless ones. By belief propagation
   * (Williams and Lau 2014), a rival that has a better partner elsewhere counts for little.
   */
  private addRivals(): void {
    const { count, source, target, features, logOdds, odds, atSource, atTarget, belief, sourceSums, targetSums } = this;
    for (let c = 0; c < count; c++) odds[c] = atSource[c] = Math.exp(Math.min(LARGEST_LOG_ODDS, logOdds[c]));
    for (let round = 0; round < RIVAL_ROUNDS; round++) {
      this.discount(source, atSource, sourceSums, atTarget);
      this.discount(target, atTarget, targetSums, atSource);
    }
    this.discount(source, atSource, sourceSums, belief);
    let kept = 0;
    for (let c = 0; c < count; c++) {
      const rivals = (sourceSums[source[c]] - atSource[c]) * (targetSums[target[c]] - atTarget[c]);
      belief[kept] = odds[c] / (odds[c] + rivals);
      if (belief[kept] < HOPELESS) continue;
      source[kept] = source[c];
      target[kept] = target[c];
      logOdds[kept] = logOdds[c];
      for (let k = 0; k < LOCAL_COUNT; k++) features[kept * FEATURE_COUNT + k] = features[c * FEATURE_COUNT + k];
      features[kept++ * FEATURE_COUNT + RIVALS] = Math.log(rivals);
    }
    this.count = kept;
  }

  /** Sums the `claims` on each node of one side, with 1 for no link, and divides each candidate's odds by its rivals'. */
  private discount(nodes: number[], claims: number[], sums: Float64Array, discounted: number[]): void {
    const { count, odds } = this;
    for (let c = 0; c < count; c++) sums[nodes[c]] = 1;
    for (let c = 0; c < count; c++) sums[nodes[c]] += claims[c];
    for (let c = 0; c < count; c++) discounted[c] = odds[c] / (sums[nodes[c]] - claims[c]);
  }

  private addContext(): void {
    const { count, source, target, features, logOdds, belief, trees } = this;
    const { weights } = this.scoring;
    const { parent: sourceParent, after: sourceAfter } = trees.source;
    const { parent: targetParent, after: targetAfter } = trees.target;
    const notable: number[] = [];
    for (let c = 0; c < count; c++) if (belief[c] > NOTABLE) notable.push(c);
    for (let c = 0; c < count; c++) {
      const s = source[c];
      const t = target[c];
      let conflicts = 0;
      let parents = 0;
      let children = 0;
      for (const other of notable) {
        const otherS = source[other];
        const otherT = target[other];
        if (relation(sourceAfter, s, otherS) !== relation(targetAfter, t, otherT)) conflicts += belief[other];
        else if (otherS === sourceParent[s] && otherT === targetParent[t]) parents = belief[other];
        else if (sourceParent[otherS] === s && targetParent[otherT] === t) children += belief[other];
      }
      const at = c * FEATURE_COUNT;
      features[at + CONFLICTS] = conflicts;
      features[at + PARENTS] = parents;
      features[at + CHILDREN] = (2 * children) / (childPhrases(trees.source, s) + childPhrases(trees.target, t) + 1);
      for (let k = LOCAL_COUNT; k < FEATURE_COUNT; k++) logOdds[c] += weights[k] * features[at + k];
    }
  }
}

function childPhrases(tree: NodeList, node: number): number {
  let count = 0;
  for (let child = node + 1; child < tree.after[node]; child = tree.after[child]) if (!tree.isWord(child)) count++;
  return count;
}
