/**
 * Puts a parsed sentence into the target language's word order (Jehl, de Gispert, Hopkins and Byrne 2014). For each
 * two siblings, a logistic regression gives the odds that they swap; siblings then move while that raises the sum.
 * A tie keeps the source order.
 */
import { hashPair } from '../core/pair-index.js';
import { tagKind } from '../syntax/tags.js';
import type { Tree } from '../syntax/trees.js';

export interface PreorderData {
  /** By feature hash; the length is a power of two. */
  readonly weights: Float32Array;
}

/** Larger families keep their order, which keeps the time linear. */
export const MOST_SIBLINGS = 14;
export const PAIR_FEATURES = 30;

function hashText(text: string, start = 0): number {
  let hash = 0;
  for (let at = start; at < text.length; at++) hash = Math.imul(hash, 31) + text.charCodeAt(at);
  return hashPair(hash, text.length - start);
}

/** A sibling, as hashes. */
export interface Unit {
  readonly node: Tree;
  readonly label: number;
  readonly head: number;
  readonly headTag: number;
  readonly headEnding: number;
  readonly first: number;
  readonly firstTag: number;
  readonly last: number;
  readonly size: number;
}

const CLAUSE = /^(?:VP|S|SBAR)$/;

/** A clause's verbs move past each of its other parts, so the layers of one clause count as one family. */
function siblingsUnder(node: Tree): readonly Tree[] {
  if (!CLAUSE.test(node.label)) return node.children;
  const isLayer = ({ label }: Tree): boolean => label === 'VP' || (label === 'S' && node.label === 'SBAR');
  const layer = node.children.find(isLayer);
  if (!layer || node.children.some((child) => child.label === 'VERB')) return node.children;
  const merged = node.children.flatMap((child) => (child === layer ? siblingsUnder(child) : [child]));
  return merged.length > MOST_SIBLINGS ? node.children : merged;
}

/** Where a phrase's head is looked for, in order. Any other phrase is headed by its first content word. */
const HEADS = new Map(
  Object.entries({
    NP: ['NOUN', 'PROPN', 'NP', 'PRON'],
    PP: ['NP'],
    VP: ['VERB', 'VP'],
    S: ['VERB', 'VP'],
    SBAR: ['S', 'VP', 'VERB'],
  }),
);

function headWord(tree: Tree): Tree {
  let node = tree;
  while (node.children.length > 0) {
    const { children, label } = node;
    const wanted = HEADS.get(label)?.find((other) => children.some((child) => child.label === other));
    node =
      children.find((child) => child.label === wanted) ??
      children.find((child) => child.children.length === 0 && tagKind(child.label) === 'content') ??
      children[children.length - 1];
  }
  return node;
}

function unitOf(node: Tree, words: readonly string[]): Unit {
  const head = headWord(node);
  let first = node;
  while (first.children.length > 0) first = first.children[0];
  return {
    node,
    label: hashText(node.label),
    head: hashText(words[head.start]),
    headTag: hashText(head.label),
    headEnding: hashText(words[head.start], Math.max(0, words[head.start].length - 2)),
    first: hashText(words[node.start]),
    firstTag: hashText(first.label),
    last: hashText(words[node.end - 1]),
    size: Math.min(4, 32 - Math.clz32(node.end - node.start - 1)),
  };
}

/** Siblings that may change places. */
export class Family {
  readonly units: readonly Unit[];
  private readonly label: number;
  private readonly before: number;
  /** For each sibling, the nearest one before it with the same label, or -1. */
  private readonly lastAlike: readonly number[];

  constructor(node: Tree, words: readonly string[]) {
    this.units = siblingsUnder(node).map((child) => unitOf(child, words));
    const labels = this.isMovable ? this.units.map((unit) => unit.label) : [];
    this.lastAlike = labels.map((label, at) => (at === 0 ? -1 : labels.lastIndexOf(label, at - 1)));
    this.label = hashText(node.label);
    this.before = hashText(words[node.start - 1] ?? '');
  }

  get isMovable(): boolean {
    return this.units.length <= MOST_SIBLINGS;
  }

