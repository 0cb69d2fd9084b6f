/** UTF-16 code units in one line or segment. */
export const MAX_LINE_LENGTH = 1_000_000;

/** Tokens in one sentence. Token positions and tree node numbers then fit in 16 bits. */
export const MAX_SENTENCE_TOKENS = 10_000;

/** UTF-16 code units in a line that is translated. */
export const MAX_TRANSLATED_LENGTH = 100_000;

/** Levels in a tree that is read from a file. */
export const MAX_TREE_DEPTH = 1_000;

/** Levels of nested elements in an XML file. */
export const MAX_XML_DEPTH = 256;
