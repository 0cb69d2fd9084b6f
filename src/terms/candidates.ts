/**
 * Candidate terms are linked nodes, less the function words at their ends, and single words with what they are linked
 * to. A parser misses many occurrences of a phrase, so word links count those too.
 */
import { Column } from '../core/columns.js';
import { PairIndex } from '../core/pair-index.js';
import { indicesByKey, type Rows, row, rowLength, type Span } from '../core/rows.js';
import { mapSides, pairCount, type Sides } from '../corpus/corpus.js';
import { SentenceLinks, UNLINKED } from '../phrases/sentence-links.js';
import { linkedSpans, SOURCE_SPAN, SPAN_FIELDS, TARGET_SPAN } from '../phrases/tree-spans.js';
import type { ParallelTreebank } from '../treebank/treebank.js';
import { MAX_TERM_WORDS, type TermText } from './term-text.js';

export interface TermInstance extends Sides<Span> {
  readonly sentence: number;
  /** Whether a tree link joins the two spans. */
  readonly linked: boolean;
}

export interface Candidate {
  readonly instances: readonly TermInstance[];
  /** Unpacks them again, so that a large corpus's instances need not all be objects at once. */
  readonly unpack: () => TermInstance[];
  /** The same number for the same phrase, on each side. */
  readonly phrases: Sides<number>;
  /** How often each phrase occurs at all. */
  readonly occurrences: Sides<number>;
}

/** A trie of one side's phrases. Entry `i` is node `i + 1`, and node 0 is the root. */
class Phrases {
  private readonly trie = new PairIndex();

  constructor(private readonly tokens: Int32Array) {}

  add({ start, end }: Span): number {
    let node = 0;
    for (let at = start; at < end; at++) node = this.trie.add(node, this.tokens[at]) + 1;
    return node;
  }

  /** How often each node's phrase occurs in the text. */
  count({ offsets }: Rows<Int32Array>): Uint32Array {
    const counts = new Uint32Array(this.trie.size + 1);
    for (let sentence = 1; sentence < offsets.length; sentence++) {
      for (let start = offsets[sentence - 1]; start < offsets[sentence]; start++) {
        for (let at = start, node = 0; at < offsets[sentence]; at++) {
          node = this.trie.find(node, this.tokens[at]) + 1;
          if (node === 0) break;
          counts[node]++;
        }
      }
    }
    return counts;
  }
}

/** The fields of a packed instance. */
const [SENTENCE, SOURCE_START, SOURCE_END, TARGET_START, TARGET_END, LINKED, FIELDS] = [0, 1, 2, 3, 4, 5, 6];

function packInstance({ sentence, source, target, linked }: TermInstance): number[] {
  return [sentence, source.start, source.end, target.start, target.end, Number(linked)];
}

function unpackInstance(values: Uint32Array, index: number): TermInstance {
  const at = index * FIELDS;
  return {
    sentence: values[at + SENTENCE],
    source: { start: values[at + SOURCE_START], end: values[at + SOURCE_END] },
    target: { start: values[at + TARGET_START], end: values[at + TARGET_END] },
    linked: values[at + LINKED] === 1,
  };
}

/** Spans that count from the start of the sentence pair. */
type SpanVisitor = (start: number, end: number, from: number, to: number, linked: boolean) => void;

/** Each source span that could be a term, with the target words that it alone is linked to. */
function visitProjections(links: SentenceLinks, text: TermText, offset: number, visit: SpanVisitor): void {
  const isEdge = (word: number): boolean => links.highest[word] >= 0 && text.isContent(offset + word);
  for (let start = 0; start < links.nearLength; start++) {
    if (!isEdge(start)) continue;
    let [lowest, highest] = [UNLINKED, -1];
    for (let end = start + 1; end <= Math.min(links.nearLength, start + MAX_TERM_WORDS); end++) {
      lowest = Math.min(lowest, links.lowest[end - 1]);
      highest = Math.max(highest, links.highest[end - 1]);
      if (!isEdge(end - 1)) continue;
      if (links.nearLinks(start, end) === links.farLinks(lowest, highest + 1))
        visit(start, end, lowest, highest + 1, false);
    }
  }
}

/** A tree link may join a compound to one word, though the word links show that a longer phrase translates it. */
function isPartOf(part: TermInstance, whole: TermInstance): boolean {
  const same = (a: Span, b: Span): boolean => a.start === b.start && a.end === b.end;
  const inside = (a: Span, b: Span): boolean => a.start >= b.start && a.end <= b.end && !same(a, b);
  return (
    (same(part.source, whole.source) && inside(part.target, whole.target)) ||
    (same(part.target, whole.target) && inside(part.source, whole.source))
  );
}

export function* findCandidates(
  treebank: ParallelTreebank,
  texts: Sides<TermText>,
  minCount: number,
): Generator<Candidate> {
  const { offsets, values } = linkedSpans(treebank);
  const links = new SentenceLinks(treebank.wordLinks, 'source');
  const phrases = mapSides(texts, (text) => new Phrases(text.tokens));
  const pairs = new PairIndex();
  const [packed, pairOfInstance] = [new Column(Uint32Array), new Column(Int32Array)];
  for (let sentence = 0; sentence < pairCount(treebank.corpus); sentence++) {
    const starts = mapSides(texts, (text) => text.cased.offsets[sentence]);
    const found: TermInstance[] = [];
    const add: SpanVisitor = (start, end, from, to, linked) => {
      const source = texts.source.trim(starts.source + start, starts.source + end);
      const target = source && texts.target.trim(starts.target + from, starts.target + to);
      if (!target || !(texts.source.isNominal(source) || texts.target.isNominal(target))) return;
      found.push({ sentence, source, target, linked });
    };
    for (let at = offsets[sentence]; at < offsets[sentence + 1]; at += SPAN_FIELDS) {
      const [source, target] = [at + SOURCE_SPAN, at + TARGET_SPAN];
      add(values[source], values[source + 1], values[target], values[target + 1], true);
    }
    links.load(sentence, rowLength(texts.source.cased, sentence), rowLength(texts.target.cased, sentence));
    visitProjections(links, texts.source, starts.source, add);
    const kept: { pair: number; start: number }[] = [];
    for (const instance of found) {
      if (found.some((other) => !other.linked && isPartOf(instance, other))) continue;
      const pair = pairs.add(phrases.source.add(instance.source), phrases.target.add(instance.target));
      // An instance with the source span of one that the pair has already is passed over.
      if (kept.some((other) => other.pair === pair && other.start === instance.source.start)) continue;
      kept.push({ pair, start: instance.source.start });
      for (const field of packInstance(instance)) packed.push(field);
      pairOfInstance.push(pair);
    }
  }

  const counts = mapSides(phrases, (trie, side) => trie.count(texts[side].cased));
  const [stored, byPair] = [packed.build(), indicesByKey(pairOfInstance.build(), pairs.size)];
  const isWord = ({ start, end }: Span): boolean => end - start === 1;
  for (let pair = 0; pair < pairs.size; pair++) {
    if (rowLength(byPair, pair) < minCount) continue;
    const unpack = (): TermInstance[] => [...row(byPair, pair)].map((index) => unpackInstance(stored, index));
    const instances = unpack();
    if (!instances.some(({ linked, source, target }) => linked || isWord(source) || isWord(target))) continue;
    const ids = { source: pairs.pairs[2 * pair], target: pairs.pairs[2 * pair + 1] };
    yield {
      instances,
      unpack,
      phrases: ids,
      occurrences: mapSides(ids, (id, side) => counts[side][id]),
    };
  }
}
