/** Writes translated content as Markdown, in the plainest way that reads back as the same content. */
import { type CodePair, type Inline, isPair, type Markup, textsOf } from './inline.js';

/** From the plainest. Emphasis and line breaks cannot be written just anywhere, so the last resort is HTML. */
const STYLES = [
  { escapesAll: false, usesHtml: false },
  { escapesAll: true, usesHtml: false },
  { escapesAll: true, usesHtml: true },
] as const;

type Style = (typeof STYLES)[number];

const ELEMENTS: Readonly<Record<string, string>> = { Emphasis: 'em', StrongEmphasis: 'strong', Strikethrough: 'del' };
const SPECIAL = /[\\`*[\]<~|${]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
/** What may start or end a block, and the `!` that would make an image of a link. */
const SPECIAL_AT_EDGE = /(?<=^\s*)[-+>=:]|(?<=^\s*\d{1,9})[.)](?!\S)|#|!$/g;

const LEAST_WIDTH = 40;

function escapeText(text: string, { escapesAll }: Style, bare: ReadonlySet<string>): string {
  const escaped = text
    .replace(/[ \t\r\n]+/g, ' ')
    .replace(SPECIAL, (sign) => (escapesAll || !bare.has(sign) ? `\\${sign}` : sign));
  return escapesAll ? escaped.replace(SPECIAL_AT_EDGE, '\\$&') : escaped;
}

function write(content: readonly Inline[], style: Style, bare: ReadonlySet<string>): Markup {
  const writePair = ({ name, opening, content: inner, closing }: CodePair): Markup => {
    const element = style.usesHtml && Object.hasOwn(ELEMENTS, name) && ELEMENTS[name];
    const written = write(inner, style, bare);
    return element ? [`<${element}>`, ...written, `</${element}>`] : [...opening, ...written, ...closing];
  };
  return content.flatMap((inline) => {
    if (typeof inline === 'string') return [escapeText(inline, style, bare)];
    if (isPair(inline)) return writePair(inline);
    return style.usesHtml && inline.kind === 'break' && inline.markup.length > 1 ? ['<br>'] : inline.markup;
  });
}

/** Wraps new text at the width of the source's longest line. A line that starts with a letter starts no block. */
function wrap(markup: Markup, written: string): Markup {
  const width = written.split('\n').reduce((most, { length }) => Math.max(most, length), LEAST_WIDTH);
  let column = 0;
  const place = (words: string): string => {
    const breaks = words.startsWith(' ') && column > 0 && column + words.length > width && /^ \p{L}/u.test(words);
    column = words === '\n' ? 0 : breaks ? words.length - 1 : column + words.length;
    return breaks ? `\n${words.slice(1)}` : words;
  };
  return markup.map((piece) => {
    if (typeof piece === 'string')
      return piece
        .split(/(?= \p{L})/u)
        .map(place)
        .join('');
    column += piece.end - piece.start;
    return piece;
  });
}

/** The text, and where its pairs and codes lie. */
function outline(content: readonly Inline[]): string {
  const pieces = content.map((inline) => {
    if (typeof inline === 'string') return inline;
    return isPair(inline) ? `\0${inline.name}(${outline(inline.content)}\0)` : '\0';
  });
  return pieces.join('').replace(/\s+/g, '');
}

/** `readBack` gives the content that some markup would have in the block, or nothing if it would break the block. */
export function writeMarkdown(
  content: readonly Inline[],
  source: { readonly written: string; readonly content: readonly Inline[] },
  readBack: (markup: Markup) => readonly Inline[] | undefined,
): Markup {
  // A sign that the source's text has without an escape may mean something to its own dialect.
  const signs = textsOf(source.content).join('').match(SPECIAL) ?? [];
  const bare = new Set(signs.filter((sign) => !source.written.includes(`\\${sign}`)));
  const fits = (style: Style): boolean => outline(readBack(write(content, style, bare)) ?? []) === outline(content);
  const markup = write(content, STYLES.find(fits) ?? STYLES[STYLES.length - 1], bare);
  return textsOf(source.content).some((text) => text.includes('\n')) ? wrap(markup, source.written) : markup;
}
