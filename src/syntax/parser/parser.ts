import type { Span } from '../../core/rows.js';
import { type Dense, Graph } from '../../neural/graph.js';
import { Heap, type Matrix, rowIndex } from '../../neural/heap.js';
import { Weights } from '../../neural/weights.js';
import { vocabularySize } from '../../text/vocabulary.js';
import { type BracketStyle, bracketDependencies } from '../brackets.js';
import { type DependencyWord, ROOT_HEAD } from '../dependencies.js';
import { phraseNode, type Tree, wordNode } from '../trees.js';
import { bestArcs, bestPhrases, type Pairs } from './charts.js';
import { CHAIN, type ParserData } from './model.js';
import { Batch, denseLayer, EMBEDDINGS, Encoder, PairScorer, type WeightsSource } from './network.js';
import { piecesOf } from './pieces.js';
import { WordFeatures } from './word-features.js';

type Tokens = readonly string[];

/** Outside evidence for a word's head, which may be `ROOT_HEAD`. The bonus is added to the arc's log-probability. */
export interface HeadHint {
  readonly head: number;
  readonly bonus: number;
}

/** The network's reading of a piece of a line. */
interface Analysis extends Pairs {
  readonly tags: readonly string[];
  /** One for each pair. */
  readonly labels: readonly string[];
}

interface Piece {
  readonly start: number;
  readonly analysis: Analysis;
}

/** Few enough that a batch stays in the processor's cache. */
const BATCH_TOKENS = 128;
const ROOT_RELATION = 'root';
/** Joins the later sentences of a line to its first. */
const PIECE_RELATION = 'parataxis';

/** Tags and parses sentences. A sentence's result does not depend on the others that come with it. */
export class Parser {
  private readonly heap = new Heap();
  private readonly features: WordFeatures;
  private readonly encoder: Encoder;
  private readonly tagger: Dense;
  private readonly scorer: PairScorer;

  constructor(readonly model: ParserData) {
    const source: WeightsSource = (name) => Weights.load(this.heap, model.weights[name], name === EMBEDDINGS);
    this.features = new WordFeatures(model.features);
    this.encoder = new Encoder(source, vocabularySize(model.features.names), model.width);
    this.tagger = denseLayer(source, 'tags', 2 * model.width, model.tags.length);
    this.scorer = new PairScorer(source, model.width, model.labels.length);
  }

  /**
   * A tree for each sentence that has tokens. `style` matters only to a dependency model. Each tree is built when it is
   * asked for, which spares the garbage collector when they are packed or printed at once.
   */
  *trees(sentences: readonly Tokens[], style: BracketStyle = 'layered'): Generator<Tree | undefined> {
    for (const [at, pieces] of this.analyse(sentences).entries()) {
      if (this.model.grammar === 'constituency') yield joinPhrases(pieces);
      else yield bracketDependencies(joinDependencies(pieces, sentences[at]), style);
    }
  }

  /** A projective tree with one root for each sentence. The model's grammar must be `dependency`. */
  dependencies(sentences: readonly Tokens[], hints?: readonly (readonly HeadHint[])[]): DependencyWord[][] {
    if (this.model.grammar !== 'dependency') throw new TypeError('a constituency model gives no dependencies');
    return this.analyse(sentences, hints).map((pieces, at) => joinDependencies(pieces, sentences[at]));
  }

  private analyse(sentences: readonly Tokens[], hints?: readonly (readonly HeadHint[])[]): Piece[][] {
    const spans = sentences.map(piecesOf);
    const pieces = spans.flatMap((own, sentence) => own.map(({ start, end }) => sentences[sentence].slice(start, end)));
    const pieceHints = hints && spans.flatMap((own, sentence) => own.map((span) => hintsWithin(hints[sentence], span)));
    // Pieces of like length fill every time step of their batch.
    const order = [...pieces.keys()].sort((a, b) => pieces[a].length - pieces[b].length);
    const analyses = new Array<Analysis>(pieces.length);
    while (order.length > 0) {
      // The kernel multiplies four rows at a time.
      const chosen = order.splice(-4 * Math.ceil(BATCH_TOKENS / 4 / pieces[order[order.length - 1]].length));
      const results = this.analyseBatch(
        chosen.map((piece) => pieces[piece]),
        pieceHints && chosen.map((piece) => pieceHints[piece]),
      );
      for (const [index, piece] of chosen.entries()) analyses[piece] = results[index];
    }
    let next = 0;
    return spans.map((own) => own.map(({ start }) => ({ start, analysis: analyses[next++] })));
  }

