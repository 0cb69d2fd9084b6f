/** The syntax of gettext's PO files. Entries keep their lines, for reports and for editing a file in place. */
import { InputError } from '../core/errors.js';
import { MAX_LINE_LENGTH } from '../core/limits.js';

/** `msgid`, `msgstr[1]` or the like, with its text and its lines (from 0, end exclusive). */
export interface PoField {
  readonly keyword: string;
  text: string;
  readonly start: number;
  end: number;
}

export interface PoEntry {
  readonly fields: PoField[];
  /** From its `#,` comments: `fuzzy`, `c-format`. */
  readonly flags: string[];
  /** The line of its first comment or field. */
  start?: number;
  /** The line of its `#,` comment. */
  flagsAt?: number;
  /** The line of its first `#|` comment, which flags must come before. */
  previousAt?: number;
}

const FIELD = /^(msgctxt|msgid_plural|msgid|msgstr(?:\[\d+\])?)?\s*"(.*)"$/s;
const ESCAPED: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r', a: '\x07', b: '\b', f: '\f', v: '\v' };
const ESCAPES = new Map(Object.entries(ESCAPED).map(([letter, character]) => [character, letter]));

export function quotePo(text: string): string {
  return `"${text.replace(/["\\\p{Cc}]/gu, (character) => (ESCAPES.has(character) || (character >= ' ' && character <= '~') ? `\\${ESCAPES.get(character) ?? character}` : character))}"`;
}

export function fieldOf(entry: PoEntry, keyword: string): PoField | undefined {
  return entry.fields.find((field) => field.keyword === keyword);
}

export function translationsOf(entry: PoEntry): PoField[] {
  return entry.fields.filter((field) => field.keyword.startsWith('msgstr'));
}

/** Yields entries in batches as their lines arrive. Obsolete (`#~`) entries are comments. */
export async function* parsePo(
  batches: AsyncIterable<string[]> | Iterable<string[]>,
  file: string,
): AsyncGenerator<PoEntry[]> {
  const finished: PoEntry[] = [];
  let entry: PoEntry = { fields: [], flags: [] };
  let index = 0;
  const refuse = (message: string): InputError => new InputError(message, { file, line: index + 1 });
  const finish = (): void => {
    if (entry.fields.length > 0) {
      if (!fieldOf(entry, 'msgid') || translationsOf(entry).length === 0) {
        throw new InputError('this entry needs both a msgid and a msgstr.', { file, line: entry.fields[0].start + 1 });
      }
      finished.push(entry);
    }
    entry = { fields: [], flags: [] };
  };
  const readComment = (line: string): void => {
    // The flags above an obsolete entry are its own, not the next one's.
    if (entry.fields.at(-1)?.keyword.startsWith('msgstr') || line.startsWith('#~')) finish();
    if (!line.startsWith('#~')) entry.start ??= index;
    if (line.startsWith('#|')) entry.previousAt ??= index;
    if (!line.startsWith('#,')) return;
    entry.flagsAt = index;
    for (const flag of line.slice(2).match(/[^\s,]+/g) ?? []) entry.flags.push(flag);
  };
  const readField = (line: string): void => {
    const [, keyword, quoted] = FIELD.exec(line) ?? [];
    if (quoted === undefined || /["\\]/.test(quoted.replace(/\\./gs, ''))) {
      throw refuse('this is not a line of a PO file. Check its keyword and its quotation marks.');
    }
    if (/^msg(?:id|ctxt)$/.test(keyword) && fieldOf(entry, 'msgid')) finish();
    entry.start ??= index;
    if (keyword) entry.fields.push({ keyword, text: '', start: index, end: index });
    const field = entry.fields.at(-1);
    if (!field) throw refuse('this string has no msgid or msgstr before it.');
    field.text += quoted.replace(/\\(.)/gs, (_, letter: string) => ESCAPED[letter] ?? letter);
    field.end = index + 1;
    if (field.text.length > MAX_LINE_LENGTH)
      throw refuse(`the text is longer than the limit of ${MAX_LINE_LENGTH} characters.`);
  };
  for await (const lines of batches) {
    for (const line of lines.map((text) => text.trim())) {
      if (line.startsWith('#')) readComment(line);
      else if (line !== '') readField(line);
      index++;
    }
    yield finished.splice(0);
  }
  finish();
  yield finished;
}
