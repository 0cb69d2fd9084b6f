/** Puts a source's line breaks back into a translation, which was made without them. */

import { WHOLE_CODE } from '../text/codes.js';
import { UNSPACED_LETTERS } from '../text/scripts.js';
import { modelMark } from './model-words.js';

const LINE_BREAK = /(?:(?<! ) +)?(?:\r?\n[ \t]*)+/g;
/** A line may break at spaces, and between the characters of a script that has none; never inside a code. */
const BREAK_POINT = new RegExp(
  String.raw`(${WHOLE_CODE}|\{[^\{\}]{0,100}\})| +|(?<=[${UNSPACED_LETTERS}、。：？！])(?=[${UNSPACED_LETTERS}\w])`,
  'gu',
);
/** A break after the same mark as in the source is worth this much distance, as a share of the text. */
const SAME_MARK_BONUS = 1;

function markBefore(text: string, at: number): string | undefined {
  const mark = modelMark(text[at - 1] ?? '');
  return /[.?!:…]/.test(mark) ? mark : undefined;
}

/** Each break goes about as far along as it was. A translation with too few words loses those that have no place. */
export function withLineBreaks(translation: string, source: string): string {
  if (!source.includes('\n')) return translation;
  const prose = source.replace(BREAK_POINT, (found, code) => (code ? '_'.repeat(code.length) : found));
  const breaks = [...prose.matchAll(LINE_BREAK)];
  const points = [...translation.matchAll(BREAK_POINT)].filter(([, code]) => !code);
  let [text, done, first] = ['', 0, 0];
  for (const [rank, { 0: lineBreak, index }] of breaks.entries()) {
    const mark = markBefore(source, index);
    const cost = (point: number): number =>
      Math.abs(points[point].index / translation.length - index / source.length) -
      (mark && markBefore(translation, points[point].index) === mark ? SAME_MARK_BONUS : 0);
    if (first === points.length) break;
    // Enough points are left for the breaks to come.
    const last = Math.max(first, points.length - (breaks.length - rank));
    let best = first;
    for (let point = first + 1; point <= last; point++) {
      if (points[point].index / translation.length > index / source.length + (mark ? SAME_MARK_BONUS : 0) + cost(best))
        break;
      if (cost(point) < cost(best)) best = point;
    }
    text += translation.slice(done, points[best].index) + lineBreak;
    done = points[best].index + points[best][0].length;
    first = best + 1;
  }
  return text + translation.slice(done);
}
