import { type DiskArray, partOf } from '../core/disk-array.js';
import { RowsBuilder, rowCount, type Span, sliceRows } from '../core/rows.js';
import { type Links, packLink, type WordLinks } from '../corpus/links.js';
import type { DirectionalLinks } from './symmetrize.js';

/** Links less likely than this are not kept among the posteriors. */
export const LEAST_POSTERIOR = 0.02;

/** The likely word links of each pair, each with its probability. */
export interface LinkPosteriors<D extends DiskArray = never> {
  /** Every link whose probability is at least `LEAST_POSTERIOR`. */
  readonly links: Links<D>;
  /** Beside `links.values`: the mean of the link's posteriors in the two directions. */
  readonly probabilities: Float32Array | NoInfer<D>;
}

/** Everything has one row or value for each pair of the corpus. A pair that was not aligned has empty rows. */
export interface WordAlignment<D extends DiskArray = never> extends DirectionalLinks<D> {
  /** The symmetrised links. */
  readonly links: WordLinks<D>;
  readonly posteriors: LinkPosteriors<D>;
  /**
   * How much likelier a pair's words are given the other side than alone: the mean natural log of that ratio, over
   * both directions. Unrelated sides score about 0 or less. NaN for a pair that was not aligned.
   */
  readonly scores: Float32Array;
}

export function slicePosteriors({ links, probabilities }: LinkPosteriors<DiskArray>, span: Span): LinkPosteriors {
  return {
    links: sliceRows(links, span),
    probabilities: partOf(probabilities, links.offsets[span.start], links.offsets[span.end]),
  };
}

/** The links whose probability exceeds `threshold`. */
export function linksAbove({ links, probabilities }: LinkPosteriors, threshold: number): WordLinks {
  const kept = new RowsBuilder(Uint32Array);
  for (let pair = 0; pair < rowCount(links); pair++) {
    for (let at = links.offsets[pair]; at < links.offsets[pair + 1]; at++) {
      if (probabilities[at] > threshold) kept.push(links.values[at]);
    }
    kept.endRow();
  }
  return kept.build();
}

/** How much of an adjacent link's probability counts for a link. */
const ADJACENT_SHARE = 0.15;
const NEXT_SOURCE = packLink(1, 0);

/**
 * The links that are likelier than not. A word that needs two partners, as a compound does, has its probability split
 * between them in one direction, so a link also gains from the links of its words to each other's neighbours.
 */
export function posteriorLinks({ links, probabilities }: LinkPosteriors): WordLinks {
  const { offsets, values } = links;
  const supported = probabilities.slice();
  for (let pair = 0; pair < rowCount(links); pair++) {
    const end = offsets[pair + 1];
    for (let at = offsets[pair]; at < end; at++) {
      for (let other = at + 1; other < end && values[other] <= values[at] + NEXT_SOURCE; other++) {
        if (values[other] !== values[at] + 1 && values[other] !== values[at] + NEXT_SOURCE) continue;
        supported[at] += ADJACENT_SHARE * probabilities[other];
        supported[other] += ADJACENT_SHARE * probabilities[at];
      }
    }
  }
  return linksAbove({ links, probabilities: supported }, 0.5);
}
