import { InputError, type Place } from '../../core/errors.js';
import type { Sides } from '../../corpus/corpus.js';
import type { PairStream } from '../../corpus/text-pair.js';
import type { DocumentEncoding } from '../../io/encode-document.js';
import type { Warning } from '../../meaning/warnings.js';
import { isSameLanguage, languageMatch } from '../../text/languages.js';
import type { Draft, Segment } from '../../translate/segment.js';

export interface FileOptions {
  /** Overrides what a file declares. */
  readonly encoding?: string;
  /** A table's source and target columns, by heading or by number from 1. */
  readonly columns?: Sides<string>;
  readonly idColumn?: string;
  /** In a glossary's tab-separated table with no header, the cells after the second are notes. */
  readonly isGlossary?: boolean;
}

export interface PairOptions extends FileOptions {
  readonly languages: Sides<string>;
}

export interface FillOptions extends PairOptions {
  /** For a JSON or Android file: its translation so far. */
  readonly existing?: { readonly file: string; readonly text: string };
  /** For a PO file: drafts its fuzzy entries afresh too. */
  readonly refillFuzzy?: boolean;
}

/** Gives `text`, the whole of `file`, with its empty targets translated and marked for review. */
export type FillTargets = (
  text: string,
  file: string,
  options: FillOptions,
  translate: TranslateSegments,
) => Promise<string>;

/** The languages that a file names, and which of them it calls the source. */
export interface NamedLanguages {
  readonly all: readonly string[];
  readonly source?: string;
}

/** A segment with the line of its file at which it starts, from 1. */
export interface PlacedSegment extends Segment {
  readonly line: number;
  /** The unchecked translation that the file has for it, and that a draft would replace. */
  readonly fuzzy?: string;
  /** What a reader sees of it, on one line, if that is not `text`. */
  readonly prose?: string;
  /** Finds what the file's format will not take in a translation as it stands. */
  readonly check?: (translation: string) => Warning[];
}

/** Gives one draft for each segment. */
export type TranslateSegments = (segments: readonly PlacedSegment[]) => Promise<readonly Draft[]>;

/** Starts the comments and notes that hold a draft's warnings. */
export const WARNING_AUTHOR = 'twinbank';

/** `skip` hears of each unit that gives no pair; its reason follows a count, as in "3 fuzzy". */
export type ReadPairs = (path: string, options: PairOptions, skip: (reason: string) => void) => PairStream;

/** What the module of each bilingual file format exports. */
export interface CorpusFormat extends Pick<DocumentEncoding, 'declaration' | 'escapeCharacter'> {
  findLanguages(path: string, options: FileOptions): Promise<NamedLanguages>;
  readonly readPairs: ReadPairs;
  readonly fillTargets?: FillTargets;
}

/** A segment as one line, without the spaces that lay out its file. */
export function oneLine(segment: string): string {
  return segment.includes('\n')
    ? segment
        .split('\n')
        .map((line) => line.trim())
        .filter(Boolean)
        .join(' ')
    : segment.trim();
}

/** For a file with one source and one target language: whether the languages were asked for the other way round. */
export function isReversed(found: Partial<Sides<string>>, asked: Sides<string>, place: Place): boolean {
  const agreement = (code: string, named: string | undefined): number => {
    if (!named) return 0;
    return isSameLanguage(code, named) ? 1 + languageMatch(code, named) : Number.NEGATIVE_INFINITY;
  };
  const forward = agreement(asked.source, found.source) + agreement(asked.target, found.target);
  const backward = agreement(asked.source, found.target) + agreement(asked.target, found.source);
  if (Math.max(forward, backward) >= 0) return backward > forward;
  const holds = [found.source && `from ${found.source}`, found.target && `into ${found.target}`].filter(Boolean);
  throw new InputError(
    `this file translates ${holds.join(' ')}, not from ${asked.source} into ${asked.target}. Check the languages.`,
    place,
  );
}

/** Refuses to fill a file that is not for the asked direction. */
export function checkDirection(found: Partial<Sides<string>>, asked: Sides<string>, place: Place): void {
  if (!isReversed(found, asked, place)) return;
  throw new InputError(
    `this file needs a model from ${asked.target} into ${asked.source}, not the other way round.`,
    place,
  );
}
