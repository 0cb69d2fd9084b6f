/** The second pass, led by the source side: scores each source phrase's pairs as soon as they are all counted. */
import { withCapacity } from '../core/arrays.js';
import type { Task } from '../core/executor.js';
import type { LexiconData } from '../word-align/lexicon.js';
import { EXTRA_SCORES, type PairFacts } from './extra-scores.js';
import { guessTargets } from './guesses.js';
import { LexicalWeights, LinkVariants } from './inner-links.js';
import { type Extraction, longestPhrase, NOT_FROM_TREES } from './instances.js';
import type { ExtractionOptions, PhraseOptions } from './options.js';
import { orientation } from './orientation.js';
import {
  FROM_CORPUS,
  FROM_TREEBANK,
  LOWEST_SCORE,
  NEXT,
  PREVIOUS,
  REORDERING_SCORES,
  STANDARD_SCORES,
} from './phrase-table.js';
import { HASH, LENGTH, PhraseTally, POSITION } from './phrase-tally.js';
import { PARTNER_FIELDS, PhraseWalk, PLACES, TREE_INSTANCES, UNITS } from './phrase-walk.js';
import { type PhraseMatcher, phrasesIn } from './phrases-in.js';
import type { PhraseShare } from './ranked-shares.js';
import { priorWeight, pseudoCount, type ReorderingPrior } from './reordering-prior.js';
import type { SentenceLinks } from './sentence-links.js';
import { type Smoother, smootherFor } from './smoothing.js';
import { PAIR_COUNTS, PAIR_ORIGIN, PAIR_SCORES, type TablePart, TablePartWriter } from './table-parts.js';
import { isKept, TARGET_PARTNERS, TARGET_UNITS, type TargetCounts } from './target-counts.js';
import { FULL_CONFIDENCE } from './tree-spans.js';

type Optional = 'reordering' | 'onlyFor';
export type ScoringOptions = Required<Omit<PhraseOptions, keyof ExtractionOptions | Optional | 'reorderingBackOff'>> &
  Pick<PhraseOptions, Optional>;

export interface Scoring extends TargetCounts {
  readonly extraction: Extraction;
  readonly options: ScoringOptions;
  readonly lexicon: LexiconData;
  readonly prior?: ReorderingPrior;
}

const columnCount = ({ extraScores, reordering }: ScoringOptions): number =>
  STANDARD_SCORES.length + extraScores.length + (reordering ? REORDERING_SCORES : 0);

/** More fields of a partner. All but the first two are sums of units. */
const VARIANTS = PARTNER_FIELDS;
const CONFIDENCE_SUM = PARTNER_FIELDS + 1;
const ORIENTATION_UNITS = PARTNER_FIELDS + 2;
const WIDTH = ORIENTATION_UNITS + REORDERING_SCORES;

/** The fields of a candidate for the table, after its four standard scores. */
const PARTNER = 4;
const TARGET_COUNT = 5;
const MERIT = 6;
const CANDIDATE_FIELDS = 7;

class PairScorer extends PhraseWalk {
  private readonly options: ScoringOptions;
  private readonly targets: PhraseTally;
  private readonly smooth: Smoother;
  private readonly weights: LexicalWeights;
  private readonly variants: readonly LinkVariants[];
  private readonly wanted: PhraseMatcher | undefined;
  private readonly extraScores: readonly ((pair: PairFacts) => number)[];
  private readonly part: TablePartWriter;
  private candidates: Float64Array = new Float64Array(64 * CANDIDATE_FIELDS);
  /** Whether the open one-word phrase's partners are guesses. */
  private guessing = false;
  /** Set while only some longer phrases of one word are wanted. */
  private secondWords: Exclude<PhraseShare['only'], 'word'>;

  constructor(private readonly scoring: Scoring) {
    super(scoring.extraction, 'source', WIDTH);
    const { options } = scoring;
    this.options = options;
    this.longestSingleton = Math.min(options.maxSingletonLength, options.maxInsignificantLength);
    this.targets = new PhraseTally(this.farTokens, scoring.targets);
    this.smooth = smootherFor(options.smoothing, scoring.pairsOfClass);
    this.weights = new LexicalWeights(scoring.lexicon, this.nearTokens, this.farTokens);
    this.variants = this.tallies.map(() => new LinkVariants());
    this.wanted = options.onlyFor && phrasesIn(options.onlyFor, longestPhrase(scoring.extraction));
    this.extraScores = options.extraScores.map((name) => EXTRA_SCORES[name]);
    this.part = new TablePartWriter(columnCount(options), options.compact);
  }

