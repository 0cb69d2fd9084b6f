/** Reads CoNLL-U (universaldependencies.org/format.html), and its forerunner CoNLL-X. */

import { InputError } from '../../core/errors.js';
import { faultIn, inputName, readLineBatches, type TextOptions } from '../../io/text-input.js';
import type { ConlluLines } from '../../syntax/annotated-trees.js';
import {
  type DependencySentence,
  type DependencyWord,
  depthsOf,
  ROOT_HEAD,
  type SurfaceToken,
  UNKNOWN_HEAD,
} from '../../syntax/dependencies.js';
import { checkTreeLimit } from './tree-limits.js';

export interface ConlluSentence extends DependencySentence, ConlluLines {
  /** Where the first word stands. */
  readonly line: number;
}

export const BLANK = '_';
export const NO_SPACE = 'SpaceAfter=No';
const COLUMNS_TO_RELATION = 8;
const COLUMNS = 10;

const annotation = (field: string): string | undefined => (field === BLANK || field === '' ? undefined : field);

/** The value of the `sent_id` among a sentence's comments. */
export function sentenceId(comments: readonly string[]): string | undefined {
  return comments.map((comment) => /^#\s*sent_id\b\s*=?(.*)/.exec(comment)?.[1].trim()).find((id) => id !== undefined);
}

const emptySentence = (line: number): ConlluSentence => ({ words: [], surface: [], columns: [], otherLines: [], line });

/** Where `twinbank parse` has skipped more blank lines than this, the ids are taken for someone else's. */
const LONGEST_GAP = 100;

class SentenceBuilder {
  private readonly words: DependencyWord[] = [];
  private readonly surface: SurfaceToken[] = [];
  private readonly columns: string[][] = [];

  /** `otherLines` holds the sentence's comments, and takes its ranges and empty nodes. */
  constructor(
    private readonly start: { file: string; line: number },
    private readonly otherLines: string[],
  ) {}

  add(text: string, line: number): void {
    const refuse = (message: string): InputError => new InputError(message, { ...this.start, line });
    const fields = text.split('\t').map((field) => field.trim());
    if (fields.length < COLUMNS_TO_RELATION) {
      throw refuse(`a CoNLL-U line has 10 columns with tabs between them, but this one has ${fields.length}.`);
    }
    const [id, rawForm, , tag, fineTag, features, head, relation, , misc = ''] = fields;
    const filled = Array.from({ length: COLUMNS }, (_, column) => fields[column] || BLANK);
    if (/^\d+$/.test(id)) this.columns.push(filled.slice(1));
    else this.otherLines.push(filled.join('\t'));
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
    const { words, surface, columns, otherLines, start } = this;
    if (words.some(({ head }) => head >= words.length) || surface.some(({ end }) => end > words.length)) {
      throw new InputError(`a head or range points past this sentence's ${words.length} words.`, start);
    }
    const depths = depthsOf(words.map(({ head }) => head));
    if (!depths) throw new InputError("this sentence's heads form a cycle. Mend column 7.", start);
    checkTreeLimit('levels', Math.max(...depths), start);
    return { words, surface, columns, otherLines, line: start.line };
  }
}

/**
 * Any annotation may be `_`. With `keepsEmpty`, a `sent_id` with no words is a sentence, and so is each
 * number that the ids skip, as those of `twinbank parse` do at a blank line.
 */
export async function* readConllu(
  path: string,
  options: TextOptions & { readonly keepsEmpty?: boolean } = {},
): AsyncGenerator<ConlluSentence> {
  let sentence: SentenceBuilder | undefined;
  let comments: string[] = [];
  let lastId = 0;
  let line = 0;
  for await (const lines of readLineBatches(path, options)) {
    for (const text of lines) {
      line++;
      if (/\r\d+\t/.test(text)) {
        throw faultIn(path, 'these lines end in CR alone. Save the file with LF or CRLF.', line);
      }
      if (text.trim() === '') {
        const hasId = sentenceId(comments) !== undefined;
        if (sentence) yield sentence.build();
        else if (hasId && options.keepsEmpty) yield emptySentence(line);
        // Comments that stand apart, as at the head of a file, go with the next sentence.
        if (hasId) lastId = Number(sentenceId(comments));
        if (sentence || hasId) comments = [];
        sentence = undefined;
      } else if (text.startsWith('#')) {
        comments.push(text);
      } else {
        const gap = sentence || !options.keepsEmpty ? 0 : Number(sentenceId(comments)) - lastId - 1;
        if (gap <= LONGEST_GAP) for (let skipped = 0; skipped < gap; skipped++) yield emptySentence(line);
        sentence ??= new SentenceBuilder({ file: inputName(path), line }, comments);
        sentence.add(text, line);
      }
    }
  }
  if (sentence) yield sentence.build();
}
