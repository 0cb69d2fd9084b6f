/** The syntax of gettext's PO files. Entries keep their places, for reports and for editing a file. */
import { InputError } from '../../../core/errors.js';
import { MAX_LINE_LENGTH } from '../../../core/limits.js';
import type { Span } from '../../../core/rows.js';
import { unquotePo } from './strings.js';

/** `msgid`, `msgstr[1]` or the like with its strings. The span counts characters of the lines as they were given. */
export interface PoField extends Span {
  readonly keyword: string;
  readonly text: string;
  /** From 1. */
  readonly line: number;
}

export interface PoComment {
  /** From its `#` to the end of its line. */
  readonly text: string;
  readonly start: number;
}

export interface PoEntry {
  readonly comments: readonly PoComment[];
  /** `fuzzy`, `c-format` and the like. */
  readonly flags: readonly string[];
  /** Where its first keyword is. */
  readonly start: number;
  readonly context?: PoField;
  readonly singular: PoField;
  readonly plural?: PoField;
  /** At least one. */
  readonly translations: readonly PoField[];
}

interface RawField {
  readonly keyword: string;
  readonly strings: string[];
  readonly line: number;
  readonly start: number;
  end: number;
  length: number;
}

const KEYWORD = /domain|msgctxt|msgid_plural|msgid|msgstr(?:\s*\[\s*\d+\s*\])?/;
const TOKEN = new RegExp(String.raw`(${KEYWORD.source})|"([^"\\]*(?:\\.[^"\\]*)*)"|(#.*)|\S`, 'gs');

/** Gathers a file's tokens into entries. As for `msgfmt`, a line may hold any number of them. */
class EntryBuilder {
  readonly finished: PoEntry[] = [];
  private comments: PoComment[] = [];
  private fields: RawField[] = [];
  private line = 0;
  private offset = 0;

  constructor(
    private readonly file: string,
    private readonly encoding: string,
  ) {}

  addLine(line: string): void {
    this.line++;
    for (const { 0: token, 1: keyword, 2: string, 3: comment, index } of line.matchAll(TOKEN)) {
      const start = this.offset + index;
      if (keyword) this.addKeyword(keyword.replace(/\s/g, ''), start);
      else if (string !== undefined) this.addString(string, start + token.length);
      else if (comment) this.addComment(comment.trimEnd(), start);
      else throw this.refuse('this is not a line of a PO file. Check its keyword and its quotation marks.');
    }
    this.offset += line.length;
  }

  finishEntry(): void {
    const fields = this.fields.map((field) => this.decoded(field));
    if (fields.length > 0 && fields[0].keyword !== 'domain') this.finished.push(this.entryOf(fields));
    this.fields = [];
    this.comments = [];
  }

  /** Whether the entry so far needs no further keyword. */
  private isComplete(): boolean {
    return /^(?:msgstr|domain)/.test(this.fields.at(-1)?.keyword ?? '');
  }

  private addKeyword(keyword: string, start: number): void {
    if (this.isComplete() && !keyword.startsWith('msgstr')) this.finishEntry();
    this.fields.push({ keyword, strings: [], line: this.line, start, end: start, length: 0 });
  }

  private addString(string: string, end: number): void {
    const field = this.fields.at(-1);
    if (!field) throw this.refuse('this string has no msgid or msgstr before it.');
    field.strings.push(string);
    field.end = end;
    field.length += string.length;
    if (field.length > MAX_LINE_LENGTH)
      throw this.refuse(`the text is longer than the limit of ${MAX_LINE_LENGTH} characters.`);
  }

  private addComment(text: string, start: number): void {
    // The comments above an obsolete entry are its own, not the next one's.
    const isObsolete = text.startsWith('#~');
    if (this.isComplete() || isObsolete) this.finishEntry();
    if (!isObsolete) this.comments.push({ text, start });
  }

  private decoded({ keyword, strings, line, start, end }: RawField): PoField {
    if (strings.length === 0) throw this.refuse(`${keyword} has no string in quotation marks.`, line);
    try {
      return { keyword, text: unquotePo(strings, this.encoding), line, start, end };
    } catch {
      throw this.refuse(`the escaped bytes here are not valid ${this.encoding}. Check the header's charset.`, line);
    }
  }

  private entryOf(fields: readonly PoField[]): PoEntry {
    const rest = [...fields];
    const take = (keyword: string): PoField | undefined => (rest[0]?.keyword === keyword ? rest.shift() : undefined);
    const [context, singular, plural] = [take('msgctxt'), take('msgid'), take('msgid_plural')];
    if (!singular || !rest[0]?.keyword.startsWith('msgstr'))
      throw this.refuse('this entry needs both a msgid and a msgstr.', fields[0].line);
    const stray = rest.find(({ keyword }, slot) => keyword !== (plural ? `msgstr[${slot}]` : slot === 0 && 'msgstr'));
    if (stray) {
      const rule = plural
        ? 'with msgid_plural has msgstr[0], msgstr[1] and so on'
        : 'without msgid_plural has one msgstr';
      throw this.refuse(`${stray.keyword} is out of place: an entry ${rule}.`, stray.line);
    }
    const { comments } = this;
    const flags = comments.flatMap(({ text }) => (/^#[,=]/.test(text) && text.slice(2).match(/[^\s,]+/g)) || []);
    return { comments, flags, start: fields[0].start, context, singular, plural, translations: rest };
  }

  private refuse(message: string, line: number = this.line): InputError {
    return new InputError(message, { file: this.file, line });
  }
}

/** Yields entries in batches as their lines arrive. Obsolete (`#~`) entries are left out. */
export async function* parsePo(
  batches: AsyncIterable<string[]> | Iterable<string[]>,
  file: string,
  encoding = 'utf-8',
): AsyncGenerator<PoEntry[]> {
  const builder = new EntryBuilder(file, encoding);
  for await (const lines of batches) {
    for (const line of lines) builder.addLine(line);
    yield builder.finished.splice(0);
  }
  builder.finishEntry();
  yield builder.finished;
}
