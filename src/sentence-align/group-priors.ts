/**
 * What the documents' own habits say of a group before its words are read: how common its shape is, which kinds of
 * sentence break fall inside groups, which endings go together, and which sentences tend to have no translation.
 */
import { mapSides, SIDES, type Side, type Sides } from '../corpus/corpus.js';
import { isPaired, type SentenceGroup, spanLength } from './group.js';
import { SHAPES } from './shapes.js';
import { ENDINGS, type StemmedText } from './stems.js';

/** How many sightings the first guesses are worth. */
const SHAPE_PRIOR = 50;
const KIND_PRIOR = 5;
/** How much rarer a group is, at first guess, if it runs over the end of a paragraph. */
const ACROSS_PARAGRAPHS = 0.1;

/** How often something happens to each kind of thing, against what would be expected if the kind made no difference. */
class OddsByKind {
  private readonly events: number[] = [];
  private readonly trials: number[] = [];
  private allEvents = 0;
  private allTrials = 0;

  add(kind: number, happened: boolean): void {
    this.events[kind] = (this.events[kind] ?? 0) + Number(happened);
    this.trials[kind] = (this.trials[kind] ?? 0) + 1;
    this.allEvents += Number(happened);
    this.allTrials++;
  }

  /** The log of the kind's odds over all kinds' odds. `guess` is that ratio before anything is seen. */
  logRatio(kind: number, guess = 1): number {
    const [events, trials] = [this.events[kind] ?? 0, this.trials[kind] ?? 0];
    const expected = (trials * this.allEvents) / Math.max(1, this.allTrials);
    const happening = (events + KIND_PRIOR * guess) / (expected + KIND_PRIOR);
    const failing = (trials - events + KIND_PRIOR) / (trials - expected + KIND_PRIOR);
    return Math.log(happening / failing);
  }
}

function breakKind(text: StemmedText, sentence: number): number {
  return (
    4 * text.endings[sentence] +
    2 * Number(text.startsSmall[sentence + 1] ?? false) +
    Number(text.endsParagraph[sentence])
  );
}

function sentenceKind(text: StemmedText, sentence: number): number {
  const size = Math.min(3, Math.floor(Math.log2(1 + text.stemsIn({ start: sentence, end: sentence + 1 }).length / 3)));
  return 2 * size + Number(text.endings[sentence] >= ENDINGS - 2);
}

/** The ending, and whether a paragraph ends there. */
const endKind = (text: StemmedText, sentence: number): number =>
  2 * text.endings[sentence] + Number(text.endsParagraph[sentence]);
const END_KINDS = 2 * ENDINGS;

function learnShapes(paired: readonly SentenceGroup[]): number[] {
  return SHAPES.map(({ source, target, share }) => {
    const seen = paired.filter((group) => spanLength(group.source) === source && spanLength(group.target) === target);
    return Math.log((seen.length + SHAPE_PRIOR * share) / (paired.length + SHAPE_PRIOR));
  });
}

/** For each sentence, the sum of the log odds ratios of joining every earlier sentence to its next. */
function learnJoins(text: StemmedText, side: Side, paired: readonly SentenceGroup[]): Float64Array {
  const joins = new OddsByKind();
  for (const { start, end } of paired.map((group) => group[side])) {
    for (let sentence = start; sentence < end; sentence++) joins.add(breakKind(text, sentence), sentence < end - 1);
  }
  const before = new Float64Array(text.sentenceCount + 1);
  text.endsParagraph.forEach((endsParagraph, sentence) => {
    const ratio = joins.logRatio(breakKind(text, sentence), endsParagraph ? ACROSS_PARAGRAPHS : 1);
    before[sentence + 1] = before[sentence] + ratio;
  });
  return before;
}

function learnOmissions(text: StemmedText, side: Side, groups: readonly SentenceGroup[]): Float64Array {
  const omissions = new OddsByKind();
  for (const group of groups) {
    for (let at = group[side].start; at < group[side].end; at++)
      omissions.add(sentenceKind(text, at), !isPaired(group));
  }
  return Float64Array.from(text.endings, (_, sentence) => omissions.logRatio(sentenceKind(text, sentence)));
}

/** The pointwise mutual information of the two sides' `endKind`. */
function learnEnds(texts: Sides<StemmedText>, paired: readonly SentenceGroup[]): Float64Array {
  const together = new Float64Array(END_KINDS * END_KINDS);
  const alone = mapSides(texts, () => new Float64Array(END_KINDS));
  for (const group of paired) {
    const kinds = mapSides(texts, (text, side) => endKind(text, group[side].end - 1));
    together[kinds.source * END_KINDS + kinds.target]++;
    for (const side of SIDES) alone[side][kinds[side]]++;
  }
  return together.map((seen, cell) => {
    const expected =
      (alone.source[Math.floor(cell / END_KINDS)] * alone.target[cell % END_KINDS]) / (paired.length + 1);
    return Math.log((seen + KIND_PRIOR) / (expected + KIND_PRIOR));
  });
}

/** All in nats. */
export class GroupPriors {
  /** For each sentence, how much likelier than most it is to have no translation. */
  readonly omissions: Sides<Float64Array>;
  private readonly shapes: number[];
  private readonly joinsBefore: Sides<Float64Array>;
  private readonly ends: Float64Array;

  constructor(
    private readonly texts: Sides<StemmedText>,
    groups: readonly SentenceGroup[],
  ) {
    const paired = groups.filter(isPaired);
    this.shapes = learnShapes(paired);
    this.joinsBefore = mapSides(texts, (text, side) => learnJoins(text, side, paired));
    this.omissions = mapSides(texts, (text, side) => learnOmissions(text, side, groups));
    this.ends = learnEnds(texts, paired);
  }

  /** Of the group of `SHAPES[shape]` that ends before these sentences. */
  score(shape: number, sourceEnd: number, targetEnd: number): number {
    const { source, target } = this.joinsBefore;
    const joins =
      source[sourceEnd - 1] -
      source[sourceEnd - SHAPES[shape].source] +
      target[targetEnd - 1] -
      target[targetEnd - SHAPES[shape].target];
    const ends = endKind(this.texts.source, sourceEnd - 1) * END_KINDS + endKind(this.texts.target, targetEnd - 1);
    return this.shapes[shape] + joins + this.ends[ends];
  }
}
