/** SubRip (SRT) and WebVTT. A passage is the text of one cue. */
import { decodeHTML } from 'entities/decode';
import { InputError } from '../../core/errors.js';
import type { Span } from '../../core/rows.js';
import { isBlank } from '../../text/whitespace.js';
import type { FillTargets } from '../bitext/corpus-format.js';
import { lineEndOf } from '../text-edits.js';
import { htmlEscaper } from './html-text.js';
import { type Inline, mark, pairTags, type Tag, writeInlines } from './inline.js';
import { lineCounter, type Passage, translatePassages } from './passages.js';

const TIMING = /^\s*-?[\d:]+(?:[,.]\d*)?\s*-->\s*-?\d/;
/** Two times that start a block or follow a cue's number, whatever stands between them. */
const MEANT_TIMING = /(?<=(?:^|\n)[ \t\d]{0,20}\r*\n|^)[ \t]*\d+:[\d:]+[,.]\d+[^\p{L}\d\r\n]{1,10}\d+:\d[^\r\n]*/gu;
/** A tag, a time within a cue, or one of SubStation's overrides, such as `{\an8}`. */
const CODE = /(<\/?[a-zA-Z][^<>\n]{0,500}>|<[\d:.]+>|\{(?:\\|[a-zA-Z]:)[^{}\n]{0,500}\})/;

/** The lines after each timing, up to an empty line or the next cue. */
function cueSpans(text: string, isVtt: boolean): Span[] {
  const lines = [...text.matchAll(/([^\r\n]*)(?:\r+\n|[\r\n]|$)/g)].map(({ 1: line, index }) => ({ line, index }));
  const isTiming = (at: number): boolean => TIMING.test(lines[at]?.line ?? '');
  const isText = (at: number): boolean => {
    const line = lines[at]?.line ?? '';
    const isCueNumber = /^\s*\d+\s*$/.test(line) && isTiming(at + 1);
    return (isVtt ? line !== '' : !isBlank(line)) && !isTiming(at) && !isCueNumber;
  };
  return lines.flatMap((_, at) => {
    if (!isTiming(at)) return [];
    let last = at;
    while (isText(last + 1)) last++;
    return [{ start: lines[at + 1].index, end: lines[last].index + lines[last].line.length }].filter(() => last > at);
  });
}

function tokenOf(code: string): Inline | Tag {
  const [, slash, name] = /^<(\/?)([a-z]+)/i.exec(code) ?? [];
  return name ? { kind: slash ? 'closing' : 'opening', name: name.toLowerCase(), markup: [code] } : mark(code);
}

/** SubRip has no escapes, so what would be read as a code or a timing gets marks that only look the same. */
function disarm(text: string): string {
  const withoutCodes = text.replace(
    /<(?=\/?[a-z]|[\d:.]+>)([^<>]*)(>?)/gi,
    (_, inner, end) => `‹${inner}${end && '›'}`,
  );
  return withoutCodes.replace(/\{(?=\\|[a-z]:)/gi, '｛').replaceAll('-->', '→');
}

function cuePassage(text: string, span: Span, isVtt: boolean, lineEnd: string): Passage {
  const source = text.slice(span.start, span.end);
  const pieces = source.replace(/\r+\n?/g, '\n').split(CODE);
  const tokens = pieces.map((piece, at) => (at % 2 === 1 ? tokenOf(piece) : isVtt ? decodeHTML(piece) : piece));
  return {
    ...span,
    content: pairTags(tokens),
    write(content) {
      const lines = writeInlines(content, isVtt ? htmlEscaper(source) : disarm)
        .join('')
        .split(/[\r\n]/);
      // An empty line would end the cue.
      return [lines.filter((line) => (isVtt ? line !== '' : !isBlank(line))).join(lineEnd)];
    },
  };
}

function refuseMistypedTiming(text: string, file: string): void {
  for (const { 0: timing, index } of text.matchAll(MEANT_TIMING)) {
    if (TIMING.test(timing)) continue;
    throw new InputError('this timing needs --> between its two times.', { file, line: lineCounter(text)(index) });
  }
}

export const fillTargets: FillTargets = (text, file, _options, translate) => {
  const isVtt = /^\s*WEBVTT/.test(text);
  refuseMistypedTiming(text, file);
  const cues = cueSpans(text, isVtt);
  if (!isVtt && !isBlank(text) && !text.includes('-->'))
    throw new InputError('no subtitle has a timing, such as 00:00:01,000 --> 00:00:02,000. Try --format text.', {
      file,
    });
  const lineEnd = lineEndOf(text);
  return translatePassages(
    text,
    cues.map((span) => cuePassage(text, span, isVtt, lineEnd)),
    translate,
  );
};
