// Phrase extraction and scoring by their definitions, on strings.
import type { Link, Sample } from './fixtures.js';

type Box = [start: number, end: number, from: number, to: number];

const inside = (at: number, start: number, end: number) => at >= start && at < end;
const range = (start: number, end: number) => Array.from({ length: end - start }, (_, at) => start + at);
const spansUpTo = (length: number) =>
  range(0, length).flatMap((start) => range(start + 1, length + 1).map((end) => [start, end]));
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

function consistentBoxes({ source, target }: Sample, links: Link[]): Box[] {
  return spansUpTo(source.length)
    .flatMap((near) => spansUpTo(target.length).map((far) => [...near, ...far] as Box))
    .filter(
      ([start, end, from, to]) =>
        links.some(([i]) => inside(i, start, end)) &&
        links.every(([i, j]) => inside(i, start, end) === inside(j, from, to)),
    );
}

function orientations(sample: Sample, links: Link[], blocks: Box[], [start, end, from, to]: Box): number[] {
  const points = [[-1, -1], [sample.source.length, sample.target.length], ...links];
  const linked = (i: number, j: number) => points.some((point) => point[0] === i && point[1] === j);
  const judge = (m: boolean, s: boolean, mBlock: (box: Box) => boolean, sBlock: (box: Box) => boolean) =>
    (m && !s) || blocks.some(mBlock) ? 0 : (s && !m) || blocks.some(sBlock) ? 1 : 2;
  return [
    judge(
      linked(start - 1, from - 1),
      linked(end, from - 1),
      (b) => b[1] === start && b[3] === from,
      (b) => b[0] === end && b[3] === from,
    ),
    3 +
      judge(
        linked(end, to),
        linked(start - 1, to),
        (b) => b[0] === end && b[2] === to,
        (b) => b[1] === start && b[2] === to,
      ),
  ];
}

function instancesOf(samples: Sample[], maxLength: number, hierarchical: boolean) {
  return samples.flatMap((sample) =>
    sample.alignments.flatMap((links) => {
      const boxes = consistentBoxes(sample, links);
      return boxes
        .filter(([start, end, from, to]) => end - start <= maxLength && to - from <= maxLength)
        .map((box) => ({
          source: sample.source.slice(box[0], box[1]).join(' '),
          target: sample.target.slice(box[2], box[3]).join(' '),
          links: links.filter(([i]) => inside(i, box[0], box[1])).map(([i, j]): Link => [i - box[0], j - box[2]]),
          orientations: orientations(sample, links, hierarchical ? boxes : [], box),
        }));
    }),
  );
}

/** For each predicted word, the positions that it is linked to: in the commonest variant, or the greatest of those. */
function chooseLinks(variants: Link[][], length: number, predicted: 0 | 1): number[][] {
  const lists = variants.map((links) =>
    range(0, length).map((at) =>
      links
        .filter((link) => link[predicted] === at)
        .map((link) => link[1 - predicted])
        .sort(),
    ),
  );
  // A space sorts before every digit, so these strings sort as the lists do.
  const keys = lists.map((list) => `${list.map((positions) => positions.join('')).join(' ')} `);
  const votes = (key: string) => keys.filter((other) => other === key).length;
  return lists[
    keys.indexOf(
      [...new Set(keys)]
        .sort()
        .sort((a, b) => votes(a) - votes(b))
        .at(-1),
    )
  ];
}

/** `probability(source, target, predicted)` takes undefined for NULL. */
export function scoreByDefinition(samples: Sample[], maxLength: number, hierarchical: boolean, probability) {
  const instances = instancesOf(samples, maxLength, hierarchical);
  const share = 1 / samples[0].alignments.length;
  const groups = new Map<string, typeof instances>();
  for (const each of instances) {
    const key = `${each.source} = ${each.target}`;
    groups.set(key, [...(groups.get(key) ?? []), each]);
  }
  return [...groups].map(([key, group]) => {
    const words = [group[0].source.split(' '), group[0].target.split(' ')];
    const chosen = ([0, 1] as const).map((side) =>
      chooseLinks(
        group.map((each) => each.links),
        words[side].length,
        side,
      ),
    );
    const weight = (side: 0 | 1) => {
      const given = (word: string, other?: string) =>
        side === 0 ? probability(word, other, 0) : probability(other, word, 1);
      const means = words[side].map((word, at) => {
        const others = chosen[side][at].map((position) => words[1 - side][position]);
        return others.length === 0 ? given(word) : sum(others.map((other) => given(word, other))) / others.length;
      });
      return sum(means.map(Math.log));
    };
    const relative = (side: 'source' | 'target') =>
      Math.log(group.length / instances.filter((each) => each[side] === group[0][side]).length);
    const seen = (index: number) => share * group.filter((each) => each.orientations.includes(index)).length;
    return {
      key,
      count: share * group.length,
      scores: [relative('target'), weight(0), relative('source'), weight(1)],
      reordering: range(0, 6).map((index) => Math.log((seen(index) + 0.5) / (share * group.length + 1.5))),
      links: chosen[1].flatMap((positions, j) => positions.map((i) => [i, j])).sort(),
    };
  });
}
