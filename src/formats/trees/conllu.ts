/** CoNLL-U (universaldependencies.org/format.html), and its forerunner CoNLL-X. */
import { InputError } from '../../core/errors.js';
import type { Span } from '../../core/rows.js';
import { inputName, readLineBatches, type TextOptions } from '../../io/text-input.js';
import {
  type DependencySentence,
  type DependencyWord,
  depthsOf,
  ROOT_HEAD,
  type SurfaceToken,
  UNKNOWN_HEAD,
} from '../../syntax/dependencies.js';
import { checkTreeLimit } from './tree-limits.js';

export interface ConlluSentence extends DependencySentence {
  /** Where the first word stands. */
  readonly line: number;
}

const BLANK = '_';
const NO_SPACE = 'SpaceAfter=No';
const COLUMNS_TO_RELATION = 8;

const annotation = (field: string): string | undefined => (field === BLANK || field === '' ? undefined : field);

class SentenceBuilder {
  private readonly words: DependencyWord[] = [];
  private readonly surface: SurfaceToken[] = [];

  constructor(private readonly start: { file: string; line: number }) {}

  add(text: string, line: number): void {
    const refuse = (message: string): InputError => new InputError(message, { ...this.start, line });
    const fields = text.split('\t').map((field) => field.trim());
    if (fields.length < COLUMNS_TO_RELATION) {
      throw refuse(`a CoNLL-U line has 10 columns with tabs between them, but this one has ${fields.length}.`);
    }
    const [id, rawForm, , tag, fineTag, features, head, relation, , misc = ''] = fields;
    // Empty nodes belong to the enhanced graph alone.
    if (/^\d+\.\d+$/.test(id)) return;
    const position = this.words.length;
    const [, first, last] = /^(\d+)(?:-(\d+))?$/.exec(id) ?? [];
    if (Number(first) !== position + 1 || Number(last) <= position) {
      throw refuse(`the id should be ${position + 1}, not "${id}". A blank line must end each sentence.`);
    }
    if (rawForm === '') throw refuse('the form in column 2 is empty.');
    const form = rawForm.normalize('NFC');
    if ((this.surface.at(-1)?.end ?? 0) <= position) {
      const spaceAfter = !misc.includes(NO_SPACE);
      this.surface.push({ form, start: position, end: Number(last ?? first), spaceAfter });
    }
    if (last !== undefined) return;
    if (!/^(?:\d+|_)$/.test(head)) throw refuse(`the head in column 7 should be a number or "_", not "${head}".`);
    this.words.push({
      form,
      tag: annotation(tag) ?? annotation(fineTag),
      fineTag: annotation(fineTag),
      features: annotation(features),
      head: head === BLANK ? UNKNOWN_HEAD : Number(head) + ROOT_HEAD,
      relation: annotation(relation),
    });
    checkTreeLimit('tokens', this.words.length, this.start);
  }

  build(): ConlluSentence {
    const { words, surface, start } = this;
    if (words.some(({ head }) => head >= words.length) || surface.some(({ end }) => end > words.length)) {
      throw new InputError(`a head or range points past this sentence's ${words.length} words.`, start);
    }
    const depths = depthsOf(words.map(({ head }) => head));
    if (!depths) throw new InputError("this sentence's heads form a cycle. Mend column 7.", start);
    checkTreeLimit('levels', Math.max(...depths), start);
    return { words, surface, line: start.line };
  }
}

/** Any annotation may be `_`. Empty nodes are dropped. With `keepsEmpty`, a `sent_id` with no words is a sentence. */
export async function* readConllu(
  path: string,
  options: TextOptions & { readonly keepsEmpty?: boolean } = {},
): AsyncGenerator<ConlluSentence> {
  let sentence: SentenceBuilder | undefined;
  let hasId = false;
  let line = 0;
  for await (const lines of readLineBatches(path, options)) {
    for (const text of lines) {
      line++;
      if (/\r\d+\t/.test(text)) {
        throw new InputError('these lines end in CR alone. Save the file with LF or CRLF.', {
          file: inputName(path),
          line,
        });
      }
      if (text.trim() === '') {
        if (sentence) yield sentence.build();
        else if (hasId && options.keepsEmpty) yield { words: [], surface: [], line };
        sentence = undefined;
        hasId = false;
      } else if (text.startsWith('#')) {
        hasId ||= /^#\s*sent_id\b/.test(text);
      } else {
        sentence ??= new SentenceBuilder({ file: inputName(path), line });
        sentence.add(text, line);
      }
    }
  }
  if (sentence) yield sentence.build();
}

/** A sentence with its closing blank line. `comments` become `# key = value` lines. `places` are the words' offsets in the text. */
export function formatConllu(
  words: readonly DependencyWord[],
  comments: Readonly<Record<string, string>> = {},
  places: readonly Span[] = [],
): string {
  const header = Object.entries(comments).map(([key, value]) => `# ${key} = ${value.replace(/\s/g, ' ')}\n`);
  const lines = words.map(({ form, tag, fineTag, features, head, relation }, position) => {
    const headId = head === UNKNOWN_HEAD ? BLANK : head - ROOT_HEAD;
    const touchesNext = position + 1 < places.length && places[position].end === places[position + 1].start;
    const fields = [
      position + 1,
      form,
      BLANK,
      tag,
      fineTag,
      features,
      headId,
      relation,
      BLANK,
      touchesNext ? NO_SPACE : BLANK,
    ];
    return `${fields.map((field) => field ?? BLANK).join('\t')}\n`;
  });
  return `${header.join('')}${lines.join('')}\n`;
}
