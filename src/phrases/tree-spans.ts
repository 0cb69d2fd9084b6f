/** What phrase extraction needs of a treebank, without the trees. */
import { sharedArray } from '../core/arrays.js';
import { type Rows, rowCount } from '../core/rows.js';
import { linkSource, linkTarget } from '../corpus/links.js';
import { NODE_END, NODE_FIELDS, NODE_START } from '../syntax/trees.js';
import type { LinkedTrees } from '../treebank/treebank.js';

/** The fields of one pair of linked spans. A span's end follows its start. */
export const SOURCE_SPAN = 0;
export const TARGET_SPAN = 2;
export const SPAN_CONFIDENCE = 4;
export const SPAN_FIELDS = 5;
/** Confidence is a whole number up to this, so that sums are exact. */
export const FULL_CONFIDENCE = 255;

/** Each sentence's linked spans. Links along unary chains join the same spans, and count once, as the best of them. */
export function linkedSpans({ trees, treeLinks }: LinkedTrees): Rows<Uint16Array> {
  const { links, confidence } = treeLinks;
  const offsets = sharedArray(Uint32Array, links.offsets.length);
  const values = sharedArray(Uint16Array, SPAN_FIELDS * links.values.length);
  const source = trees.source.nodes;
  const target = trees.target.nodes;
  let end = 0;
  for (let sentence = 0; sentence < rowCount(links); sentence++) {
    for (let link = links.offsets[sentence]; link < links.offsets[sentence + 1]; link++) {
      const sourceNode = source.offsets[sentence] + NODE_FIELDS * linkSource(links.values[link]);
      const targetNode = target.offsets[sentence] + NODE_FIELDS * linkTarget(links.values[link]);
      values[end + SOURCE_SPAN] = source.values[sourceNode + NODE_START];
      values[end + SOURCE_SPAN + 1] = source.values[sourceNode + NODE_END];
      values[end + TARGET_SPAN] = target.values[targetNode + NODE_START];
      values[end + TARGET_SPAN + 1] = target.values[targetNode + NODE_END];
      values[end + SPAN_CONFIDENCE] = 0;
      const at = firstEqualSpans(values, offsets[sentence], end);
      const strength = Math.round(FULL_CONFIDENCE * confidence[link]);
      values[at + SPAN_CONFIDENCE] = Math.max(values[at + SPAN_CONFIDENCE], strength);
      if (at === end) end += SPAN_FIELDS;
    }
    offsets[sentence + 1] = end;
  }
  return { offsets, values: values.subarray(0, end) };
}

/** Links come by source node, and a unary chain's nodes are consecutive, so only the latest spans can be equal. */
function firstEqualSpans(values: Uint16Array, rowStart: number, last: number): number {
  const sameSpan = (at: number, span: number): boolean =>
    values[at + span] === values[last + span] && values[at + span + 1] === values[last + span + 1];
  for (let at = last - SPAN_FIELDS; at >= rowStart && sameSpan(at, SOURCE_SPAN); at -= SPAN_FIELDS) {
    if (sameSpan(at, TARGET_SPAN)) return at;
  }
  return last;
}
