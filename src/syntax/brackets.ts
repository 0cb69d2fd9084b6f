/**
 * Universal Dependencies trees as phrase-structure trees.
 *
 * `flat` gives each word with dependents one phrase over its whole subtree (Hearne, Ozdowska and Tinsley 2008).
 * `layered` wraps the head in one phrase for each `Layer` of its dependents, from the inside out. A dependent never
 * joins before one that lies nearer on its side, so phrases stay contiguous.
 */
import { type DependencyWord, projectiveHeads, ROOT_HEAD } from './dependencies.js';
import { NO_TAG } from './tags.js';
import { phraseNode, type Tree, wordNode } from './trees.js';

export const BRACKET_STYLES = ['layered', 'flat'] as const;
/** How dependencies become phrases. */
export type BracketStyle = (typeof BRACKET_STYLES)[number];

enum Layer {
  Name,
  Adjective,
  Determiner,
  Modifier,
  NounConjunct,
  Case,
  Object,
  Auxiliary,
  VerbConjunct,
  Subject,
  Marker,
  Clause,
}

const RELATIONS_BY_LAYER: readonly (readonly [Layer, string])[] = [
  [Layer.Name, 'compound fixed flat goeswith'],
  [Layer.Adjective, 'amod advmod'],
  [Layer.Determiner, 'clf det nummod'],
  [Layer.Modifier, 'acl appos nmod'],
  [Layer.Case, 'case'],
  [Layer.Object, 'advcl ccomp expl iobj obj obl xcomp'],
  [Layer.Auxiliary, 'aux cop'],
  [Layer.Subject, 'csubj nsubj'],
  [Layer.Marker, 'mark'],
  [Layer.Clause, 'cc discourse dislocated list parataxis vocative'],
];
const LAYERS = new Map(RELATIONS_BY_LAYER.flatMap(([layer, names]) => names.split(' ').map((name) => [name, layer])));

const PHRASE_LABELS = new Map(
  Object.entries({
    NOUN: 'NP',
    PROPN: 'NP',
    PRON: 'NP',
    DET: 'NP',
    SYM: 'NP',
    NUM: 'NP',
    VERB: 'VP',
    AUX: 'VP',
    ADJ: 'ADJP',
    ADV: 'ADVP',
    ADP: 'PP',
    SCONJ: 'CONJP',
    CCONJ: 'CONJP',
    INTJ: 'INTJ',
  }),
);
const OTHER_PHRASE = 'XP';

/** A lone word in one of these relations is a phrase too, as a pronoun subject is an NP. */
const ARGUMENTS = new Set(['nsubj', 'obj', 'iobj', 'obl', 'appos']);

class Bracketing {
  readonly root: number;
  /** Without subtypes: `nsubj` for `nsubj:pass`. */
  private readonly relations: string[];
  /** In sentence order. */
  private readonly dependents: number[][];

  constructor(private readonly words: readonly DependencyWord[]) {
    const heads = projectiveHeads(words.map((word) => word.head));
    this.root = heads.indexOf(ROOT_HEAD);
    this.relations = words.map(({ relation = '' }) => (relation.includes(':') ? relation.split(':')[0] : relation));
    this.dependents = words.map(() => []);
    for (const [word, head] of heads.entries()) if (head >= 0) this.dependents[head].push(word);
  }

  flat(head: number): Tree {
    const dependents = this.dependents[head];
    if (dependents.length === 0) return this.leaf(head);
    const children = dependents.map((word) => this.flat(word));
    children.splice(dependents.filter((word) => word < head).length, 0, this.leaf(head));
    return phraseNode(this.labelAfter(this.baseLabel(head), head, dependents), children);
  }

  /** The head's phrase, between the punctuation and conjunctions at its edges, which join the parent's phrase. */
  layered(head: number): { before: Tree[]; phrase: Tree; after: Tree[] } {
    // The last of each side is nearest to the head.
    const left = this.dependents[head].filter((word) => word < head);
    const right = this.dependents[head].filter((word) => word > head).reverse();
    const before = this.nodesOf(this.takeEdge(left));
    const after = this.nodesOf(this.takeEdge(right).reverse());
    let label = this.baseLabel(head);
    let phrase = this.leaf(head);
    while (left.length + right.length > 0) {
      const layer = Math.min(this.nextLayer(left, head), this.nextLayer(right, head));
      const onLeft = this.takeLayer(left, head, layer).reverse();
      const onRight = this.takeLayer(right, head, layer);
      const outerLabel = this.labelAfter(label, head, [...onLeft, ...onRight]);
      if (phrase.children.length === 0 && (outerLabel === 'PP' || outerLabel === 'S') && label !== outerLabel) {
        phrase = phraseNode(label, [phrase]);
      }
      label = outerLabel;
      phrase = phraseNode(label, [...this.nodesOf(onLeft), phrase, ...this.nodesOf(onRight)]);
    }
    if (phrase.children.length === 0 && ARGUMENTS.has(this.relations[head])) phrase = phraseNode(label, [phrase]);
    return { before, phrase, after };
  }

