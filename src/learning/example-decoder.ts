/** Decodes a sentence with its examples' phrases, their repairs, and a cache model of their translations. */
import { valueIn } from '../core/maps.js';
import { Decoder } from '../decode/decoder.js';
import type { DecoderModel } from '../decode/model.js';
import type { DecoderInput, ExtraOption, TranslateOptions, Translation } from '../decode/translation.js';
import type { Guard } from '../meaning/guard.js';
import { correctionsOf, isOutdated, withCorrectionScore } from './corrections.js';
import { type AdaptedSentence, type Example, labelOf, overlapOf, recencyOf, type StoredSentence } from './example.js';
import type { TableLexicon } from './lexicon.js';
import { phraseOptions } from './phrase-options.js';
import { bearsOn, NEAR_OVERLAP } from './relevance.js';
import { type Filling, type Repair, repairsOf } from './repair.js';
import { isSound } from './soundness.js';
import { spellingOf } from './spellings.js';
import { type ExampleScores, type RepairScores, withExampleFeatures } from './weights.js';

const REPAIRED_EXAMPLES = 3;
const FILLINGS = 4;

/** The words at these positions as a sentence of their own, with the options and demands that lie within them. */
function partOf(
  { tokens, extraOptions = [], demands = [], cache }: DecoderInput,
  positions: readonly number[],
): DecoderInput {
  return {
    tokens: positions.map((position) => tokens[position]),
    extraOptions: extraOptions.flatMap((option) => {
      const [start, end] = [positions.indexOf(option.start), positions.indexOf(option.end - 1) + 1];
      return start >= 0 && end - start === option.end - option.start ? { ...option, start, end } : [];
    }),
    demands: demands.flatMap(({ kind, position }) =>
      positions.includes(position) ? { kind, position: positions.indexOf(position) } : [],
    ),
    cache,
  };
}

function repairOption(repair: Repair, example: Example, { written, lexicon }: AdaptedSentence): ExtraOption {
  const { start, end, tokens, sharedWords } = repair;
  const learntWords = example.age === undefined ? 0 : sharedWords;
  const scores: RepairScores & Partial<ExampleScores> = {
    // The shared words earn what they would as phrases.
    learntWords,
    newestWords: learntWords,
    recentWords: sharedWords * recencyOf(example),
    learntOverlap: learntWords * example.overlap,
    newTargetWords: tokens.filter(({ word, kept }) => kept !== undefined && lexicon.targetId(word) < 0).length,
    repair: 1,
    repairSharedWords: sharedWords,
    repairOverlap: sharedWords * example.overlap,
    repairTargetWords: tokens.length,
    repairFillingScore: repair.score,
    repairDifferences: repair.differences,
    repairUnlinkedWords: repair.unlinkedWords,
    repairInsertions: repair.insertions,
    repairKeptForms: repair.keptForms,
  };
  return {
    start,
    end,
    target: tokens.map(({ word }) => word),
    links: tokens
      .flatMap(({ sources }, target) => sources.map((source) => ({ source, target })))
      .sort((first, second) => first.source - second.source),
    spellings: tokens.map(({ kept, spelling, sources }) =>
      kept === undefined ? spelling : spellingOf(example, kept, written, sources),
    ),
    scores,
    label: labelOf(example),
  };
}

export class ExampleDecoder {
  /** Apart from the model's own, so that a sentence with no examples is translated just as it was in tuning. */
  private built: Decoder | undefined;

  constructor(
    private readonly model: DecoderModel,
    private readonly lexicon: TableLexicon,
    private readonly guard: Guard | undefined,
  ) {}

  private get decoder(): Decoder {
    this.built ??= new Decoder(withExampleFeatures(this.model), this.guard);
    return this.built;
  }

  /** `stored` has the learnt sentences first, and of those the newest. Undefined if none bears on the sentence. */
  translate(
    { input, places, written }: { readonly input: DecoderInput } & Pick<AdaptedSentence, 'places' | 'written'>,
    stored: readonly StoredSentence[],
    options: TranslateOptions,
  ): Translation[] | undefined {
    const { lexicon, guard } = this;
    const sentence = { words: input.tokens, demands: input.demands ?? [], places, written, lexicon, guard };
    const all = stored.map((found) => ({ ...found, overlap: overlapOf(input.tokens, found.words.source) }));
    const corrections = correctionsOf(input.tokens, all);
    const examples = all.filter(
      (example) => bearsOn(sentence, example, corrections) && !isOutdated(example, input.tokens, corrections),
    );
    if (examples.length === 0) return undefined;
    const cache = examples.map((example) => ({
      words: example.words.target,
      closeness: example.overlap ** 2,
      recency: recencyOf(example),
    }));
    const corrected = (option: ExtraOption): ExtraOption => withCorrectionScore(option, corrections);
    const extraOptions = [...(input.extraOptions ?? []), ...phraseOptions(sentence, examples).map(corrected)];
    const repairs = this.repairOptions(sentence, examples, { ...input, extraOptions, cache }).map(corrected);
    return this.decoder.translate({ ...input, extraOptions: [...extraOptions, ...repairs], cache }, options);
  }

  private repairOptions(sentence: AdaptedSentence, examples: readonly Example[], input: DecoderInput): ExtraOption[] {
    const known = new Map<string, Filling[]>();
    const translate = (unordered: readonly number[]): Filling[] => {
      const positions = unordered.toSorted((first, second) => first - second);
      return valueIn(known, positions.join(), () => this.fillingsOf(positions, input, sentence.written));
    };
    const nearest = examples
      .filter(({ overlap }) => overlap >= NEAR_OVERLAP)
      .sort((first, second) => second.overlap - first.overlap)
      .slice(0, REPAIRED_EXAMPLES);
    return nearest.flatMap((example) =>
      repairsOf(sentence, example, translate)
        .map((repair) => repairOption(repair, example, sentence))
        .filter((option) => isSound(option, sentence, example, true)),
    );
  }

  private fillingsOf(positions: readonly number[], input: DecoderInput, written: readonly string[]): Filling[] {
    const translations = this.decoder.translate(partOf(input, positions), { nBest: FILLINGS, distinct: true });
    return translations.map(({ phrases, score }) => ({
      score,
      tokens: phrases.flatMap(({ tokens, source, extra, kind, label }) => {
        const sources = positions.slice(source.start, source.end);
        const isCopy = kind === 'unknown' || label === 'unknown';
        return tokens.map((word, at) => ({
          word,
          sources,
          spelling: isCopy ? written[sources[0]] : extra?.spellings?.[at],
        }));
      }),
    }));
  }
}
