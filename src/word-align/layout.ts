// How the aligner's tables are packed. Both the TypeScript code and the kernel read this file.

// The numbers of each word; see model.ts for their formulas. The kernel loads the first four as one vector.
export const ONE = 0;
export const PAIR_SCALE = 1;
export const STEM_SHARE = 2;
export const STEM_SCALE = 3;
export const UNIGRAM_SCALE = 4;
export const UNIGRAM = 5;
export const NULL_EMISSION = 6;
export const WORD_FIELDS = 8;

/** Tokens on either side of a pair that is still aligned. Time grows with the product of the two lengths. */
export const MAX_ALIGNED_TOKENS = 1000;

// Jumps are conditioned on a word's context: the word itself if it is among the commonest, else its length.
export const SENTENCE_START = 0;
export const FIRST_LENGTH_CONTEXT = 1;
export const FIRST_WORD_CONTEXT = 16;
export const CONTEXT_COUNT = 256;

/** Longer jumps count as this one. */
export const MAX_JUMP = 15;
/** Where the jump 0 lies in a row. Each end repeats the longest jump, so any run of four jumps is one load. */
export const JUMP_CENTRE = MAX_JUMP + 3;
export const JUMP_ROW = 2 * JUMP_CENTRE + 1;
export const JUMP_TABLE = CONTEXT_COUNT * JUMP_ROW;

// The jump tables of one direction, each with a row for every context.
/** Given the word that the jump leaves. */
export const FROM_GIVEN = 0;
/** Factors for the predicted word, and for the one before it. */
export const AT_PREDICTED = JUMP_TABLE;
export const AFTER_PREDICTED = 2 * JUMP_TABLE;
export const JUMP_VALUES = 3 * JUMP_TABLE;
