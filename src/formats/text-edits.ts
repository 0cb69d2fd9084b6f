import type { Span } from '../core/rows.js';

/** New text for a span of a document. An empty span inserts. */
export interface TextEdit extends Span {
  readonly text: string;
}

export function insertion(at: number, text: string): TextEdit {
  return { start: at, end: at, text };
}

/** One span of a document, by default the whole, with edits that lie inside it and do not overlap. */
export function applyEdits(
  text: string,
  edits: readonly TextEdit[],
  span: Span = { start: 0, end: text.length },
): string {
  let result = '';
  let at = span.start;
  for (const edit of edits.toSorted((first, second) => first.start - second.start || first.end - second.end)) {
    result += text.slice(at, edit.start) + edit.text;
    at = edit.end;
  }
  return result + text.slice(at, span.end);
}

/** The line end that a document uses. */
export function lineEndOf(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? (text.includes('\r') ? '\r' : '\n');
}
