/**
 * One stage of METEOR's alignment: the largest one-to-one matching of the words that are still free; of those, the one
 * with the fewest crossings, earlier stages' links included; then the fewest chunks. A beam search finds it. Equal
 * words never gain by crossing each other, so the only choice is which of them to leave out.
 */

export const UNLINKED = -1;

/** Hypothesis words that can all match the same reference words. Both lists are in order. */
export interface MatchGroup {
  readonly hypothesis: number[];
  readonly reference: readonly number[];
}

const WIDEST_BEAM = 256;
/** The beam narrows for very long lines, to keep its width times the product of their lengths below this. */
const EFFORT = 1_000_000;

interface Partial {
  /** The reference position of each hypothesis word. */
  links: number[];
  /** The link that this step adds. It goes into `links` only if the step survives. */
  readonly added: number;
  /** The first of the group's reference words that may still be taken. */
  readonly next: number;
  /** Matches that can no longer be made. */
  readonly lost: number;
  readonly crossings: number;
  /** Links that continue a chunk. */
  readonly joins: number;
}

const byMerit = (a: Partial, b: Partial): number => a.lost - b.lost || a.crossings - b.crossings || b.joins - a.joins;

/** How many links a link from `word` to each free reference position would cross. */
function crossingsFrom(links: readonly number[], word: number, referenceLength: number): number[] {
  const crossings = new Array<number>(referenceLength).fill(0);
  for (let other = 0; other < links.length; other++) {
    if (links[other] === UNLINKED) continue;
    if (other < word) crossings[0]++;
    crossings[links[other]] += other < word ? -1 : 1;
  }
  for (let position = 1; position < referenceLength; position++) crossings[position] += crossings[position - 1];
  return crossings;
}

export function alignStage(earlier: number[], groups: readonly MatchGroup[], referenceLength: number): number[] {
  const width = Math.max(1, Math.min(WIDEST_BEAM, Math.floor(EFFORT / (earlier.length * referenceLength))));
  const wanted = groups.flatMap((group) => group.reference);
  // Synonyms can make groups compete for a word. Only then may giving up a match here win one elsewhere.
  const contested = new Set(wanted).size < wanted.length;
  const choices = (group: MatchGroup): number => Math.abs(group.hypothesis.length - group.reference.length);
  let beam: Partial[] = [{ links: earlier, added: UNLINKED, next: 0, lost: 0, crossings: 0, joins: 0 }];

  for (const { hypothesis, reference } of groups.toSorted((a, b) => choices(a) - choices(b))) {
    hypothesis.forEach((word, done) => {
      const later = hypothesis.length - done - 1;
      const steps: Partial[] = [];
      for (const partial of beam) {
        const { links, lost, crossings, joins } = partial;
        const first = done === 0 ? 0 : partial.next;
        const attainable = Math.min(later + 1, reference.length - first);
        const crossed = crossingsFrom(links, word, referenceLength);
        for (let choice = first; choice < reference.length; choice++) {
          const position = reference[choice];
          const loss = attainable - 1 - Math.min(later, reference.length - choice - 1);
          if (contested ? links.includes(position) : loss > 0) continue;
          const continues = position > 0 && word > 0 && links[word - 1] === position - 1;
          steps.push({
            links,
            added: position,
            next: choice + 1,
            lost: lost + loss,
            crossings: crossings + crossed[position],
            joins: joins + Number(continues) + Number(word + 1 < links.length && links[word + 1] === position + 1),
          });
        }
        const loss = attainable - Math.min(later, reference.length - first);
        if (contested || loss === 0) {
          steps.push({ links, added: UNLINKED, next: first, lost: lost + loss, crossings, joins });
        }
      }
      beam = steps.length > width ? steps.sort(byMerit).slice(0, width) : steps;
      for (const step of beam) if (step.added !== UNLINKED) step.links = step.links.with(word, step.added);
    });
  }
  return beam.sort(byMerit)[0].links;
}