  run(shard: PhraseShare): TablePart {
    this.secondWords = shard.only === 'word' ? undefined : shard.only;
    this.walk(shard, shard.only === 'word' ? 1 : undefined);
    return this.part.take();
  }

  override add(start: number, end: number, from: number, to: number, links: SentenceLinks, confidence: number): void {
    const at = this.count(start, end, from, to, confidence);
    const { records } = this.tallies[end - start];
    const fromTrees = confidence !== NOT_FROM_TREES;
    const units = fromTrees ? this.unitsPerCount : 1;
    records[at + VARIANTS] = this.variants[end - start].add(records[at + VARIANTS], units, links, start, end, from, to);
    if (fromTrees) records[at + CONFIDENCE_SUM] += confidence;
    if (this.options.reordering) {
      const hierarchical = this.options.reordering === 'hierarchical';
      records[at + ORIENTATION_UNITS + PREVIOUS + orientation(links, hierarchical, start, end, from - 1, -1)] += units;
      records[at + ORIENTATION_UNITS + NEXT + orientation(links, hierarchical, start, end, to, 1)] += units;
    }
  }

  protected override reach(position: number, most: number): number {
    if (this.secondWords) {
      const { ranks, start, end } = this.secondWords;
      const rank = most > 1 ? ranks[this.nearTokens[position + 1]] : -1;
      if (rank < start || rank >= end) return 0;
    }
    return this.wanted ? this.wanted(this.nearTokens, position, most) : most;
  }

  protected override rescue(sentence: number, position: number): void {
    if (!this.options.everyWord) return;
    const { finder, farTokens, weights } = this;
    this.guessing = true;
    finder.moveTo(sentence);
    const word = position - finder.nearOffset;
    const givenNull = (target: number): number => weights.target.givenNull(farTokens[finder.farOffset + target]);
    for (const [target, links] of guessTargets(finder.alignments, word, givenNull)) {
      this.add(word, word + 1, target, target + 1, links, NOT_FROM_TREES);
    }
  }

  protected complete(position: number, length: number, partners: PhraseTally): void {
    if (partners.end > 0) {
      if (length > 1 || !this.secondWords) this.writeBest(position, length, partners);
      this.variants[length].clear();
      if (length === 1) this.guessing = false;
    }
    this.part.endPhrase(this.nearTokens[position + length - 1], length);
  }

  private writeBest(position: number, length: number, partners: PhraseTally): void {
    let units = 0;
    let recurs = false;
    for (let at = 0; at < partners.end; at += WIDTH) {
      units += partners.records[at + UNITS];
      recurs ||= partners.records[at + PLACES] > 1;
    }
    if (!recurs && length > this.options.maxInsignificantLength) return;
    const sourceCount = units / this.unitsPerCount;
    const end = this.findCandidates(position, length, partners, sourceCount);
    const least = this.leastMerit(end);
    let room = this.options.maxTargets;
    for (let at = 0; at < end; at += CANDIDATE_FIELDS) if (this.candidates[at + MERIT] > least) room--;
    for (let at = 0; at < end; at += CANDIDATE_FIELDS) {
      const merit = this.candidates[at + MERIT];
      // Of the pairs that tie for last place, the first to be counted stay.
      if (merit > least || (merit === least && room-- > 0)) this.write(at, position, length, sourceCount);
    }
  }

