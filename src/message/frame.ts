/**
 * Finds the sentences of a message. All that lies between them is its frame, which is copied: list and heading
 * markers, edge spaces, tabs, line breaks, table bars, block tags, and the styles that hold whole sentences.
 */
import type { Span } from '../core/rows.js';
import { isMarkup, VISIBLE_SPACE } from '../text/codes.js';
import { splitSentences } from '../text/sentences.js';
import { findPairs, type MarkPair } from './marks.js';
import { isEndMark, modelMark } from './model-words.js';
import type { Piece } from './pieces.js';

const BLOCK_NAMES = `address article aside blockquote body button caption dd details div dl dt fieldset figcaption figure
  footer form h[1-6] head header hr html label legend li main nav ol option p section select summary table tbody td
  textarea tfoot th thead title tr ul`;
const BLOCK_TAG = new RegExp(
  `^(?:</?(?:${BLOCK_NAMES.split(/\s+/).join('|')})[␣/>]|<(?:pre|script|style)[␣>]|<[!?]|\`\`\`)`,
  'i',
);
const LINE_BREAK_TAG = /^<br␣?\/?>$/i;

const { raw } = String;
const BULLET = raw`[\-+*•‣◦▪●○■□–—·>]+|#{1,6}|\[[ xX]\]`;
const ITEM_NUMBER = raw`\(?(?:\d{1,3}(?:\.\d{1,3})*|[a-zA-Z]|[ivx]{1,5}|[IVX]{1,5})\)|(?:\d{1,3}(?:\.\d{1,3})*|[a-z]|[IVX]{1,5})\.[\-º°]?|\d{1,2}(?:\.\d{1,2})+(?=\s+\p{Lu})`;
/** Also a whole line that opens a code block or defines a link. */
const LINE_MARKERS = new RegExp(
  raw`(?:\x60{3}|~{3})[^\x60\n]*|\[[^\]\n]{1,200}\]:[ \t]*[<\w/#]\S*[/.#]\S*[^\n]*|(?:(?:${BULLET}|${ITEM_NUMBER})[ \t\u00a0]+|\[\^\w{1,20}\]:[ \t]*){1,10}`,
  'uy',
);
/** Columns of a help text are set apart by this many spaces. */
const COLUMN_GAP = /\t| {3}/;
/** A shorter line did not end for lack of room. */
const SHORTEST_WRAPPED_LINE = 25;

export interface FrameOptions {
  /** Whether an exclamation mark after these words sets off a greeting, and so ends no sentence. */
  readonly endsGreeting?: (words: readonly string[]) => boolean;
}

const isWord = ({ text, code }: Piece): boolean => code === undefined && /\p{L}/u.test(text);

/** Whether the line feed before a piece only wraps a sentence. */
function isWrap(text: string, before: Piece, piece: Piece): boolean {
  if (!/^ ?\r?\n *$/.test(piece.space) || isEndMark(modelMark(before.text))) return false;
  LINE_MARKERS.lastIndex = piece.start;
  if (LINE_MARKERS.test(text) || piece.code?.startsWith('-')) return false;
  if (/^[,、，]$/.test(before.text) || (piece.code === undefined && /^[\p{Ll}\p{Lo}]/u.test(piece.text))) return true;
  const line = text.slice(text.lastIndexOf('\n', before.start) + 1, before.end);
  const isLabel = /^[^\n]{0,40}:(?!\S)/.test(text.slice(piece.start, piece.start + 42));
  return /^\p{Ll}/u.test(before.text) && line.length >= SHORTEST_WRAPPED_LINE && !isLabel && !line.includes(': ');
}

