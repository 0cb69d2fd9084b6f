import type { PairReply } from '../../server/api.js';
import { directionOf } from '../wording.js';
import type { Layout, Orientation } from './layout.js';

/** A drawing shrinks this far to fit, and then scrolls instead. */
const MIN_SCALE = 0.8;
const MAX_SCALE = 1.3;
/** Pixels of the window that the bars and sentences take. */
const SURROUND_HEIGHT = 330;

/** Rows, unless they are too long, or the sentences run opposite ways so that every link would cross every other. */
export function fittingOrientation(
  { tokens }: PairReply,
  { rows, columns }: Record<Orientation, Layout>,
  width: number,
): Orientation {
  const fits = rows.width * MIN_SCALE <= width || rows.width < columns.width;
  return fits && directionOf(tokens.source) === directionOf(tokens.target) ? 'rows' : 'columns';
}

/** A drawing grows only while all of it stays in view. */
export function scaleFor(layout: Layout, width: number): number {
  const largest = Math.min(MAX_SCALE, Math.max(1, (innerHeight - SURROUND_HEIGHT) / layout.height));
  return Math.min(largest, Math.max(MIN_SCALE, width / layout.width));
}
