/** Turns a query's conditions on one side into tables over the kinds of node. */
import { UsageError } from '../../core/errors.js';
import type { ScanHeap } from './block.js';
import type { TextList } from './globs.js';
import { matchChoices, matchFeatures, matchRelations } from './matchers.js';
import type { Hierarchy, NodeIndex, PropertyName } from './node-index.js';
import { NODE_CONDITIONS, type NodeCondition } from './query.js';

interface Property {
  readonly match: (pattern: string, list: TextList) => Int32Array;
  /** Where a treebank gets it, for a user whose treebank lacks it. */
  readonly origin?: string;
}

const FROM_FILES = 'They come from CoNLL-U or TIGER-XML that is given with --source-trees or --target-trees.';

const PROPERTIES: Record<PropertyName, Property> = {
  label: { match: matchChoices },
  tag: { match: matchChoices },
  lemma: { match: matchChoices, origin: FROM_FILES },
  feature: { match: matchFeatures, origin: FROM_FILES },
  relation: {
    match: matchRelations,
    origin:
      'They come from a dependency parser, CoNLL-U or TIGER-XML, when the treebank is built. One from twinbank 0.1 must be built again.',
  },
};

/** `relation:obj` and its kin, in a condition on a parent or child. */
const PREFIXED = new RegExp(`^(${Object.keys(PROPERTIES).join('|')})\\s*:(.*)$`, 's');

/** A condition on a node's parent or children. */
export interface RelativeTest extends Hierarchy {
  /** The address of a byte for each kind of node, which is 1 if it fits. */
  readonly fits: number;
  /** 1 after `!`, to keep the nodes that would otherwise go. */
  readonly flip: number;
}

export interface NodeTests {
  /** As `fits`, for all the conditions on the node itself. */
  own?: number;
  parent?: RelativeTest;
  child?: RelativeTest;
}

export function nodeTests(
  heap: ScanHeap,
  index: NodeIndex,
  patterns: Partial<Record<NodeCondition, string>>,
  language: string,
): NodeTests {
  const narrow = (kinds: number, name: PropertyName, pattern: string, flip: number): number => {
    const { match, origin } = PROPERTIES[name];
    const { ids, values } = index.columns[name];
    if (values.length === 1 && origin) throw new UsageError(`The ${language} trees have no ${name}s. ${origin}`);
    const { list, owners } = index.foldedTexts(name);
    const masks = match(pattern.trim(), list);
    const fits = new Uint8Array(values.length).fill(flip);
    for (let at = 0; at < masks.length; at++) if (masks[at] !== 0) fits[owners[at]] = 1 - flip;
    const { top } = heap;
    heap.kernel.narrowKinds(kinds, ids.length, heap.put(ids), heap.put(fits));
    heap.top = top;
    return kinds;
  };
  const everyKind = (): number => heap.put(new Uint8Array(index.columns.label.ids.length).fill(1));
  const tests: NodeTests = {};
  for (const condition of NODE_CONDITIONS) {
    const typed = patterns[condition];
    if (!typed) continue;
    // A label or a lemma may itself be `!`.
    const flip = Number(typed.length > 1 && typed.startsWith('!'));
    const pattern = typed.slice(flip).trim();
    if (condition === 'parent' || condition === 'child') {
      const [, property = 'label', rest = pattern] = PREFIXED.exec(pattern) ?? [];
      const hierarchy = property === 'label' ? index.brackets() : index.dependencies;
      tests[condition] = { ...hierarchy, flip, fits: narrow(everyKind(), property as PropertyName, rest, 0) };
    } else tests.own = narrow(tests.own ?? everyKind(), condition, pattern, flip);
  }
  return tests;
}
