import type { SentenceLinks } from './sentence-links.js';

/** Natural-log costs of a guess: for each word that it lies from its expected place, and for being linked already. */
const DISTANCE_COST = 0.5;
const LINKED_COST = 2;

/** Halfway between the links of the word's nearest linked neighbours. */
function expectedPlace(links: SentenceLinks, word: number): number {
  let left = word;
  while (left >= 0 && links.highest[left] < 0) left--;
  let right = word;
  while (right < links.nearLength && links.highest[right] < 0) right++;
  return (
    ((left < 0 ? -1 : links.highest[left]) + (right < links.nearLength ? links.lowest[right] : links.farLength)) / 2
  );
}

/**
 * Target positions for a source word that is never a phrase by itself, each with the alignment that suggests it: the
 * words that it is linked to, or else a nearby unlinked word that is seldom unlinked (`givenNull` is low).
 */
export function guessTargets(
  alignments: readonly SentenceLinks[],
  word: number,
  givenNull: (target: number) => number,
): [number, SentenceLinks][] {
  const guesses: [number, SentenceLinks][] = [];
  for (const links of alignments) {
    for (let target = links.lowest[word]; target <= links.highest[word]; target++) {
      if (links.isLinked(word, target)) guesses.push([target, links]);
    }
  }
  const [links] = alignments;
  if (guesses.length > 0 || links.farLength === 0) return guesses;
  const expected = expectedPlace(links, word);
  const costs = Array.from({ length: links.farLength }, (_, target) => {
    const linked = links.farLinks(target, target + 1) > 0;
    return DISTANCE_COST * Math.abs(target - expected) + (linked ? LINKED_COST : Math.log(givenNull(target)));
  });
  return [[costs.indexOf(Math.min(...costs)), links]];
}
