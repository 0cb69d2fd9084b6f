/**
 * How much likelier a group's words are as translations than as unrelated text, in nats. Each word `w` has the ratio
 * `free + (1 − free) · mean over the other side's words v of (unexplained(v) + density(v, w) · lift(v, w))`.
 */
import { withCapacity } from '../core/arrays.js';
import type { Span } from '../core/rows.js';
import { mapSides, type Sides } from '../corpus/corpus.js';
import { densityAt, distortionTable } from './distortion.js';
import { LARGEST_GROUP } from './shapes.js';
import type { StemLexicon } from './stem-lexicon.js';
import type { StemmedText } from './stems.js';

/** The share of words that a translator chooses freely. */
const FREE_SHARE = 0.2;
/** Each link is seen from both sides. */
const WEIGHT = 0.35;

/** A link is three numbers: its two words' places in their texts, and its lexicon entry. */
const LINK_SIZE = 3;

/** The possible links from one source sentence to a run of target sentences. */
interface SentenceLinks {
  readonly firstTarget: number;
  /** Where each target sentence's links start. */
  readonly offsets: Uint32Array;
  readonly links: Int32Array;
}

function logOfProduct(sums: Float64Array, count: number, floor: number, scale: number): number {
  let log = 0;
  let product = 1;
  for (let word = 0; word < count; word++) {
    product *= floor + scale * sums[word];
    sums[word] = 0;
    if (product > 1e100 || product < 1e-100) {
      log += Math.log(product);
      product = 1;
    }
  }
  return log + Math.log(product);
}

export class WordEvidence {
  /** The `unexplained` of all the words before each sentence. */
  private readonly unexplainedBefore: Sides<Float64Array>;
  /** Of the source sentences that were opened last, by their numbers modulo `LARGEST_GROUP`. */
  private readonly recent: SentenceLinks[] = [];
  private readonly sums: Sides<Float64Array>;
  private found: Int32Array = new Int32Array(0);

  constructor(
    private readonly texts: Sides<StemmedText>,
    private readonly lexicon: StemLexicon,
  ) {
    this.sums = mapSides(texts, (text) => new Float64Array(text.sentences.values.length));
    this.unexplainedBefore = mapSides(texts, (text, side) => {
      const before = new Float64Array(text.sentenceCount + 1);
      for (let start = 0; start < text.sentenceCount; start++) {
        const stems = text.stemsIn({ start, end: start + 1 });
        before[start + 1] = stems.reduce((sum, stem) => sum + lexicon.unexplained[side][stem], before[start]);
      }
      return before;
    });
  }

  /** Readies a source sentence for groups with these target sentences. Open them in order. */
  open(sentence: number, targets: Span): void {
    const { translations } = this.lexicon;
    const source = this.texts.source.sentences;
    const target = this.texts.target.sentences;
    const wanted = new Map<number, number[]>();
    for (let word = source.offsets[sentence]; word < source.offsets[sentence + 1]; word++) {
      const stem = source.values[word];
      for (let entry = translations.offsets[stem]; entry < translations.offsets[stem + 1]; entry++) {
        const list = wanted.get(translations.values[entry]);
        if (list) list.push(word, entry);
        else wanted.set(translations.values[entry], [word, entry]);
      }
    }
    const offsets = new Uint32Array(targets.end - targets.start + 1);
    let size = 0;
    for (let other = targets.start; other < targets.end; other++) {
      for (let word = target.offsets[other]; word < target.offsets[other + 1]; word++) {
        const list = wanted.get(target.values[word]);
        if (!list) continue;
        this.found = withCapacity(this.found, size + LINK_SIZE * list.length);
        for (let at = 0; at < list.length; at += 2) {
          this.found[size++] = list[at];
          this.found[size++] = word;
          this.found[size++] = list[at + 1];
        }
      }
      offsets[other - targets.start + 1] = size;
    }
    this.recent[sentence % LARGEST_GROUP] = { firstTarget: targets.start, offsets, links: this.found.slice(0, size) };
  }

  /** The group's source sentences must be among the last `LARGEST_GROUP` that were opened. */
  score(sourceStart: number, sourceEnd: number, targetStart: number, targetEnd: number): number {
    const { texts, sums, unexplainedBefore } = this;
    const { lifts } = this.lexicon;
    const firstSource = texts.source.sentences.offsets[sourceStart];
    const firstTarget = texts.target.sentences.offsets[targetStart];
    const sources = texts.source.sentences.offsets[sourceEnd] - firstSource;
    const targets = texts.target.sentences.offsets[targetEnd] - firstTarget;
    if (sources === 0 || targets === 0) return 0;
    const table = distortionTable((sources + targets) / 2);
    const sourceStep = 1 / sources;
    const targetStep = 1 / targets;
    for (let sentence = sourceStart; sentence < sourceEnd; sentence++) {
      const { links, offsets, firstTarget: first } = this.recent[sentence % LARGEST_GROUP];
      for (let at = offsets[targetStart - first], end = offsets[targetEnd - first]; at < end; at += LINK_SIZE) {
        const source = links[at] - firstSource;
        const target = links[at + 1] - firstTarget;
        const density = densityAt(table, (source + 0.5) * sourceStep, (target + 0.5) * targetStep);
        sums.source[source] += density * lifts.source[links[at + 2]];
        sums.target[target] += density * lifts.target[links[at + 2]];
      }
    }
    const perSource = (1 - FREE_SHARE) * sourceStep;
    const perTarget = (1 - FREE_SHARE) * targetStep;
    const sourceUnexplained = unexplainedBefore.source[sourceEnd] - unexplainedBefore.source[sourceStart];
    const targetUnexplained = unexplainedBefore.target[targetEnd] - unexplainedBefore.target[targetStart];
    return (
      WEIGHT *
      (logOfProduct(sums.target, targets, FREE_SHARE + perSource * sourceUnexplained, perSource) +
        logOfProduct(sums.source, sources, FREE_SHARE + perTarget * targetUnexplained, perTarget))
    );
  }
}
