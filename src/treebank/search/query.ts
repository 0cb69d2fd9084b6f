import type { Span } from '../../core/rows.js';
import type { Side, Sides } from '../../corpus/corpus.js';

/** What a link's source and target nodes cover: one word, or a phrase of several. */
export const LINK_SHAPES = ['word-word', 'phrase-phrase', 'word-phrase', 'phrase-word'] as const;
export type LinkShape = (typeof LINK_SHAPES)[number];

/** What may be asked of a node, with the field of `TreebankQuery` for each. */
export const QUERY_FIELDS = {
  label: 'labels',
  lemma: 'lemmas',
  tag: 'tags',
  feature: 'features',
  relation: 'relations',
  parent: 'parents',
  child: 'children',
} as const;
export type NodeCondition = keyof typeof QUERY_FIELDS;
export const NODE_CONDITIONS = Object.keys(QUERY_FIELDS) as readonly NodeCondition[];

/** The name of a condition in an address: `sourceLabel`. */
export function conditionParameter(side: Side, condition: NodeCondition): `${Side}${Capitalize<NodeCondition>}` {
  return `${side}${(condition[0].toUpperCase() + condition.slice(1)) as Capitalize<NodeCondition>}`;
}

export function nodePatterns(query: TreebankQuery, side: Side): Partial<Record<NodeCondition, string>> {
  return Object.fromEntries(NODE_CONDITIONS.map((condition) => [condition, query[QUERY_FIELDS[condition]]?.[side]]));
}

/**
 * With words alone, a pair matches if it holds them. With any other condition, it needs one link that meets
 * them all, and whose nodes hold the words.
 */
export interface TreebankQuery {
  /** Adjacent words, in any letter case, with or without their accents; `*` stands for any run of characters. */
  readonly words?: Partial<Sides<readonly string[]>>;
  /** `NP`, `NP|PP`, `V*` or `!NP`. */
  readonly labels?: Partial<Sides<string>>;
  /** A phrase has those of its head word. Tags are universal or fine ones. */
  readonly lemmas?: Partial<Sides<string>>;
  readonly tags?: Partial<Sides<string>>;
  /** `Case=Dat|Number=Plur`. */
  readonly features?: Partial<Sides<string>>;
  /** A dependency relation, with its subtypes, or TIGER's edge label. */
  readonly relations?: Partial<Sides<string>>;
  /** A label in the brackets, or `lemma:`, `tag:`, `feature:` or `relation:` and a pattern in the dependency tree. */
  readonly parents?: Partial<Sides<string>>;
  /** As `parents`. One child must fit, or after `!` none. */
  readonly children?: Partial<Sides<string>>;
  /** Finds this side's nodes that have no tree link, in place of links. */
  readonly unlinked?: Side;
  readonly shape?: LinkShape;
  /** The linked nodes cover the words and no others. */
  readonly exact?: boolean;
  readonly minConfidence?: number;
  readonly maxConfidence?: number;
}

/** Which of a search's hits are given, and in what order. */
export interface SearchOptions {
  /** `confidence` puts the least confident pairs first. Ties, and the default, follow the corpus. */
  readonly order?: 'corpus' | 'confidence';
  /** Limits the search to the pairs that it accepts. */
  readonly among?: (pair: number) => boolean;
  /** Lists every count of this kind, and not only the most frequent. */
  readonly count?: 'labels' | 'relations';
  /** Default: 0. */
  readonly offset?: number;
  /** Default: 20. */
  readonly limit?: number;
}

export interface SearchHit {
  readonly pair: number;
  /** The mean over the matching links, or over all links in a search for words or nodes; 0 if there are none. */
  readonly confidence: number;
  /** The node numbers of each matching link; empty in a search for words alone. */
  readonly links: readonly Sides<number>[];
  /** In a search for unlinked nodes, their numbers. */
  readonly nodes?: readonly number[];
  /** The tokens that matched. */
  readonly spans: Sides<readonly Span[]>;
}

export interface LabelPairCount extends Sides<string> {
  readonly count: number;
}

/** A page of hits, with the counts of all of them. */
export interface SearchResult {
  readonly pairCount: number;
  /** Links that meet every condition. */
  readonly linkCount: number;
  /** In a search for unlinked nodes, how many meet every condition. */
  readonly nodeCount?: number;
  /** The most frequent label pairs among those links or nodes. What is missing on a side is the empty string. */
  readonly labelPairs: readonly LabelPairCount[];
  /** The same for relations. Links between the same two head words count once. */
  readonly relationPairs: readonly LabelPairCount[];
  /** The page that was asked for. */
  readonly hits: readonly SearchHit[];
}
