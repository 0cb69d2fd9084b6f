export type TagKind = 'content' | 'function' | 'punctuation';

const anyOf = (...sets: readonly string[]): RegExp => new RegExp(`^(?:${sets.join(' ').replaceAll(' ', '|')})$`);

// A line each for Universal Dependencies and induced trees, Penn, STTS, EAGLES (AnCora) and Alpino.
const FUNCTION_TAG = anyOf(
  'ADP AUX CCONJ CONJ DET PART PRON SCONJ FUNC',
  'CC DT EX IN MD PDT POS PRP\\$? RP TO WDT WP\\$? WRB',
  'APP[OR] APPRART APZR ART KO[NU].* KOKOM P[DIRW](?:S|AT) PIDAT PPER PPOS.* PREL.* PRF PR?O?AV PWAV PTK.* V[AM](?:FIN|IMP|INF|PP)',
  '[cdps] [cdps][a-z][a-z]*\\d\\w* c[cs] v[as]\\w{4,5} CS SP D[ADEINP] P[0DINPRTX] V[AS]',
  'comp det prep pron vg part',
);
const PUNCTUATION_TAG = anyOf(
  'PUNCT',
  '[^\\w$#]+ -[LR][RSC]B- HYPH NFP',
  '\\$.+',
  '[fF]\\$? [fF][a-hpxz][at]?',
  'punct',
);

/** What kind of word a tag marks, in the common tag sets. A tag that none of them has counts as content. */
export function tagKind(tag: string): TagKind {
  if (PUNCTUATION_TAG.test(tag)) return 'punctuation';
  return FUNCTION_TAG.test(tag) ? 'function' : 'content';
}

/** The tag of a word that has none. */
export const NO_TAG = 'X';

/** Whether a token is made of punctuation marks alone. */
export function isPunctuation(token: string): boolean {
  return /^[\p{P}`´]+$/u.test(token) && !/[%&§#@]/.test(token);
}
