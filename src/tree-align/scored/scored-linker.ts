/**
 * The default linker. A logistic model scores phrase pairs from word-link posteriors, shape, labels and context (after
 * Tiedemann and Kotzé 2009). The likeliest are linked first while they stay well-formed; the higher pair wins a tie.
 * Words follow, by their posteriors.
 */
import { linkSource, linkTarget } from '../../corpus/links.js';
import { SUREST_AUTOMATIC_LINK } from '../../treebank/treebank.js';
import type { LinkPosteriors } from '../../word-align/alignment.js';
import type { NodeList } from '../node-list.js';
import type { PairLinker, PairRun, TreeLinksBuilder } from '../pair-linker.js';
import { LinkZones } from '../well-formed.js';
import { Candidates, logistic } from './candidates.js';
import type { Scoring } from './fit-scoring.js';

/** F1 peaks where the least confidence is half of F1 itself. */
const LEAST_CONFIDENCE = 0.38;
const LEAST_LOG_ODDS = Math.log(LEAST_CONFIDENCE / (1 - LEAST_CONFIDENCE));
const LEAST_WORD_POSTERIOR = 0.25;

export class ScoredLinker implements PairLinker {
  private readonly candidates: Candidates;
  private readonly zones: LinkZones;

  constructor(scoring: Scoring) {
    this.candidates = new Candidates(scoring);
    this.zones = new LinkZones(this.candidates.trees);
  }

  link(run: PairRun, pair: number, links: TreeLinksBuilder): void {
    if (!this.candidates.load(run, pair)) return;
    this.zones.clear();
    this.linkPhrases(links);
    this.linkWords(run.posteriors as LinkPosteriors, pair, links);
  }

  private tryLink(source: number, target: number, confidence: number, links: TreeLinksBuilder): void {
    if (!this.zones.allows(source, target)) return;
    this.zones.add(source, target);
    links.add(source, target, Math.min(SUREST_AUTOMATIC_LINK, confidence));
  }

  private linkPhrases(links: TreeLinksBuilder): void {
    const { count, source, target, logOdds } = this.candidates;
    for (const c of bestFirst(logOdds, 0, count, LEAST_LOG_ODDS)) {
      this.tryLink(source[c], target[c], logistic(logOdds[c]), links);
    }
  }

  /** A word that is linked to every word of a phrase, as a compound is, takes the phrase if that is still free. */
  private linkWords(posteriors: LinkPosteriors, pair: number, links: TreeLinksBuilder): void {
    const { source, target } = this.candidates.trees;
    const { offsets, values } = posteriors.links;
    const { probabilities } = posteriors;
    const linked = (i: number, j: number): boolean => this.candidates.mass.posterior(i, j) > LEAST_WORD_POSTERIOR;
    for (const at of bestFirst(probabilities, offsets[pair], offsets[pair + 1], LEAST_WORD_POSTERIOR)) {
      const i = linkSource(values[at]);
      const j = linkTarget(values[at]);
      const s = source.wordNode[i];
      const t = target.wordNode[j];
      if (fillsParent(target, t, (other) => linked(i, other)))
        this.tryLink(s, target.parent[t], probabilities[at], links);
      if (fillsParent(source, s, (other) => linked(other, j)))
        this.tryLink(source.parent[s], t, probabilities[at], links);
      this.tryLink(s, t, probabilities[at], links);
    }
  }
}

/** Whether a word node's parent has other tokens too, and all of them pass the test. */
function fillsParent(tree: NodeList, word: number, test: (token: number) => boolean): boolean {
  const parent = tree.parent[word];
  if (parent < 0 || tree.width(parent) < 2) return false;
  for (let token = tree.start[parent]; token < tree.end[parent]; token++) {
    if (token !== tree.start[word] && !test(token)) return false;
  }
  return true;
}

/** The places in [start, end) whose score exceeds `least`, from the highest score down. Equals keep their order. */
function bestFirst(scores: ArrayLike<number>, start: number, end: number, least: number): number[] {
  const places: number[] = [];
  for (let at = start; at < end; at++) if (scores[at] > least) places.push(at);
  return places.sort((a, b) => scores[b] - scores[a]);
}
