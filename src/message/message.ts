/**
 * A message is one line of text or one entry of a file, parsed into what is translated and what must not change.
 * Training, the memory, terms and translation all read text through this parse.
 */
import { type AccessKey, putAccessKey, takeAccessKey } from './access-keys.js';
import { type FrameOptions, findSentences } from './frame.js';
import type { Habits } from './habits.js';
import { findPairs, type MarkPair } from './marks.js';
import { type Piece, type PieceOptions, piecesOf } from './pieces.js';

export interface Sentence {
  /** Its characters, as the message has them. */
  readonly written: string;
  /** The position of its first piece among the message's. */
  readonly first: number;
  readonly pieces: readonly Piece[];
  readonly pairs: readonly MarkPair[];
}

export interface Message {
  readonly written: string;
  readonly key?: AccessKey;
  /** All of them, those of the frame too. */
  readonly pieces: readonly Piece[];
  readonly sentences: readonly Sentence[];
  /** The characters before each sentence, and those after the last. */
  readonly frame: readonly string[];
}

export interface MessageOptions extends PieceOptions, FrameOptions {
  /** Takes all from the first sentence to the last as one, with the frame between them. */
  readonly whole?: boolean;
}

export function sentenceOf(pieces: readonly Piece[], written = '', first = 0): Sentence {
  return { written, first, pieces, pairs: findPairs(pieces) };
}

export function parseMessage(written: string, options: MessageOptions): Message {
  const { text, key } = options.tokenized ? { text: written, key: undefined } : takeAccessKey(written, options.knows);
  const pieces = piecesOf(text, options);
  const found = findSentences(text, pieces, options);
  const spans =
    options.whole && found.length > 1 ? [{ start: found[0].start, end: found[found.length - 1].end }] : found;
  const frame: string[] = [];
  let done = 0;
  const sentences = spans.map(({ start, end }) => {
    frame.push(text.slice(done, pieces[start].start));
    done = pieces[end - 1].end;
    return sentenceOf(pieces.slice(start, end), text.slice(pieces[start].start, done), start);
  });
  frame.push(text.slice(done));
  return { written, key, pieces, sentences, frame };
}

const FULL_WIDTH_END = /[。？！][」』）]?$/;

/** Scripts differ in whether a space follows a sentence. */
function gapBetween(gap: string, source: string, translation: string): string {
  if (FULL_WIDTH_END.test(source) === FULL_WIDTH_END.test(translation) || !/^ ?$/.test(gap)) return gap;
  return FULL_WIDTH_END.test(translation) ? '' : ' ';
}

/** The message with these texts in place of its sentences. */
export function writeMessage(message: Message, translations: readonly string[], habits: Habits = {}): string {
  const { sentences, frame, key } = message;
  const isUnchanged = sentences.every(({ written }, at) => written === translations[at]);
  if (isUnchanged && (habits.accessKeys ?? key?.manner) === (key?.manner ?? habits.accessKeys)) return message.written;
  const text = translations.reduce((done, translation, at) => {
    const isLast = at === sentences.length - 1;
    return (
      done + translation + (isLast ? frame[at + 1] : gapBetween(frame[at + 1], sentences[at].written, translation))
    );
  }, frame[0]);
  return key ? putAccessKey(text, key, habits.accessKeys) : text;
}
