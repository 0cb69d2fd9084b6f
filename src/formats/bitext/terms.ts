import type { Sides } from '../../corpus/corpus.js';
import type { Term } from '../../terms/rank-terms.js';
import { TERM_HEADINGS } from './own-tables.js';
import { tableLines } from './table.js';
import { tbxPieces } from './tbx.js';

export const TERM_FORMATS = ['csv', 'tsv', 'tbx'] as const;
/** A file format for a list of terms. */
export type TermFormat = (typeof TERM_FORMATS)[number];

/** A table's first two columns are headed by the language codes, so it serves as a glossary in either direction. */
export function formatTerms(terms: readonly Term[], format: TermFormat, languages: Sides<string>): Iterable<string> {
  if (format === 'tbx') return tbxPieces(terms, languages);
  const rows = terms.map(({ source, target, count, sourceCount, targetCount, score, example }) => [
    ...[source, target, count, sourceCount, targetCount, score],
    ...[example.source, example.target, example.origin],
  ]);
  return tableLines([[languages.source, languages.target, ...TERM_HEADINGS], ...rows], format);
}
