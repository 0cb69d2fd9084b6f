import type { DiskArray } from '../core/disk-array.js';
import { type Rows, RowsBuilder, row, rowCount } from '../core/rows.js';

/** One row of packed links for each sentence pair, ascending: by source, then by target. */
export type Links<D extends DiskArray = never> = Rows<Uint32Array, D>;

/** Links between token positions. */
export type WordLinks<D extends DiskArray = never> = Links<D>;

/** Packs two 16-bit token positions, or two tree node numbers, into one unsigned integer. */
export function packLink(source: number, target: number): number {
  return ((source << 16) | target) >>> 0;
}

export function linkSource(link: number): number {
  return link >>> 16;
}

export function linkTarget(link: number): number {
  return link & 0xffff;
}

/** The same links for the opposite translation direction. */
export function invertLinks(links: Links): Links {
  const inverted = new RowsBuilder(Uint32Array);
  for (let pair = 0; pair < rowCount(links); pair++) {
    inverted.addRow(
      row(links, pair)
        .map((link) => packLink(linkTarget(link), linkSource(link)))
        .sort(),
    );
  }
  return inverted.build();
}
