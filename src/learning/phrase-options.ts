/**
 * Offers the decoder the phrases of a sentence's examples, with scores of their own (Denkowski, Dyer and Lavie 2014).
 */
import { groupBy, valueIn } from '../core/maps.js';
import type { ExtraOption } from '../decode/translation.js';
import { type AdaptedSentence, type Example, labelOf, recencyOf } from './example.js';
import { type ExamplePhrase, phrasesOf, type SharedRun, sharedRuns } from './example-phrases.js';
import type { TableLexicon } from './lexicon.js';
import { isSound } from './soundness.js';
import { spellingOf } from './spellings.js';
import type { ExampleScores } from './weights.js';

interface Occurrence {
  readonly example: Example;
  readonly run: SharedRun;
  readonly phrases: readonly ExamplePhrase[];
}

/** One target for a span, with the occurrences that give it, newest first. */
interface Wording {
  readonly target: readonly string[];
  readonly phrase: ExamplePhrase;
  readonly occurrences: Occurrence[];
}

const isLearnt = ({ example }: Occurrence): boolean => example.age !== undefined;
const countOf = <T>(items: readonly T[], passes: (item: T, at: number) => boolean): number =>
  items.filter(passes).length;

function wordingsOf(occurrences: readonly Occurrence[]): Wording[] {
  const wordings = new Map<string, Wording>();
  for (const occurrence of occurrences) {
    for (const phrase of occurrence.phrases) {
      const target = occurrence.example.words.target.slice(phrase.target.start, phrase.target.end);
      valueIn(wordings, target.join(' '), () => ({ target, phrase, occurrences: [] })).occurrences.push(occurrence);
    }
  }
  return [...wordings.values()];
}

function scoresOf(
  source: readonly string[],
  wording: Wording,
  all: readonly Occurrence[],
  { lexicon, isNew }: { readonly lexicon: TableLexicon; readonly isNew: boolean },
): ExampleScores {
  const { target, phrase, occurrences } = wording;
  const [newest] = occurrences;
  const { length } = source;
  const learnt = occurrences.filter(isLearnt);
  const highest = (among: readonly Occurrence[], value: (occurrence: Occurrence) => number): number =>
    Math.max(0, ...among.map(value));
  const isNewest = isLearnt(newest) && all.find(({ phrases }) => phrases.length > 0)?.example === newest.example;
  const isWhole = ({ example }: Occurrence): number => Number(example.words.source.length === length);
  const linkSum = phrase.links.reduce((sum, { probability }) => sum + probability, 0);
  return {
    examplePhrase: 1,
    learntWords: learnt.length > 0 ? length : 0,
    newestWords: isNewest ? length : 0,
    recentWords: length * recencyOf(newest.example),
    learntOverlap: length * highest(learnt, ({ example }) => example.overlap),
    trainedOverlap: length * highest(occurrences, (found) => (isLearnt(found) ? 0 : found.example.overlap)),
    exampleShare: Math.log(occurrences.length / all.length),
    exampleCount: Math.log(occurrences.length),
    sameNeighbours: highest(occurrences, ({ run }) => run.sameNeighbours),
    wholeExample: highest(occurrences, isWhole),
    inflectedSource: Number(newest.run.isInflected),
    linkDoubt: linkSum / (phrase.links.length || 1) - 1,
    looseWords: phrase.looseWords,
    unlinkedSourceWords: countOf(source, (_, at) => !phrase.links.some((link) => link.source === at)),
    newPhrase: Number(isNew),
    newPhraseSourceWords: isNew ? length : 0,
    newPhraseTargetWords: isNew ? target.length : 0,
    newSourceWords: countOf(source, (word) => !lexicon.translates(word)),
    newTargetWords: countOf(target, (word) => lexicon.targetId(word) < 0),
  };
}

function optionsOf(occurrences: readonly Occurrence[], sentence: AdaptedSentence): ExtraOption[] {
  const { lexicon, words } = sentence;
  const { start, end } = occurrences[0].run;
  const source = words.slice(start, end);
  const wordings = wordingsOf(occurrences).filter(({ target, phrase, occurrences: [{ example, run }] }) =>
    isSound({ start, end, target, links: phrase.links }, sentence, run.isInflected ? undefined : example),
  );
  const entries = wordings.length > 0 ? lexicon.entriesFor(source) : undefined;
  return wordings.map((wording) => {
    const { target, phrase } = wording;
    const [{ example }] = wording.occurrences;
    const entry = entries?.get(target.join(' '));
    const sourcesOf = (at: number): number[] =>
      phrase.links.flatMap((link) => (link.target === at ? start + link.source : []));
    return {
      start,
      end,
      target,
      entry,
      links: phrase.links,
      spellings: target.map((_, at) => spellingOf(example, phrase.target.start + at, sentence.written, sourcesOf(at))),
      scores: scoresOf(source, wording, occurrences, { lexicon, isNew: entry === undefined }),
      label: labelOf(example),
    };
  });
}

/** `examples` come newest first. */
export function phraseOptions(sentence: AdaptedSentence, examples: readonly Example[]): ExtraOption[] {
  const found = examples.flatMap((example) =>
    sharedRuns(sentence, example).map((run) => ({ example, run, phrases: phrasesOf(run, example) })),
  );
  const bySpan = groupBy(found, ({ run }) => `${run.start} ${run.end} ${run.isInflected}`);
  return [...bySpan.values()].flatMap((occurrences) => optionsOf(occurrences, sentence));
}
