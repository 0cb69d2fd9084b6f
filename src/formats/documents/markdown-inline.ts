/** Reads the content of a Markdown paragraph, heading or cell. */
import { GFM, type MarkdownConfig, parser } from '@lezer/markdown';
import { decodeHTMLStrict } from 'entities/decode';
import type { Span } from '../../core/rows.js';
import { holdsProse } from './html.js';
import { type Inline, isPair, type LoneCode, type Markup, mark, pairTags, type Tag, visibleText } from './inline.js';

/** What site generators add to Markdown, and what a plain parser takes for text. */
const ADDITIONS: readonly { name: string; pattern: RegExp }[] = [
  // A directive, an alert and the label of a footnote each start a line.
  {
    name: 'Directive',
    pattern: /(?<=^|\n[ \t]{0,20})(?:(?::::|!!!|\?\?\?)[^\n]*|\[![a-z]+\]|\[\^[^\s\]]{1,100}\]:)/iy,
  },
  { name: 'Marker', pattern: /\[\^[^\s\]]{1,100}\]|\{[#:][^{}\n]{1,200}\}|\{%[^\n]{1,500}?%\}/y },
  {
    name: 'Variable',
    pattern:
      /\{\{[^\n]{1,500}?\}\}|\[\[[^[\]\n]{1,200}\]\]|\$\$[^$]{1,5000}\$\$|\$(?![\s\d])[^$`\n]{1,200}(?<!\s)\$(?!\w)/y,
  },
];

const additions: MarkdownConfig = {
  defineNodes: ADDITIONS.map(({ name }) => name),
  parseInline: ADDITIONS.map(({ name, pattern }) => ({
    name,
    before: 'Link',
    parse(context, _, at) {
      pattern.lastIndex = at - context.offset;
      const length = pattern.exec(context.text)?.[0].length;
      return length ? context.addElement(context.elt(name, at, at + length)) : -1;
    },
  })),
};

export const markdownParser: typeof parser = parser.configure([GFM, additions]);

export type MarkdownNode = ReturnType<typeof parser.parse>['topNode'];

export interface MarkdownSource {
  readonly text: string;
  /** The labels of the links that the file defines, as `linkLabel` gives them. */
  readonly labels: ReadonlySet<string>;
}

export const linkLabel = (written: string): string => written.slice(1, -1).trim().replace(/\s+/g, ' ').toLowerCase();

export function childrenOf(node: MarkdownNode): MarkdownNode[] {
  const children: MarkdownNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** With the indent and the quotation markers of the next line. */
const LINE_END = /(?<![ \t])[ \t]*\n[ \t>]*/g;
const LINE_FEED: LoneCode = { kind: 'break', markup: ['\n'], text: '\n' };

function htmlToken(written: string, span: Span): Inline | Tag {
  const [, slash, name] = /^<(\/?)([\w-]+)/.exec(written.toLowerCase()) ?? [];
  if (name === 'br') return { kind: 'break', markup: [span], text: '\n' };
  return name && !written.endsWith('/>') ? { kind: slash ? 'closing' : 'opening', name, markup: [span] } : mark(span);
}

/** A link whose text is its label, `[guide]`, gets the label written out, so that the text can change. */
function linkTokens(node: MarkdownNode, source: MarkdownSource): (Inline | Tag)[] {
  const [opening, closing] = node.getChildren('LinkMark');
  const content = tokensIn(node, { start: opening.to, end: closing.from }, source);
  const target = source.text.slice(closing.to, node.to);
  const ownLabel = source.text.slice(opening.to - 1, closing.to).replace(LINE_END, ' ');
  const isOwnLabel = target === '' || target === '[]';
  if (isOwnLabel && !source.labels.has(linkLabel(ownLabel)))
    return [source.text.slice(opening.from, opening.to), ...content, `]${target}`];
  const end: Markup = isOwnLabel ? [']', ownLabel] : [{ start: closing.from, end: node.to }];
  return [
    {
      kind: 'pair',
      name: node.name,
      opening: [source.text.slice(opening.from, opening.to)],
      closing: end,
      content: pairTags(content),
    },
  ];
}

function nodeTokens(node: MarkdownNode, source: MarkdownSource): (Inline | Tag)[] {
  const span = { start: node.from, end: node.to };
  const written = source.text.slice(node.from, node.to);
  switch (node.name) {
    case 'Escape':
      return [written.slice(1)];
    case 'Entity':
      return [decodeHTMLStrict(written)];
    case 'HardBreak':
      return [{ kind: 'break', markup: [written.slice(0, -1), '\n'], text: '\n' }];
    case 'Emphasis':
    case 'StrongEmphasis':
    case 'Strikethrough': {
      const sign = written.slice(0, node.name === 'Emphasis' ? 1 : 2);
      const inner = tokensIn(node, { start: node.from + sign.length, end: node.to - sign.length }, source);
      return [{ kind: 'pair', name: node.name, opening: [sign], closing: [sign], content: pairTags(inner) }];
    }
    case 'Link':
    case 'Image':
      return linkTokens(node, source);
    case 'HTMLTag':
      return [htmlToken(written, span)];
    case 'InlineCode':
    case 'Autolink':
    case 'URL':
    case 'Variable':
      return [{ kind: 'word', markup: [span], text: written.replace(/^[`<]+|[`>]+$/g, '') }];
    default:
      return [mark(span)];
  }
}

/** A line end only wraps the text, unless a directive needs it. */
function textTokens(written: string, before: MarkdownNode | undefined, after: MarkdownNode | undefined): Inline[] {
  const lines = (before?.name === 'HardBreak' ? written.replace(/^[ \t>]+/, '') : written).split(LINE_END);
  return lines.flatMap((line, at) => {
    const endsDirective = at === 1 && lines[0] === '' && before?.name === 'Directive';
    const startsDirective = at === lines.length - 1 && line === '' && after?.name === 'Directive';
    return at === 0 ? [line] : [endsDirective || startsDirective ? LINE_FEED : '\n', line];
  });
}

function tokensIn(node: MarkdownNode, { start, end }: Span, source: MarkdownSource): (Inline | Tag)[] {
  const children = childrenOf(node).filter(({ name, from, to }) => from >= start && to <= end && name !== 'QuoteMark');
  const textBefore = (at: number): Inline[] =>
    textTokens(
      source.text.slice(children[at - 1]?.to ?? start, children[at]?.from ?? end),
      children[at - 1],
      children[at],
    );
  return [
    ...children.flatMap((child, at) => [...textBefore(at), ...nodeTokens(child, source)]),
    ...textBefore(children.length),
  ];
}

/** An HTML element such as `<kbd>` is one word, with all that it holds. */
function withHtmlCode(content: readonly Inline[], text: string): Inline[] {
  return content.map((inline) => {
    if (!isPair(inline)) return inline;
    const [[opening], [closing]] = [inline.opening, inline.closing];
    const isElement = typeof opening !== 'string' && typeof closing !== 'string';
    const translate = isElement
      ? /\stranslate=["']?(\w+)/.exec(text.slice(opening.start, opening.end))?.[1]
      : undefined;
    if (!isElement || holdsProse(inline.name, { translate }) !== false)
      return { ...inline, content: withHtmlCode(inline.content, text) };
    return { kind: 'word', markup: [{ start: opening.start, end: closing.end }], text: visibleText(inline.content) };
  });
}

/** The content of a span of a block. A line end in it is a bare line feed. */
export function readInlines(block: MarkdownNode, span: Span, source: MarkdownSource): Inline[] {
  return withHtmlCode(pairTags(tokensIn(block, span, source)), source.text);
}
