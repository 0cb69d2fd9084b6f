/** CommonMark, with GitHub's tables and task lists. A passage is a paragraph, a heading or a cell. */
import type { Span } from '../../core/rows.js';
import type { PairOptions, TranslateSegments } from '../bitext/corpus-format.js';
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
  /^(?:---[ \t]*\r?\n(?=[\w#"'])[\s\S]*?\n(?:---|\.\.\.)|\+\+\+[ \t]*\r?\n[\s\S]*?\n\+\+\+)[ \t]*(?=[\r\n]|$)/;
const PROSE_BLOCK = /^(?:Paragraph|Task|TableCell|(?:ATX|Setext)Heading\d)$/;

/** The parser knows only line feeds. Front matter becomes empty lines, so that every offset stays. */
function parse(text: string): ReturnType<typeof markdownParser.parse> {
  const body = text.replace(FRONT_MATTER, (matter) => '\n'.repeat(matter.length));
  // A space at the end of each line is harmless, but two would break it, and one would undo a backslash's break.
  const lineEnds = / *\r\n|\\\r\n|\r/g;
  return markdownParser.parse(
    body.replace(lineEnds, (end) =>
      end === ' \r\n' ? '\t \n' : end === '\\\r\n' ? '\\\n ' : end.replace('\r\n', ' \n').replace('\r', '\n'),
    ),
  );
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

function blockPassage(block: MarkdownNode, source: MarkdownSource, lineEnd: string): Passage {
  const { text, labels } = source;
  const span = proseSpan(block, text);
  const written = text.slice(span.start, span.end);
  const content = readInlines(block, span, source);
  const nextLine = lineEnd + (/[\r\n]([ \t>]*)(?![\r\n])/.exec(written)?.[1] ?? '');
  const readBack = (markup: Markup): Inline[] | undefined => {
    const pieces = markup.map((piece) => (typeof piece === 'string' ? piece : text.slice(piece.start, piece.end)));
    return readAlone(pieces.join(''), block.name, labels);
  };
  return {
    ...span,
    content,
    write: (translated) =>
      writeMarkdown(translated, { written, content }, readBack).map((piece) => (piece === '\n' ? nextLine : piece)),
  };
}

/** In a block quotation, each line of HTML starts with a marker that is no part of it. */
function embeddedHtml(node: MarkdownNode, text: string): Passage[] {
  const markers = node.getChildren('QuoteMark');
  const starts = [node.from, ...markers.map(({ to }) => to)];
  return starts.flatMap((start, at) => htmlPassages(text, { start, end: markers[at]?.from ?? node.to }));
}

export function fillTargets(
  text: string,
  _file: string,
  _options: PairOptions,
  translate: TranslateSegments,
): Promise<string> {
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
  const lineEnd = lineEndOf(text);
  const passages = [
    ...blocks.map((block) => blockPassage(block, { text, labels }, lineEnd)),
    ...html.flatMap((node) => embeddedHtml(node, text)),
  ];
  return translatePassages(text, passages, translate);
}
