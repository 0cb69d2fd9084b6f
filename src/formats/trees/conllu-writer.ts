/** Writes CoNLL-U. */
import type { Span } from '../../core/rows.js';
import type { ConlluLines } from '../../syntax/annotated-trees.js';
import { type DependencyWord, ROOT_HEAD, UNKNOWN_HEAD } from '../../syntax/dependencies.js';
import { VISIBLE_SPACE } from '../../text/codes.js';
import { hasWhitespace, splitTokens } from '../../text/whitespace.js';
import { BLANK, NO_SPACE } from './conllu.js';

export interface ConlluWord extends DependencyWord {
  readonly lemma?: string;
  /** Default: true. */
  readonly spaceAfter?: boolean;
}

/** Text that is fit for a column or a comment. */
const oneLine = (text: string): string => (hasWhitespace(text) ? splitTokens(text).join(' ') : text);

const column = (text: string | undefined): string => (text && oneLine(text)) || BLANK;

function wordLine(word: ConlluWord, position: number): string {
  const { form, lemma, tag, fineTag, features, head, relation, spaceAfter = true } = word;
  const headId = head === UNKNOWN_HEAD ? BLANK : String(head - ROOT_HEAD);
  const annotation = [form, lemma, tag, fineTag, features].map(column).join('\t');
  return `${position + 1}\t${annotation}\t${headId}\t${column(relation)}\t${BLANK}\t${spaceAfter ? BLANK : NO_SPACE}\n`;
}

/** A sentence with its closing blank line. `comments` become `# key = value` lines. */
export function formatConllu(words: readonly ConlluWord[], comments: Readonly<Record<string, string>> = {}): string {
  const header = Object.entries(comments).map(([key, value]) => `# ${key} = ${oneLine(value)}\n`);
  return `${header.join('')}${words.map(wordLine).join('')}\n`;
}

/** Whether a token only stands for the space beside a script that has none. CoNLL-U has no word for it. */
export const isSpaceToken = (token: string): boolean => token.replaceAll(VISIBLE_SPACE, '') === '';

/** The words less the spaces among them. What hung from a space hangs from its head; a root passes to the first of them. */
function withoutSpaces(words: readonly ConlluWord[], isSpace: readonly boolean[]): ConlluWord[] {
  let count = 0;
  const positions = isSpace.map((space) => (space ? -1 : count++));
  let root = words.findIndex((word, at) => word.head === ROOT_HEAD && !isSpace[at]);
  return words.flatMap((word, at) => {
    if (isSpace[at]) return [];
    let { head } = word;
    if (head < 0) return word;
    while (head >= 0 && isSpace[head]) head = words[head].head;
    if (head === ROOT_HEAD && root < 0) {
      root = at;
      return { ...word, head, relation: 'root' };
    }
    return { ...word, head: positions[head === ROOT_HEAD ? root : head] ?? head };
  });
}

/**
 * A sentence over twinbank's own tokens, with its `sent_id` and `text`. `places` are the tokens' offsets in `line`,
 * which gives them their spaces back. A sentence with no words gives nothing, since CoNLL-U cannot hold one.
 */
export function formatTokens(id: string, tokens: readonly ConlluWord[], line: string, places: readonly Span[]): string {
  const forms = places.map(({ start, end }) => oneLine(line.slice(start, end)).normalize());
  const isSpace = forms.map((form) => form === '');
  const written = tokens.map(({ lemma, tag, fineTag, features, head, relation }, at) => ({
    form: forms[at],
    lemma,
    tag,
    fineTag,
    features,
    head,
    relation,
    spaceAfter: isSpace[at + 1] || places[at].end !== places[at + 1]?.start,
  }));
  const words = isSpace.includes(true) ? withoutSpaces(written, isSpace) : written;
  const text = words.map(({ form, spaceAfter }) => (spaceAfter ? `${form} ` : form)).join('');
  return words.length > 0 ? formatConllu(words, { sent_id: id, text: text.normalize() }) : '';
}

/** The number of words that come before a comment, a range or an empty node. */
function wordsBefore(line: string): number {
  const [, number, mark] = /^(\d+)([-.])/.exec(line) ?? [];
  return mark === '-' ? Number(number) - 1 : Number(number ?? 0);
}

/** A sentence as it was read. */
export function formatLines({ columns, otherLines }: ConlluLines): string {
  const lines = [
    ...otherLines.map((text) => ({ text, place: wordsBefore(text) })),
    ...columns.map((fields, place) => ({ text: [place + 1, ...fields].join('\t'), place })),
  ];
  return `${lines
    .sort((a, b) => a.place - b.place)
    .map(({ text }) => `${text}\n`)
    .join('')}\n`;
}
