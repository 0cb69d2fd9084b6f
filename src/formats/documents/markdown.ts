/** CommonMark, with GitHub's tables and task lists. A passage is a paragraph, a heading or a cell. */
import { InputError } from '../../core/errors.js';
import type { Span } from '../../core/rows.js';
import type { FillTargets } from '../bitext/corpus-format.js';
import { lineEndOf } from '../text-edits.js';
import { htmlPassages } from './html.js';
import type { Inline, Markup } from './inline.js';
import {
  childrenOf,
  linkLabel,
  type MarkdownNode,
  type MarkdownSource,
  markdownParser,
  readInlines,
} from './markdown-inline.js';
import { writeMarkdown } from './markdown-writer.js';
import { type Passage, translatePassages } from './passages.js';

const FRONT_MATTER =
  /^(?:---[ \t]*\n(?=[\w"'-]+ ?:|#)[\s\S]*?\n(?:---|\.\.\.)|\+\+\+[ \t]*\n[\s\S]*?\n\+\+\+)[ \t]*(?=\n|$)/;
const PROSE_BLOCK = /^(?:Paragraph|Task|TableCell|(?:ATX|Setext)Heading\d)$/;
/** The parser takes a table's second line for text if spaces follow its last bar. */
const PADDED_RULE = /(?<=[-:] ?)\|([ \t]+)$/gm;

/** What the parser would misread is changed first, in ways that move no offset. */
function parse(text: string): ReturnType<typeof markdownParser.parse> {
  const body = text.replace(FRONT_MATTER, (matter) => '\n'.repeat(matter.length));
  return markdownParser.parse(body.replace(PADDED_RULE, '$1|'));
}

/** A block without its markers and the spaces beside them. */
function proseSpan(block: MarkdownNode, text: string): Span {
  const markers = childrenOf(block).filter(({ name }) => name === 'HeaderMark' || name === 'TaskMarker');
  const from = markers[0]?.from === block.from ? (markers.shift()?.to ?? 0) : block.from;
  const underline = block.name.startsWith('Setext') ? text.lastIndexOf('\n', markers[0].from) : undefined;
  const written = text.slice(from, underline ?? markers[0]?.from ?? block.to);
  const start = from + written.length - written.trimStart().length;
  return { start, end: start + written.trim().length };
}

/** The content that a block would have, if it held `written` and stood alone. */
function readAlone(written: string, kind: string, labels: MarkdownSource['labels']): Inline[] | undefined {
  const isHeading = kind.startsWith('ATX');
  const text = kind === 'TableCell' ? `| ${written} |\n|-|` : isHeading ? `# ${written}` : written;
  const blocks = childrenOf(parse(text).topNode);
  const block = kind === 'TableCell' ? blocks[0]?.firstChild?.getChild('TableCell') : blocks[0];
  if (blocks.length !== 1 || !block || !(isHeading || /^(?:Paragraph|TableCell)$/.test(block.name))) return undefined;
  return readInlines(block, proseSpan(block, text), { text, labels });
}

function blockPassage(block: MarkdownNode, source: MarkdownSource): Passage {
  const { text, labels } = source;
  const span = proseSpan(block, text);
  const written = text.slice(span.start, span.end);
  const content = readInlines(block, span, source);
  const nextLine = /\n[ \t>]*/.exec(written)?.[0] ?? '\n';
  const readBack = (markup: Markup): Inline[] | undefined => {
    const pieces = markup.map((piece) => (typeof piece === 'string' ? piece : text.slice(piece.start, piece.end)));
    return readAlone(pieces.join(''), block.name, labels);
  };
  return {
    ...span,
    content,
    foldsSpaces: true,
    write: (translated) =>
      writeMarkdown(translated, { written, content }, readBack).map((piece) =>
        typeof piece === 'string' ? piece.replaceAll('\n', nextLine) : piece,
      ),
  };
}

/** In a block quotation, each line of HTML starts with a marker that is no part of it. */
function embeddedHtml(node: MarkdownNode, text: string): Passage[] {
  const markers = node.getChildren('QuoteMark');
  const starts = [node.from, ...markers.map(({ to }) => to)];
  return starts.flatMap((start, at) => htmlPassages(text, { start, end: markers[at]?.from ?? node.to }));
}

function passagesOf(text: string): Passage[] {
  const labels = new Set<string>();
  const blocks: MarkdownNode[] = [];
  const html: MarkdownNode[] = [];
  parse(text).iterate({
    enter({ name, node }) {
      const label = name === 'LinkReference' && node.getChild('LinkLabel');
      if (label) labels.add(linkLabel(text.slice(label.from, label.to)));
      else if (name === 'HTMLBlock' || name === 'HTMLTag') html.push(node);
      else if (PROSE_BLOCK.test(name)) blocks.push(node);
    },
  });
  return [
    ...blocks.map((block) => blockPassage(block, { text, labels })),
    ...html.flatMap((node) => embeddedHtml(node, text)),
  ];
}

/** The parser knows only line feeds, so it reads a copy that has no other line end, and its offsets are mapped back. */
export const fillTargets: FillTargets = (text, file, _options, translate) => {
  const plain = text.replace(/\r\n?/g, '\n');
  const offsets = new Uint32Array(plain.length + 1);
  for (let at = 0; at < plain.length; at++)
    offsets[at + 1] = offsets[at] + (text.startsWith('\r\n', offsets[at]) ? 2 : 1);
  const lineEnd = lineEndOf(text);
  const inText = ({ start, end }: Span): Span => ({ start: offsets[start], end: offsets[end] });
  const placed = (passage: Passage): Passage => ({
    ...passage,
    ...inText(passage),
    write: (content) =>
      passage
        .write(content)
        .map((piece) => (typeof piece === 'string' ? piece.replaceAll('\n', lineEnd) : inText(piece))),
  });
  try {
    return translatePassages(text, passagesOf(plain).map(placed), translate);
  } catch (error) {
    throw error instanceof RangeError ? new InputError('this Markdown is nested too deeply.', { file }) : error;
  }
};
