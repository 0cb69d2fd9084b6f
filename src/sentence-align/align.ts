/**
 * Sentence alignment with no dictionary. Each pass finds a rough path through every pair of documents, weighs all the
 * groups near it, and learns from the likeliest ones for the next pass (after Moore 2002).
 */
import { type Reporter, silentReporter } from '../core/reporter.js';
import { runningTotals, type Span } from '../core/rows.js';
import { mapSides, type Side, type Sides } from '../corpus/corpus.js';
import { anchoredBand } from './anchors.js';
import { bandAlong } from './band.js';
import { findCognates, type KnownPair } from './cognates.js';
import { type DictionaryEntry, dictionaryPairs } from './dictionary.js';
import { type SentenceGroup, spanLength } from './group.js';
import { GroupPriors } from './group-priors.js';
import { likeliestGroups } from './lattice.js';
import { guessLengthFits, LengthEvidence, type LengthFit, refitLengths } from './length-evidence.js';
import { RoughEvidence } from './rough-evidence.js';
import { searchRoughly } from './rough-search.js';
import { scoreGroups } from './score-groups.js';
import { learnLexicon } from './stem-lexicon.js';
import { StemmedText, type TokenizedSentence } from './stems.js';
import { canTeach, supportedGroups } from './support.js';
import { WordEvidence } from './word-evidence.js';

const PROGRESS_LABEL = 'Aligning sentences';
const PASSES = 4;
/** From this many sentences in both languages, the first pass already finds enough to learn from. */
const LARGE_TEXT = 20_000;
const LARGE_TEXT_PASSES = 2;
/** Sentences by which the rough path may be wrong. */
const BAND_MARGIN = 4;

interface Pass {
  readonly fit: LengthFit;
  readonly documents: readonly { groups: SentenceGroup[]; score: number }[];
}

function alignOnce(
  texts: Sides<StemmedText>,
  documents: readonly Sides<Span>[],
  known: readonly KnownPair[],
  previous: Pass,
): Pass {
  const groups = previous.documents.flatMap((document) => (canTeach(document.groups) ? document.groups : []));
  const fit = refitLengths(texts, groups, previous.fit);
  const lexicon = learnLexicon(texts, groups, known);
  const lengths = new LengthEvidence(texts, fit);
  const rough = new RoughEvidence(texts, lengths, lexicon);
  const evidence = { lengths, priors: new GroupPriors(texts, groups), words: new WordEvidence(texts, lexicon) };
  return {
    fit,
    documents: documents.map((spans) => {
      const path = searchRoughly(rough, anchoredBand(rough, spans)).path();
      const best = likeliestGroups(scoreGroups(bandAlong(path, BAND_MARGIN), evidence));
      return { ...best, groups: supportedGroups(best.groups, spanLength(spans.source) * spanLength(spans.target)) };
    }),
  };
}

const totalScore = ({ documents }: Pass): number => documents.reduce((sum, { score }) => sum + score, 0);

/** Two documents that translate each other, as their sentences. */
export type DocumentPair = Sides<readonly TokenizedSentence[]>;

/** Where each document lies when those of a language are laid end to end. */
function spansOf(documents: readonly DocumentPair[]): Sides<Span>[] {
  const offsets = sidesOf((side) => runningTotals(documents.map((document) => document[side].length)));
  return documents.map((_, index) => mapSides(offsets, (starts) => ({ start: starts[index], end: starts[index + 1] })));
}

const sidesOf = <T>(make: (side: Side) => T): Sides<T> => ({ source: make('source'), target: make('target') });

/**
 * For each pair of documents, groups that hold every sentence once and in order. All the pairs are learnt from
 * together. No document may be empty. A `dictionary` adds to what is learnt.
 */
export function alignDocuments(
  documents: readonly DocumentPair[],
  dictionary: Iterable<DictionaryEntry> = [],
  reporter: Reporter = silentReporter,
): SentenceGroup[][] {
  const texts = sidesOf((side) => new StemmedText(documents.flatMap((document) => document[side])));
  const spans = spansOf(documents);
  const known = [...findCognates(texts), ...dictionaryPairs(texts, dictionary)];
  const passes = texts.source.sentenceCount + texts.target.sentenceCount < LARGE_TEXT ? PASSES : LARGE_TEXT_PASSES;
  reporter.progress(PROGRESS_LABEL, 0, passes);
  let pass = guessLengthFits(texts)
    .map((fit) => alignOnce(texts, spans, known, { fit, documents: [] }))
    .reduce((best, other) => (totalScore(other) > totalScore(best) ? other : best));
  for (let done = 1; done < passes; done++) {
    reporter.progress(PROGRESS_LABEL, done, passes);
    pass = alignOnce(texts, spans, known, pass);
  }
  reporter.progress(PROGRESS_LABEL, passes, passes);
  return pass.documents.map(({ groups }, index) =>
    groups.map((group) => ({
      ...mapSides(spans[index], ({ start }, side) => ({
        start: group[side].start - start,
        end: group[side].end - start,
      })),
      confidence: group.confidence,
    })),
  );
}
