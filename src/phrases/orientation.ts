/**
 * How a phrase pair lies relative to its neighbours in the target: by single links (Koehn et al. 2005), or also by
 * consistent blocks of any size (Galley and Manning 2008). Monotone is tried first. The source side must be near.
 */
import { DISCONTINUOUS, MONOTONE, SWAP } from './phrase-table.js';
import { type SentenceLinks, UNLINKED } from './sentence-links.js';

/** Whether a consistent block has a corner at (source, target), and grows from there by the two steps, each ±1. */
function hasBlock(
  links: SentenceLinks,
  source: number,
  target: number,
  sourceStep: number,
  targetStep: number,
): boolean {
  if (target < 0 || target >= links.farLength) return false;
  let lowest = UNLINKED;
  let highest = -1;
  let count = 0;
  for (let i = source; i >= 0 && i < links.nearLength; i += sourceStep) {
    if (links.highest[i] < 0) continue;
    lowest = Math.min(lowest, links.lowest[i]);
    highest = Math.max(highest, links.highest[i]);
    count += links.nearLinks(i, i + 1);
    if (targetStep < 0 ? highest > target : lowest < target) return false;
    if (count === (targetStep < 0 ? links.farLinks(lowest, target + 1) : links.farLinks(target, highest + 1)))
      return true;
  }
  return false;
}

/**
 * The orientation of the source span [start, end) towards the target word just before the pair (`step` -1) or just
 * after it (`step` 1).
 */
export function orientation(
  links: SentenceLinks,
  hierarchical: boolean,
  start: number,
  end: number,
  neighbour: number,
  step: number,
): number {
  const straight = step < 0 ? start - 1 : end;
  const crossed = step < 0 ? end : start - 1;
  const monotone = links.isLinked(straight, neighbour);
  const swap = links.isLinked(crossed, neighbour);
  if ((monotone && !swap) || (hierarchical && hasBlock(links, straight, neighbour, step, step))) return MONOTONE;
  if ((swap && !monotone) || (hierarchical && hasBlock(links, crossed, neighbour, -step, step))) return SWAP;
  return DISCONTINUOUS;
}