  /** Stands for the set of labels among the siblings [start, end). */
  private labelsIn(start: number, end: number): number {
    let sum = 0;
    for (let at = start; at < end; at++) if (this.lastAlike[at] < start) sum = (sum + this.units[at].label) | 0;
    return sum;
  }

  /** Writes the hashes of the features of siblings `left` < `right` at `out[at]`. */
  writeFeatures(left: number, right: number, out: Int32Array, at: number): void {
    const { units, label, before } = this;
    const [a, b] = [units[left], units[right]];
    const h = hashPair;
    const labels = h(a.label, b.label);
    const tags = h(h(a.label, a.headTag), h(b.label, b.headTag));
    const [previous, next] = [units[left - 1], units[right + 1]];
    const [previousLabel, nextLabel] = [previous?.label ?? 0, next?.label ?? 0];
    const features = [
      labels,
      h(labels, label),
      h(tags, label),
      h(labels, Math.min(4, right - left)),
      h(labels, h(a.size, b.size)),
      h(h(labels, label), h(Number(left === 0), Number(right === units.length - 1))),
      h(tags, previousLabel),
      h(tags, nextLabel),
      h(labels, h(previousLabel, nextLabel)),
      h(labels, this.labelsIn(left + 1, right)),
      h(tags, this.labelsIn(0, left)),
      h(labels, this.labelsIn(right + 1, units.length)),
      h(tags, h(label, units[0].label)),
      h(labels, units[0].first),
      h(labels, before),
      h(labels, a.head),
      h(labels, b.head),
      h(labels, a.first),
      h(labels, b.first),
      h(labels, a.last),
      h(labels, b.last),
      h(a.head, b.head),
      h(a.first, b.head),
      h(a.head, b.first),
      h(labels, a.headEnding),
      h(labels, b.headEnding),
      h(tags, h(a.firstTag, b.firstTag)),
      h(labels, previous?.head ?? 0),
      h(labels, h(b.first, b.size)),
      h(h(labels, Number(left === 0)), h(a.first, units[left + 1].label)),
    ];
    for (let feature = 0; feature < PAIR_FEATURES; feature++) out[at + feature] = h(feature, features[feature]);
  }
}

export function swapLogOdds(weights: Float32Array, features: Int32Array, at: number): number {
  let sum = 0;
  for (let feature = at; feature < at + PAIR_FEATURES; feature++)
    sum += weights[features[feature] & (weights.length - 1)];
  return sum;
}

/** `gains[a * count + b]` is what is won by moving `a` from before `b` to after it. */
function bestOrder(gains: Float64Array, count: number): number[] {
  const order: number[] = [];
  for (let unit = 0; unit < count; unit++) order.push(unit);
  for (;;) {
    let best = { gain: 1e-9, from: 0, to: 0 };
    for (let from = 0; from < count; from++) {
      for (let step = -1; step <= 1; step += 2) {
        for (let to = from + step, gain = 0; to >= 0 && to < order.length; to += step) {
          gain += step * gains[order[from] * count + order[to]];
          if (gain > best.gain) best = { gain, from, to };
        }
      }
    }
    if (best.from === best.to) return order;
    order.splice(best.to, 0, ...order.splice(best.from, 1));
  }
}

/** The positions of the lower-cased `words`, in their new order. */
export function preorder({ weights }: PreorderData, tree: Tree, words: readonly string[]): number[] {
  const features = new Int32Array(PAIR_FEATURES);
  const gains = new Float64Array(MOST_SIBLINGS ** 2);
  const places: number[] = [];
  const pending = [tree];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.end - node.start === 1) {
      places.push(node.start);
      continue;
    }
    const family = new Family(node, words);
    const count = family.isMovable ? family.units.length : 0;
    for (let left = 0; left < count; left++) {
      for (let right = left + 1; right < count; right++) {
        family.writeFeatures(left, right, features, 0);
        const gain = swapLogOdds(weights, features, 0);
        gains[left * count + right] = gain;
        gains[right * count + left] = -gain;
      }
    }
    const order = family.isMovable ? bestOrder(gains, count) : [...family.units.keys()];
    for (const unit of order.reverse()) pending.push(family.units[unit].node);
  }
  return places;
}