  /** Fills `candidates` with the partners that are not dropped as singletons, and gives its end. */
  private findCandidates(position: number, length: number, partners: PhraseTally, sourceCount: number): number {
    const { targets, weights, unitsPerCount } = this;
    const { records, size } = partners;
    if (size * CANDIDATE_FIELDS > this.candidates.length)
      this.candidates = withCapacity(this.candidates, size * CANDIDATE_FIELDS);
    const { candidates } = this;
    let end = 0;
    for (let at = 0; at < partners.end; at += WIDTH) {
      if (!isKept(records[at + PLACES], length, records[at + LENGTH], this.options.maxSingletonLength)) continue;
      const count = records[at + UNITS] / unitsPerCount;
      const target = targets.find(records[at + HASH], records[at + POSITION], records[at + LENGTH]);
      const uncounted = target < 0 || (this.guessing && length === 1);
      const targetCount =
        (target < 0 ? 0 : targets.records[target + TARGET_UNITS] / unitsPerCount) + (uncounted ? count : 0);
      const targetPartners = target < 0 ? 1 : targets.records[target + TARGET_PARTNERS];
      const numerator = Math.min(this.smooth(count, size * targetPartners), sourceCount, targetCount);
      weights.addLinks(this.variants[length], records[at + VARIANTS], position, records[at + POSITION]);
      candidates[end] = Math.log(numerator / targetCount);
      candidates[end + 1] = weights.source.finish(position, length);
      candidates[end + 2] = Math.log(numerator / sourceCount);
      candidates[end + 3] = weights.target.finish(records[at + POSITION], records[at + LENGTH]);
      candidates[end + PARTNER] = at;
      candidates[end + TARGET_COUNT] = targetCount;
      // p(e|f) counts most: the inverse scores favour rare targets, and the lexical ones short targets.
      candidates[end + MERIT] = 4 * candidates[end + 2] + candidates[end] + candidates[end + 1] + candidates[end + 3];
      end += CANDIDATE_FIELDS;
    }
    return end;
  }

  private leastMerit(end: number): number {
    const count = end / CANDIDATE_FIELDS;
    if (count <= this.options.maxTargets) return Number.NEGATIVE_INFINITY;
    const merits = new Float64Array(count);
    for (let i = 0; i < count; i++) merits[i] = this.candidates[i * CANDIDATE_FIELDS + MERIT];
    return merits.sort()[count - this.options.maxTargets];
  }

  private write(candidate: number, position: number, length: number, sourceCount: number): void {
    const { candidates, unitsPerCount, part } = this;
    const { records } = this.tallies[length];
    const at = candidates[candidate + PARTNER] | 0;
    const variants = this.variants[length];
    const variant = variants.commonest(records[at + VARIANTS], true);
    const targetPosition = records[at + POSITION];
    const targetLength = records[at + LENGTH];
    const [firstLink, endLink] = [variants.firstLink(variant), variants.endLink(variant)];
    const pair = part.addPair(this.farTokens, targetPosition, targetLength, variants.values, firstLink, endLink);
    const { numbers } = part;
    const units = records[at + UNITS];
    const count = units / unitsPerCount;
    const treeCount = records[at + TREE_INSTANCES];
    const targetCount = candidates[candidate + TARGET_COUNT];
    numbers[pair + PAIR_ORIGIN] = (count > treeCount ? FROM_CORPUS : 0) | (treeCount > 0 ? FROM_TREEBANK : 0);
    numbers[pair + PAIR_COUNTS] = count;
    numbers[pair + PAIR_COUNTS + 1] = sourceCount;
    numbers[pair + PAIR_COUNTS + 2] = targetCount;
    let column = pair + PAIR_SCORES;
    for (let i = 0; i < STANDARD_SCORES.length; i++)
      numbers[column++] = Math.max(LOWEST_SCORE, candidates[candidate + i]);
    if (this.extraScores.length > 0) {
      const facts: PairFacts = {
        corpusCount: count - treeCount,
        treeCount,
        places: records[at + PLACES],
        meanConfidence: records[at + CONFIDENCE_SUM] / FULL_CONFIDENCE / Math.max(1, treeCount),
        guessed: this.guessing && length === 1,
      };
      for (const score of this.extraScores) numbers[column++] = score(facts);
    }
    if (!this.options.reordering) return;
    const { prior } = this.scoring;
    for (let index = 0; index < REORDERING_SCORES; index++) {
      const sourceWord = this.nearTokens[index < NEXT ? position : position + length - 1];
      const targetWord = this.farTokens[index < NEXT ? targetPosition : targetPosition + targetLength - 1];
      const seen = records[at + ORIENTATION_UNITS + index] / unitsPerCount;
      numbers[column++] = Math.log(
        (seen + pseudoCount(prior, index, sourceWord, targetWord)) / (count + priorWeight(prior)),
      );
    }
  }
}

export const scorePairsTask: Task<Scoring, PhraseShare, TablePart> = {
  label: 'Scoring phrase pairs',
  local: true,
  prepare(scoring) {
    const scorer = new PairScorer(scoring);
    return (shard) => scorer.run(shard);
  },
};
