// The public library. Everything else under src/ may change between releases.

// Shared by every job
export { InputError, UsageError } from './core/errors.js';
export type { Reporter } from './core/reporter.js';
export { type Rows, row, rowCount, type Span } from './core/rows.js';
export { decodeText, type EncodedText, encodeText, type ParallelCorpus, type Sides } from './corpus/corpus.js';
export { linkSource, linkTarget, type WordLinks } from './corpus/links.js';
export { type Runtime, type RuntimeOptions, withRuntime } from './pipeline/runtime.js';

// Text and corpora

// Parsing

// Word links

// Tree links

// Phrases and terms

// Language models

// Translation

// Metrics

// Workbench
