/** Aligned sentences as TSV, CSV, TMX, or the lists of indices that Bleualign and Vecalign write. */
import type { Sides } from '../../corpus/corpus.js';
import type { TextPieces } from '../../io/text-output.js';
import { tableLines } from './table.js';
import { tmxPieces } from './tmx.js';

export const GROUP_FORMATS = ['tsv', 'csv', 'tmx', 'indices'] as const;
export type GroupFormat = (typeof GROUP_FORMATS)[number];

/** Sentences that translate each other, as text. One side is empty for a sentence with no translation. */
export interface AlignedGroup extends Sides<string> {
  /** The sentences' numbers in their documents, from 0. */
  readonly indices: Sides<readonly number[]>;
  /** From 0 to 1: the estimated probability that exactly this group is right. */
  readonly confidence: number;
}

export const hasBothSides = ({ source, target }: AlignedGroup): boolean => source !== '' && target !== '';

/** TMX has no place for a sentence without a translation. `version` is that of twinbank. */
export function groupPieces(
  groups: readonly AlignedGroup[],
  format: GroupFormat,
  languages: Sides<string>,
  version: string,
): TextPieces {
  if (format === 'tmx') return tmxPieces([groups.filter(hasBothSides)], languages, version);
  if (format === 'indices')
    return groups.map(({ indices }) => `[${indices.source.join(', ')}]:[${indices.target.join(', ')}]\n`);
  const rows = groups.map(({ source, target, confidence }) => [source, target, confidence]);
  return tableLines([[languages.source, languages.target, 'confidence'], ...rows], format);
}
