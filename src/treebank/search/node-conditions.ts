/** Finds the nodes of one side that meet a query's conditions, with one pass over all nodes for each. */
import { UsageError } from '../../core/errors.js';
import type { Hierarchy, NodeColumn, NodeIndex } from './node-index.js';
import { choiceMatcher, featureMatcher, relationMatcher } from './patterns.js';
import { NODE_CONDITIONS, type NodeCondition } from './query.js';

/** 1 for each node that passes, for the nodes of all sentences in turn. */
export type NodeMarks = Uint8Array;

interface Property {
  readonly column: (index: NodeIndex) => NodeColumn;
  readonly matcher: (pattern: string) => (folded: string) => boolean;
  /** Where a treebank gets it, for a user whose treebank lacks it. */
  readonly origin?: string;
}

const FROM_FILES = 'They come from CoNLL-U or TIGER-XML that is given with --source-trees or --target-trees.';

const PROPERTIES = {
  label: { column: (index) => index.labels(), matcher: choiceMatcher },
  tag: { column: (index) => index.allTags(), matcher: choiceMatcher },
  lemma: { column: (index) => index.lemmas(), matcher: choiceMatcher, origin: FROM_FILES },
  feature: { column: (index) => index.features(), matcher: featureMatcher, origin: FROM_FILES },
  relation: {
    column: (index) => index.relations(),
    matcher: relationMatcher,
    origin: 'They come from a dependency parser, CoNLL-U or TIGER-XML, when the treebank is built.',
  },
} satisfies Record<string, Property>;

type PropertyName = keyof typeof PROPERTIES;

/** `relation:obj` and its kin, in a condition on a parent or child. */
const PREFIXED = new RegExp(`^(${Object.keys(PROPERTIES).join('|')})\\s*:(.*)$`, 's');

/** The nodes that a pattern fits. `flip` is 1 after `!`, to keep the nodes that would otherwise go. */
interface Test {
  readonly ids: NodeColumn['ids'];
  /** 1 for each of the column's values that fits. */
  readonly fits: Uint8Array;
  readonly flip: number;
}

function keepFitting(passing: NodeMarks, { ids, fits, flip }: Test): void {
  // Four nodes at a time take half as long.
  const fours = new Int32Array(passing.buffer, 0, passing.length >> 2);
  const flips = flip * 0x01010101;
  let node = 0;
  for (let at = 0; at < fours.length; at++, node += 4) {
    const four =
      fits[ids[node]] | (fits[ids[node + 1]] << 8) | (fits[ids[node + 2]] << 16) | (fits[ids[node + 3]] << 24);
    fours[at] &= four ^ flips;
  }
  for (; node < passing.length; node++) passing[node] &= fits[ids[node]] ^ flip;
}

function keepByParent(passing: NodeMarks, { ids, fits, flip }: Test, { above }: Hierarchy): void {
  for (let node = 0; node < passing.length; node++) {
    const step = above[node];
    passing[node] &= (fits[ids[node + step]] & Number(step !== 0)) ^ flip;
  }
}

function keepByChild(passing: NodeMarks, { ids, fits, flip }: Test, { places, above }: Hierarchy): void {
  const hasOne = new Uint8Array(passing.length);
  for (let node = 0; node < passing.length; node++) {
    if (fits[ids[node]] === 1 && above[node] !== 0) hasOne[node + above[node]] = 1;
  }
  for (let node = 0; node < passing.length; node++) passing[node] &= hasOne[node + places[node]] ^ flip;
}

/** Undefined when there are no conditions. */
export function passingNodes(
  index: NodeIndex,
  patterns: Partial<Record<NodeCondition, string>>,
  language: string,
): NodeMarks | undefined {
  const testOf = (name: PropertyName, pattern: string, flip: number): Test => {
    const { column, matcher, origin }: Property = PROPERTIES[name];
    const { ids, folded } = column(index);
    if (folded.length === 1 && origin) throw new UsageError(`The ${language} trees have no ${name}s. ${origin}`);
    const matches = matcher(pattern.trim());
    return { ids, flip, fits: new Uint8Array(folded.length).map((_, id) => Number(folded[id].some(matches))) };
  };
  let passing: NodeMarks | undefined;
  for (const condition of NODE_CONDITIONS) {
    const typed = patterns[condition];
    if (!typed) continue;
    // A label or a lemma may itself be `!`.
    const flip = Number(typed.length > 1 && typed.startsWith('!'));
    const pattern = typed.slice(flip).trim();
    passing ??= new Uint8Array(index.size).fill(1);
    if (condition === 'parent' || condition === 'child') {
      const [, property = 'label', rest = pattern] = PREFIXED.exec(pattern) ?? [];
      const keep = condition === 'parent' ? keepByParent : keepByChild;
      const hierarchy = property === 'label' ? index.brackets() : index.dependencies();
      keep(passing, testOf(property as PropertyName, rest, flip), hierarchy);
    } else keepFitting(passing, testOf(condition, pattern, flip));
  }
  return passing;
}
