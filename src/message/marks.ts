/** Marks that come in pairs: quotation marks, brackets, and the tags and Markdown signs that style words. */
import type { Piece } from './pieces.js';

/** A `style` is not seen as a character: `<b>`, `**`, a link. */
export type PairKind = 'quote' | 'bracket' | 'style';

/** The positions of two marks among a sentence's pieces. */
export interface MarkPair {
  readonly opening: number;
  readonly closing: number;
  readonly kind: PairKind;
}

/** Each opening mark, with those that close it. */
const closersOf = (pairs: string): ReadonlyMap<string, string[]> =>
  new Map(pairs.split(' ').map(([opening, ...closing]) => [opening, closing]));
const QUOTES = closersOf(`"" '' “”" „“”"‟ ‘’' ‚‘’ ’’ «» »«» ‹› ›‹ ”” 「」 『』 〝〞 \`'`);
const BRACKETS = new Map([...closersOf('()） （）) [] {} 【】 〈〉 《》'), ['![', [']']]]);
const OPENING_TAG = /^<(\w[\w:.-]*)(?:␣.*)?(?<!\/)>$/;
const LINK_END = /^\][([]/;
/** How many unclosed marks, such as `<br>`, a closing one looks past. */
const MOST_UNCLOSED = 20;

type Token = Pick<Piece, 'text' | 'emphasis'> & { readonly space?: string };

interface OpenMark {
  readonly at: number;
  readonly kind: PairKind;
  readonly closers: readonly string[];
}

/** Whether a mark that could also close a quotation, or be an apostrophe, stands where one would open. */
function mayOpen(tokens: readonly Token[], at: number): boolean {
  const [before, { text, space }, after] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (!after || /^[.,;:!?)]$/.test(after.text)) return !/["'’”»]/.test(text);
  if (!/['’]/.test(text) || !before) return true;
  // Tokenised text has spaces on both sides, so there only the words can tell `workers '` and `Europe ' s`.
  if (space === undefined || (space !== '' && after.space !== ''))
    return !/s$/.test(before.text) && !/^[st]$/.test(after.text);
  return after.space === '' && (space !== '' || !/[\p{L}\p{N}]$/u.test(before.text));
}

function openedBy(tokens: readonly Token[], at: number): OpenMark | undefined {
  const { text, emphasis } = tokens[at];
  if (emphasis === 'opening') return { at, kind: 'style', closers: [text] };
  const [name, quote, bracket] = [OPENING_TAG.exec(text)?.[1], QUOTES.get(text), BRACKETS.get(text)];
  const bbCode = /^\[(\w+)(?:=.*)?\]$/.exec(text)?.[1];
  if (bbCode) return { at, kind: 'style', closers: [`[/${bbCode}]`] };
  if (name) return { at, kind: 'style', closers: [`</${name}>`] };
  if (bracket) return { at, kind: 'bracket', closers: bracket };
  return quote && mayOpen(tokens, at) ? { at, kind: 'quote', closers: quote } : undefined;
}

/** The properly nested pairs, in the order in which they open. Tokens with no `space` are taken as tokenised text. */
export function findPairs(tokens: readonly Token[]): MarkPair[] {
  const pairs: MarkPair[] = [];
  const open: OpenMark[] = [];
  for (const [at, { text, emphasis }] of tokens.entries()) {
    const isLinkEnd = LINK_END.test(text);
    const isPossessive = /^['’]$/.test(text) && /^[st]$/.test(tokens[at + 1]?.text ?? '');
    const closes = ({ closers }: OpenMark): boolean => closers.includes(isLinkEnd ? ']' : text);
    const back = emphasis === 'opening' || isPossessive ? -1 : open.slice(-MOST_UNCLOSED).reverse().findIndex(closes);
    if (back >= 0) {
      const [{ at: opening, kind }] = open.splice(-1 - back);
      // Tags with nothing between them style no word, and are codes like any other.
      if (at > opening + 1 || kind !== 'style')
        pairs.push({ opening, closing: at, kind: isLinkEnd && at > opening + 1 ? 'style' : kind });
      continue;
    }
    const opened = openedBy(tokens, at);
    if (opened) open.push(opened);
  }
  return pairs.sort((first, second) => first.opening - second.opening);
}
