import { isCode, VISIBLE_SPACE } from './codes.js';
import { type LanguageRules, rulesFor } from './language-rules.js';
import { isUnspaced } from './scripts.js';

/** The sides on which a token takes no space, as bits. */
export const LEFT = 1;
export const RIGHT = 2;
const BOTH = LEFT | RIGHT;

const CLOSING = /^(?:[\p{Pe}\p{Term}%‰٪…°®™]+|<\/.+>|\][([].*)\p{Cf}*$/u;
const OPENING = /^(?:[\p{Ps}¿¡#]|<\w[^@<]*(?<!\/)>)\p{Cf}*$/u;
const JOINING = /^(?:\/|<br␣?\/?>)$/;
/** Each quotation mark that can open, with those that close it. */
const QUOTES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    '"': '"',
    "'": "'",
    '“': '”"',
    '„': '“”"‟',
    '‘': "’'",
    '‚': '‘’',
    '«': '»',
    '»': '«»',
    '‹': '›',
    '›': '‹',
    '”': '”',
    '—': '—',
    '–': '–',
  }),
);
const NEVER_CLOSING = /^[„‚“‘«‹]$/;
/** Tokens that are searched for a closing mark. */
const LONGEST_QUOTATION = 200;
const NUMBER = /^[\p{Nd}{%]/u;

/** Tells opening from closing quotation marks, by keeping the marks that are open. */
class Quotations {
  private readonly open: string[] = [];

  constructor(private readonly tokens: readonly string[]) {}

  glueOf(index: number): number {
    const { open, tokens } = this;
    const mark = tokens[index];
    // Europarl writes `Parliament' s`.
    if (mark === "'" && /^[st]$/.test(tokens[index + 1])) return LEFT;
    if (QUOTES.get(open.at(-1) ?? '')?.includes(mark)) {
      open.pop();
      return LEFT;
    }
    if (/^[—–]$/.test(mark) && index > 0 && this.partnerOf(index) < 0) return 0;
    if (!QUOTES.has(mark) || (!NEVER_CLOSING.test(mark) && this.looksClosing(index))) return LEFT;
    open.push(mark);
    return RIGHT;
  }

  /** For a mark whose partner may lie in another line, or which may be the apostrophe of `workers'`. */
  private looksClosing(index: number): boolean {
    const { tokens } = this;
    if (index === 0) return false;
    if (index === tokens.length - 1 || /^[.,;:!?)]$/.test(tokens[index + 1])) return true;
    if (tokens[index] === '"') return false;
    const partner = this.partnerOf(index);
    if (partner < 0) return true;
    return tokens[index] === "'" && /s$/.test(tokens[index - 1]) && /s$/.test(tokens[partner - 1]);
  }

  /** Where the next mark that could close this one stands, or -1. */
  private partnerOf(index: number): number {
    const closers = QUOTES.get(this.tokens[index]) ?? '';
    const distance = this.tokens
      .slice(index + 1, index + LONGEST_QUOTATION)
      .findIndex((token) => closers.includes(token));
    return distance < 0 ? -1 : index + 1 + distance;
  }
}

function isWholly(pattern: RegExp | undefined, token: string): boolean {
  return pattern?.exec(token)?.[0] === token;
}

function glueOf(tokens: readonly string[], index: number, rules: LanguageRules, quotations: Quotations): number {
  const token = tokens[index];
  if (isWholly(rules.enclitic, token)) return LEFT;
  if (isWholly(rules.proclitic, token)) return RIGHT;
  if (token === VISIBLE_SPACE || isUnspaced(token) || JOINING.test(token)) return BOTH;
  if (token === '°' && /^[CF]$/.test(tokens[index + 1] ?? '')) return BOTH;
  if (rules.spacedMarks?.has(token) || (token === '%' && /^\p{L}+$/u.test(tokens[index - 1] ?? ''))) return 0;
  if (/^[—–]$/.test(token) && rules.dashes !== 'paired') return rules.dashes === 'closed' && token === '—' ? BOTH : 0;
  if (QUOTES.has(token) || /^[’‟]$/.test(token)) return quotations.glueOf(index);
  if (CLOSING.test(token)) return LEFT;
  if (OPENING.test(token)) return RIGHT;
  const isPrefixedCurrency = /^\p{Sc}$/u.test(token) && NUMBER.test(tokens[index + 1] ?? '');
  return isPrefixedCurrency ? RIGHT : 0;
}

/** For each token, the sides on which the language puts no space. */
export function gluesOf(tokens: readonly string[], language: string): number[] {
  const rules = rulesFor(language);
  const quotations = new Quotations(tokens);
  return tokens.map((_, index) => glueOf(tokens, index, rules, quotations));
}

/** Joins tokens into text with the spacing that is usual in the language. */
export function detokenize(tokens: readonly string[], language: string): string {
  const glues = gluesOf(tokens, language);
  const written = tokens.map((token, index) => {
    const space = index === 0 || glues[index - 1] & RIGHT || glues[index] & LEFT ? '' : ' ';
    const hasSpaces = token.includes(VISIBLE_SPACE) && (token === VISIBLE_SPACE || isCode(token));
    return space + (hasSpaces ? token.replaceAll(VISIBLE_SPACE, ' ') : token);
  });
  return written.join('');
}