  baseLabel(word: number): string {
    return PHRASE_LABELS.get(this.words[word].tag ?? NO_TAG) ?? OTHER_PHRASE;
  }

  private leaf(word: number): Tree {
    return wordNode(this.words[word].tag ?? NO_TAG, word);
  }

  private nodesOf(words: readonly number[]): Tree[] {
    const nodes: Tree[] = [];
    for (const word of words) {
      const { before, phrase, after } = this.layered(word);
      nodes.push(...before, phrase, ...after);
    }
    return nodes;
  }

  private takeEdge(side: number[]): number[] {
    const inner = side.findIndex((word) => this.relations[word] !== 'punct' && this.relations[word] !== 'cc');
    return side.splice(0, inner < 0 ? side.length : inner);
  }

  private takeLayer(side: number[], head: number, layer: number): number[] {
    const taken: number[] = [];
    while (this.nextLayer(side, head) <= layer) {
      do taken.push(side.pop() as number);
      while (this.relations[taken[taken.length - 1]] === 'punct');
    }
    return taken;
  }

  /** Inner punctuation joins with the dependent beyond it. */
  private nextLayer(side: readonly number[], head: number): number {
    const next = side.findLast((word) => this.relations[word] !== 'punct');
    return next === undefined ? Number.POSITIVE_INFINITY : this.layerOf(next, head);
  }

  private layerOf(word: number, head: number): Layer {
    const relation = this.relations[word];
    const label = this.baseLabel(head);
    // A conjunct shares whatever it lacks itself: "of [cats and dogs]", but "[of cats] and [of dogs]".
    if (relation === 'conj') {
      if (this.has(word, Layer.Subject) || this.has(word, Layer.Marker)) return Layer.Clause;
      if (label === 'VP' || this.baseLabel(word) === 'VP') return Layer.VerbConjunct;
      return this.has(word, Layer.Case) ? Layer.Object : Layer.NounConjunct;
    }
    const layer = LAYERS.get(relation) ?? Layer.Modifier;
    if (label === 'VP') return Math.max(layer, Layer.Object);
    return relation === 'nmod' && word < head ? Layer.Determiner : layer;
  }

  private has(head: number, layer: Layer): boolean {
    return this.dependents[head].some((word) => LAYERS.get(this.relations[word]) === layer);
  }

  /** The label of a phrase that was `label` before `joined` were added. */
  private labelAfter(label: string, head: number, joined: readonly number[]): string {
    const inLayer = (layer: Layer): number[] => joined.filter((word) => LAYERS.get(this.relations[word]) === layer);
    if (label === 'SBAR' || inLayer(Layer.Marker).some((word) => this.words[word].tag !== 'PART')) return 'SBAR';
    if (label === 'S' || inLayer(Layer.Subject).length > 0) return 'S';
    if (label === 'VP' || inLayer(Layer.Auxiliary).length > 0) return 'VP';
    // A possessive ending is a particle, and leaves a noun phrase.
    return inLayer(Layer.Case).some((word) => word < head || this.words[word].tag === 'ADP') ? 'PP' : label;
  }
}

/** Crossing arcs are lifted first. A sentence without words has no tree; any other has a phrase at its root. */
export function bracketDependencies(words: readonly DependencyWord[], style: BracketStyle): Tree | undefined {
  if (words.length === 0) return undefined;
  const bracketing = new Bracketing(words);
  const { root } = bracketing;
  const {
    before = [],
    phrase,
    after = [],
  } = style === 'flat' ? { phrase: bracketing.flat(root) } : bracketing.layered(root);
  if (phrase.children.length === 0) return phraseNode(bracketing.baseLabel(root), [...before, phrase, ...after]);
  return phraseNode(phrase.label, [...before, ...phrase.children, ...after]);
}
