import { withCapacity } from '../core/arrays.js';

/** An edge joins a hypothesis to a span. It stands for one candidate for each option of the span, best first. */
export const EDGE_FROM = 0;
export const EDGE_SPAN = 1;
/** The rank of the next option to try. */
export const EDGE_RANK = 2;
/** The next edge in the same bucket of the queue. */
export const EDGE_NEXT = 3;
export const EDGE_FIELDS = 4;

/** The hypothesis's score, with those of the jump and the span. */
export const EDGE_SCORE = 0;
/** The estimate for all that comes after the span. */
export const EDGE_FUTURE = 1;
/** The two together, plus the estimate of the next option to try, less a handicap. */
export const EDGE_PRIORITY = 2;
export const EDGE_VALUES = 3;

/** The edges that lead into one stack. */
export class Edges {
  count = 0;
  bestPriority: number = Number.NEGATIVE_INFINITY;
  fields: Int32Array = new Int32Array(256 * EDGE_FIELDS);
  values: Float64Array = new Float64Array(256 * EDGE_VALUES);

  clear(): void {
    this.count = 0;
    this.bestPriority = Number.NEGATIVE_INFINITY;
  }

  grow(): void {
    this.fields = withCapacity(this.fields, 2 * this.fields.length);
    this.values = withCapacity(this.values, 2 * this.values.length);
  }
}