/** The runs of pieces between walls. */
function blocksOf(text: string, pieces: readonly Piece[]): Span[] {
  const blocks: Span[] = [];
  let start = 0;
  let markersEnd = 0;
  const close = (end: number, next: number): void => {
    if (end > start) blocks.push({ start, end });
    start = next;
  };
  let before: Piece | undefined;
  const isTableRow = /^\s*\|/.test(text);
  for (const [at, piece] of pieces.entries()) {
    if (piece.text === VISIBLE_SPACE) continue;
    const breaksLine = before && /[\n\r\u2028\u2029\f\v]/.test(piece.space) && !isWrap(text, before, piece);
    // Links or labels side by side, as in a menu.
    const startsItem =
      before?.text.startsWith('</') && /^<\w/.test(piece.text) && /^\p{Lu}/u.test(pieces[at + 1]?.text ?? '');
    if (breaksLine || startsItem || COLUMN_GAP.test(piece.space.replace(/\n */, ''))) close(at, at);
    if (start === at && piece.start >= markersEnd) {
      LINE_MARKERS.lastIndex = piece.start;
      if (LINE_MARKERS.test(text)) markersEnd = LINE_MARKERS.lastIndex;
    }
    const isBar = piece.text === '|' && (isTableRow || (piece.space !== '' && pieces[at + 1]?.space !== ''));
    const isBreak =
      (LINE_BREAK_TAG.test(piece.text) || /^\\[nt]/.test(piece.text)) && !/^\p{Ll}/u.test(pieces[at + 1]?.text ?? '');
    if (piece.start < markersEnd || isBar || isBreak || BLOCK_TAG.test(piece.text)) close(at, at + 1);
    before = piece;
  }
  close(pieces.length, pieces.length);
  return blocks;
}

/** The span without the lone tags and signs at its ends, nor the styles round the whole of it. */
function withoutEdges(pieces: readonly Piece[], span: Span): Span {
  const pairs = findPairs(pieces.slice(span.start, span.end));
  const pairAt = new Map(pairs.flatMap((pair) => [pair.opening, pair.closing].map((at) => [span.start + at, pair])));
  // A tag that was moved out of a word has no room of its own, so it cannot be copied from where it stands.
  const isInPlace = (at: number): boolean => pieces[at].end > pieces[at].start;
  const isLone = (at: number): boolean => {
    const { text, emphasis } = pieces[at];
    const isSign = /^(?:[\p{So}\p{Pd}*#=~>␣]\p{M}*)+$/u.test(text) && text !== '°';
    return !pairAt.has(at) && isInPlace(at) && (isSign || isMarkup(text) || emphasis !== undefined);
  };
  let { start, end } = span;
  while (start < end) {
    const pair = pairAt.get(start);
    const holdsAll = pair?.kind === 'style' && span.start + pair.closing === end - 1;
    if (holdsAll && isInPlace(start) && isInPlace(end - 1)) [start, end] = [start + 1, end - 1];
    else if (isLone(start)) start++;
    else if (isLone(end - 1)) end--;
    else break;
  }
  return { start, end };
}

/** Sentences end at their marks, but not inside a pair, unless it holds nothing but whole sentences. */
function sentencesIn(pieces: readonly Piece[], block: Span, options: FrameOptions): Span[] {
  const { start, end } = withoutEdges(pieces, block);
  const inner = pieces.slice(start, end);
  const isInPair = new Uint8Array(inner.length + 1);
  let outer: MarkPair | undefined;
  for (const pair of findPairs(inner)) {
    if (outer && pair.opening < outer.closing) continue;
    outer = pair;
    isInPair.fill(1, pair.opening + 1, pair.closing + 1);
  }
  // A sign that closes emphasis belongs to the sentence before it, as a closing bracket does.
  const tokens = inner.map(({ text, emphasis }) => (emphasis === 'closing' || /^\][([]/.test(text) ? ')' : text));
  const starts = splitSentences(tokens)
    .map((sentence) => sentence.start)
    .filter(
      (at) =>
        !isInPair[at] &&
        !(
          at > 1 &&
          tokens[at - 1] === '!' &&
          [2, 3].some((back) => options.endsGreeting?.(tokens.slice(Math.max(0, at - back), at - 1)))
        ),
    );
  if (starts.length <= 1) return inner.some(isWord) ? [{ start, end }] : [];
  return starts.flatMap((at, index) =>
    sentencesIn(pieces, { start: start + at, end: start + (starts[index + 1] ?? inner.length) }, options),
  );
}

/** The spans of pieces that are to be translated, each as if it stood alone. Each holds a word. */
export function findSentences(text: string, pieces: readonly Piece[], options: FrameOptions): Span[] {
  return blocksOf(text, pieces).flatMap((block) => sentencesIn(pieces, block, options));
}
