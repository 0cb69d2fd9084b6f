/** Finds the nodes of one side that meet a query's conditions, with one pass over all nodes for each. */
import { UsageError } from '../../core/errors.js';
import { NO_HEAD } from '../../syntax/annotation.js';
import type { Hierarchy, NodeColumn, NodeIndex } from './node-index.js';
import { choiceMatcher, featureMatcher, relationMatcher } from './patterns.js';
import { NODE_CONDITIONS, type NodeCondition } from './query.js';

/** 1 for each node that passes, for the nodes of all sentences in turn. */
export type NodeMarks = Uint8Array;

interface Property {
  readonly columns: (index: NodeIndex) => NodeColumn[];
  readonly matcher: (pattern: string) => (folded: string) => boolean;
  /** Where a treebank gets it, for a user whose treebank lacks it. */
  readonly origin?: string;
}

const FROM_FILES = 'They come from CoNLL-U or TIGER-XML that is given with --source-trees or --target-trees.';

const PROPERTIES = {
  label: { columns: (index) => [index.labels()], matcher: choiceMatcher },
  tag: { columns: (index) => [index.tags(), index.fineTags()], matcher: choiceMatcher },
  lemma: { columns: (index) => [index.lemmas()], matcher: choiceMatcher, origin: FROM_FILES },
  feature: { columns: (index) => [index.features()], matcher: featureMatcher, origin: FROM_FILES },
  relation: {
    columns: (index) => [index.relations()],
    matcher: relationMatcher,
    origin: 'They come from a dependency parser, CoNLL-U or TIGER-XML, when the treebank is built.',
  },
} satisfies Record<string, Property>;

type PropertyName = keyof typeof PROPERTIES;

/** `relation:obj` and its kin, in a condition on a parent or child. */
const PREFIXED = new RegExp(`^(${Object.keys(PROPERTIES).join('|')})\\s*:(.*)$`, 's');

export class NodeMarker {
  constructor(
    private readonly index: NodeIndex,
    private readonly language: string,
  ) {}

  /** Undefined when there are no conditions. */
  passing(patterns: Partial<Record<NodeCondition, string>>): NodeMarks | undefined {
    let passing: NodeMarks | undefined;
    for (const condition of NODE_CONDITIONS) {
      const pattern = patterns[condition];
      if (!pattern) continue;
      // A label or a lemma may itself be `!`.
      const negated = Number(pattern.length > 1 && pattern.startsWith('!'));
      const marks = this.meeting(condition, pattern.slice(negated).trim());
      if (passing) for (let node = 0; node < marks.length; node++) passing[node] &= marks[node] ^ negated;
      else if (negated) for (let node = 0; node < marks.length; node++) marks[node] ^= 1;
      passing ??= marks;
    }
    return passing;
  }

  private meeting(condition: NodeCondition, pattern: string): NodeMarks {
    if (condition !== 'parent' && condition !== 'child') return this.having(condition, pattern);
    const [, property = 'label', rest = pattern] = PREFIXED.exec(pattern) ?? [];
    const marks = this.having(property as PropertyName, rest.trim());
    const hierarchy = property === 'label' ? this.index.brackets() : this.index.dependencies();
    return condition === 'parent' ? this.below(marks, hierarchy) : this.over(marks, hierarchy);
  }

  private having(name: PropertyName, pattern: string): NodeMarks {
    const { columns, matcher, origin }: Property = PROPERTIES[name];
    const filled = columns(this.index).filter(({ values }) => values.length > 1);
    if (filled.length === 0 && origin) throw new UsageError(`The ${this.language} trees have no ${name}s. ${origin}`);
    const matches = matcher(pattern);
    const marks = new Uint8Array(this.index.size);
    for (const { ids, folded } of filled) {
      const fits = new Uint8Array(folded.length).map((_, id) => Number(folded[id].some(matches)));
      for (let node = 0; node < marks.length; node++) marks[node] |= fits[ids[node]];
    }
    return marks;
  }

  /** The nodes whose parent is marked. */
  private below(marked: NodeMarks, { above }: Hierarchy): NodeMarks {
    const marks = new Uint8Array(marked.length);
    this.index.eachSentence((_, first, end) => {
      for (let node = first; node < end; node++) if (above[node] !== NO_HEAD) marks[node] = marked[first + above[node]];
    });
    return marks;
  }

  /** The nodes that have a marked child. */
  private over(marked: NodeMarks, { places, above }: Hierarchy): NodeMarks {
    const marks = new Uint8Array(marked.length);
    this.index.eachSentence((_, first, end) => {
      for (let node = first; node < end; node++)
        if (above[node] !== NO_HEAD) marks[first + above[node]] |= marked[node];
      for (let node = first; node < end; node++) marks[node] = marks[first + places[node]];
    });
    return marks;
  }
}
