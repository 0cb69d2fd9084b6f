/** Direct projection (Hwa et al. 2005): tags and arcs cross the word links. */
import { type DependencyWord, depthsOf, UNKNOWN_HEAD } from '../../syntax/dependencies.js';
import type { LinkedSentence, WeightedLink } from './linked-sentences.js';
import type { TagVotes } from './tag-votes.js';

export interface CopiedWord extends DependencyWord {
  /** The probability of the links that its arc crossed; 0 with no arc. */
  readonly confidence: number;
}

/** For each position on one side, the link that scores highest. */
function bestLinks(
  links: readonly WeightedLink[],
  side: 'source' | 'target',
  score: (link: WeightedLink) => number,
): (WeightedLink | undefined)[] {
  const best: (WeightedLink | undefined)[] = [];
  for (const link of links) {
    const rival = best[link[side]];
    if (!rival || score(link) > score(rival)) best[link[side]] = link;
  }
  return best;
}

/**
 * A partial tree over the target's tokens. It has no cycle, since a word's head always has a partner that is higher in
 * the source's tree than the word's own.
 */
export function copyTree({ source, target, links, checked }: LinkedSentence, votes: TagVotes): CopiedWord[] {
  const depths = depthsOf(source.map((word) => word.head)) as number[];
  const support = (link: WeightedLink): number => votes.support(target[link.target], source[link.source].tag);
  const credible = checked ? links : links.filter((link) => support(link) > 0);
  // A word with several partners, such as a compound, takes the place of the highest.
  const partners = bestLinks(credible, 'target', (link) => link.probability / 2 - depths[link.source]);
  // Of the words that share a partner, one stands for it. The links do not say where the others belong.
  const counterparts = bestLinks(
    credible,
    'source',
    (link) => link.probability * support(link) + Number(partners[link.target] === link),
  );
  return target.map((form, position) => {
    const link = partners[position];
    if (!link) return { form, tag: votes.majorityTag(form), head: UNKNOWN_HEAD, confidence: 0 };
    const { tag, head, relation } = source[link.source];
    const headLink = head < 0 ? { target: head, probability: 1 } : counterparts[head];
    if (counterparts[link.source] !== link || !headLink) return { form, tag, head: UNKNOWN_HEAD, confidence: 0 };
    return { form, tag, head: headLink.target, relation, confidence: link.probability * headLink.probability };
  });
}