  private analyseBatch(pieces: readonly Tokens[], hints?: readonly (readonly HeadHint[])[]): Analysis[] {
    const { heap, model, scorer } = this;
    const { top } = heap;
    const graph = new Graph(heap);
    const batch = new Batch(pieces, this.features);
    const states = this.encoder.encode(graph, batch);
    const tagScores = graph.dense(states, this.tagger);
    const search = model.grammar === 'dependency' ? bestArcs : bestPhrases;
    const chosen = scorer.score(graph, states, batch).map((scores, piece) => {
      if (hints) addHints(heap, scores, hints[piece]);
      return search(heap, scores);
    });
    const [firsts, seconds]: number[][] = [[], []];
    for (const [piece, pairs] of chosen.entries()) {
      for (const first of pairs.firsts) firsts.push(batch.starts[piece] + first);
      for (const second of pairs.seconds) seconds.push(batch.starts[piece] + second);
    }
    const labelScores = scorer.label(graph, states, firsts, seconds);
    let [token, pair] = [0, 0];
    const analyses = chosen.map((pairs, piece) => ({
      tags: pieces[piece].map(() => model.tags[graph.best(tagScores, token++, model.tags.length)]),
      firsts: pairs.firsts,
      seconds: pairs.seconds,
      labels: pairs.firsts.map(() => model.labels[graph.best(labelScores, pair++, model.labels.length)]),
    }));
    heap.top = top;
    return analyses;
  }
}

/** A piece's hints, with positions from its start. A word whose head lies outside is hinted to be the piece's root. */
function hintsWithin(hints: readonly HeadHint[], { start, end }: Span): HeadHint[] {
  return hints
    .slice(start, end)
    .map(({ head, bonus }) => ({ head: head >= start && head < end ? head - start : ROOT_HEAD, bonus }));
}

function addHints({ floats }: Heap, scores: Matrix, hints: readonly HeadHint[]): void {
  for (const [word, { head, bonus }] of hints.entries())
    floats[rowIndex(scores, word) + (head === ROOT_HEAD ? word : head)] += bonus;
}

function joinDependencies(pieces: readonly Piece[], tokens: Tokens): DependencyWord[] {
  const words: DependencyWord[] = [];
  let root = ROOT_HEAD;
  for (const {
    start,
    analysis: { tags, seconds: heads, labels },
  } of pieces) {
    for (let word = 0; word < tags.length; word++) {
      const form = tokens[start + word];
      const tag = tags[word];
      if (heads[word] !== word) words.push({ form, tag, head: start + heads[word], relation: labels[word] });
      else if (root !== ROOT_HEAD) words.push({ form, tag, head: root, relation: PIECE_RELATION });
      else {
        words.push({ form, tag, head: ROOT_HEAD, relation: ROOT_RELATION });
        root = word;
      }
    }
  }
  return words;
}

function joinPhrases(pieces: readonly Piece[]): Tree | undefined {
  const trees = pieces.map(phraseTree);
  return trees.length > 1 ? phraseNode(trees[0].label, trees) : trees[0];
}

function phraseTree({ start: offset, analysis: { tags, firsts, seconds, labels } }: Piece): Tree {
  let next = 0;
  const readPhrase = (): Tree => {
    const [first, last] = [firsts[next], seconds[next]];
    const chain = labels[next++].split(CHAIN);
    let nodes: Tree[] = [];
    for (let word = first; word <= last; word = nodes[nodes.length - 1].end - offset) {
      nodes.push(firsts[next] === word ? readPhrase() : wordNode(tags[word], offset + word));
    }
    for (const label of chain.reverse()) nodes = [phraseNode(label, nodes)];
    return nodes[0];
  };
  return readPhrase();
}
