/** Micro-averaged precision and recall of links, and of induced brackets. */
import { row, rowCount } from '../core/rows.js';
import type { Sides } from '../corpus/corpus.js';
import { linkSource, linkTarget, packLink } from '../corpus/links.js';
import type { Trees } from '../syntax/trees.js';
import type { TreeLinks } from '../treebank/treebank.js';
import { NodeList } from './node-list.js';
import { TreePair } from './pair-linker.js';

/** Rates are from 0 to 100. */
export interface Agreement {
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
  readonly proposed: number;
  readonly gold: number;
}

export interface ConfidenceBand {
  /** The band holds the confidences from this up to the next band's. */
  readonly from: number;
  readonly links: number;
  /** Both from 0 to 100. They are equal when confidence is well calibrated. */
  readonly meanConfidence: number;
  readonly precision: number;
}

export interface LinkEvaluation {
  readonly pairs: number;
  /** Links between two phrase nodes. */
  readonly phrases: Agreement;
  /** Links between two word nodes. */
  readonly words: Agreement;
  /** Of the phrase links. */
  readonly calibration: readonly ConfidenceBand[];
}

export interface BracketEvaluation {
  readonly induced: Agreement;
  readonly leftBranching: Agreement;
  readonly rightBranching: Agreement;
}

/** What is scored: some pairs, and not a root that the gold file lacks, since nobody could link it there. */
export interface Scope {
  readonly pairs: readonly number[];
  readonly addedRoots?: Sides<ReadonlySet<number>>;
}

const BANDS = 5;

const percent = (part: number, whole: number): number => (whole === 0 ? 0 : (100 * part) / whole);

class Tally {
  proposed = 0;
  gold = 0;
  right = 0;

  agreement(): Agreement {
    const { proposed, gold, right } = this;
    const [precision, recall] = [percent(right, proposed), percent(right, gold)];
    return { precision, recall, f1: percent(2 * right, proposed + gold), proposed, gold };
  }
}

export function evaluateTreeLinks(
  trees: Sides<Trees>,
  proposed: TreeLinks,
  gold: TreeLinks,
  scope: Scope,
): LinkEvaluation {
  const { source, target } = new TreePair();
  const [phrases, words] = [new Tally(), new Tally()];
  const bands = Array.from({ length: BANDS }, () => ({ links: 0, confidence: 0, right: 0 }));
  for (const pair of scope.pairs) {
    source.load(trees.source.nodes, pair);
    target.load(trees.target.nodes, pair);
    const tallyOf = (link: number): Tally | undefined => {
      const [s, t] = [linkSource(link), linkTarget(link)];
      const added = (s === 0 && scope.addedRoots?.source.has(pair)) || (t === 0 && scope.addedRoots?.target.has(pair));
      if (added || source.isWord(s) !== target.isWord(t)) return undefined;
      return source.isWord(s) ? words : phrases;
    };
    const wanted = new Set(row(gold.links, pair));
    for (const link of wanted) {
      const tally = tallyOf(link);
      if (tally) tally.gold++;
    }
    for (let at = proposed.links.offsets[pair]; at < proposed.links.offsets[pair + 1]; at++) {
      const tally = tallyOf(proposed.links.values[at]);
      if (!tally) continue;
      const right = Number(wanted.has(proposed.links.values[at]));
      tally.proposed++;
      tally.right += right;
      if (tally !== phrases) continue;
      const band = bands[Math.min(BANDS - 1, Math.floor(proposed.confidence[at] * BANDS))];
      band.links++;
      band.confidence += proposed.confidence[at];
      band.right += right;
    }
  }
  const calibration = bands.map(({ links, confidence, right }, index) => ({
    from: index / BANDS,
    links,
    meanConfidence: percent(confidence, links),
    precision: percent(right, links),
  }));
  return { pairs: scope.pairs.length, phrases: phrases.agreement(), words: words.agreement(), calibration };
}

/**
 * Unlabelled brackets, as grammar induction is scored: punctuation is ignored, and so are brackets around one word or
 * the whole sentence. `isWord` tells whether a token of a sentence is more than punctuation.
 */
export function evaluateBrackets(
  induced: Trees,
  gold: Trees,
  isWord: (sentence: number, token: number) => boolean,
): BracketEvaluation {
  const tree = new NodeList();
  const tallies = [new Tally(), new Tally(), new Tally()];
  for (let sentence = 0; sentence < rowCount(gold.nodes); sentence++) {
    tree.load(gold.nodes, sentence);
    const wordsBefore = [0];
    for (let token = 0; token < tree.tokens; token++)
      wordsBefore.push(wordsBefore[token] + Number(isWord(sentence, token)));
    const words = wordsBefore[tree.tokens];
    const bracketsOf = ({ nodes }: Trees): Set<number> => {
      tree.load(nodes, sentence);
      const brackets = new Set<number>();
      for (let node = 0; node < tree.count; node++) {
        const [start, end] = [wordsBefore[tree.start[node]], wordsBefore[tree.end[node]]];
        if (end - start > 1 && end - start < words) brackets.add(packLink(start, end));
      }
      return brackets;
    };
    const wanted = bracketsOf(gold);
    const widths = Array.from({ length: Math.max(0, words - 2) }, (_, index) => index + 2);
    const left = widths.map((width) => packLink(0, width));
    const right = widths.map((width) => packLink(words - width, words));
    for (const [index, brackets] of [[...bracketsOf(induced)], left, right].entries()) {
      tallies[index].gold += wanted.size;
      tallies[index].proposed += brackets.length;
      tallies[index].right += brackets.filter((bracket) => wanted.has(bracket)).length;
    }
  }
  const [found, leftBranching, rightBranching] = tallies.map((tally) => tally.agreement());
  return { induced: found, leftBranching, rightBranching };
}
