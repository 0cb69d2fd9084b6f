/** What the context network needs of each of the decoder's options, in one array. */
import { withCapacity } from '../../core/arrays.js';
import { innerLinkSource, innerLinkTarget, type PhraseTableData } from '../../phrases/phrase-table.js';
import { NO_ENTRY, type Phrase } from '../feature.js';
import { affiliations, fertilityOf } from './network.js';

/** An option's record starts with its two lengths. Its target words follow, then each source word's fertility. */
export const [SOURCE_LENGTH, TARGET_LENGTH, HEADER_SIZE] = [0, 1, 2];
/** The address of a target word's vectors; and twice its position in the source phrase, plus 1 if it has no link. */
export const [VECTORS, PLACE, WORD_SIZE] = [0, 1, 2];

export class OptionRecords {
  /** Where each option's record starts. */
  starts: Int32Array = new Int32Array(0);
  values: Int32Array = new Int32Array(0);
  private count = 0;
  private end = 0;

  constructor(
    private readonly table: PhraseTableData,
    private readonly vectorsOf: (word: number) => number,
  ) {}

  /** The target words of a phrase that has no links all count as linked to its first source word. */
  add({ source, target, entry, extra }: Phrase): void {
    const start = this.end;
    const fertilities = start + HEADER_SIZE + WORD_SIZE * target.length;
    this.end = fertilities + source.length;
    this.values = withCapacity(this.values, this.end);
    this.starts = withCapacity(this.starts, this.count + 1);
    this.starts[this.count++] = start;
    const { values } = this;
    values[start + SOURCE_LENGTH] = source.length;
    values[start + TARGET_LENGTH] = target.length;

    const hasLinks = entry !== NO_ENTRY || extra?.links !== undefined;
    const linked = target.map((): number => (hasLinks ? -1 : 0));
    const link = (from: number, to: number): void => {
      if (linked[to] < 0 || from < linked[to]) linked[to] = from;
      values[fertilities + from] = 1;
    };
    if (entry !== NO_ENTRY) {
      const { offsets, values: links } = this.table.links;
      for (let at = offsets[entry]; at < offsets[entry + 1]; at++) {
        link(innerLinkSource(links[at]), innerLinkTarget(links[at]));
      }
    } else for (const inner of extra?.links ?? []) link(inner.source, inner.target);

    const positions = affiliations(linked);
    for (let word = 0, at = start + HEADER_SIZE; word < target.length; word++, at += WORD_SIZE) {
      values[at + VECTORS] = this.vectorsOf(target[word]);
      values[at + PLACE] = 2 * positions[word] + Number(linked[word] < 0);
    }
    for (let word = 0; word < source.length; word++) {
      values[fertilities + word] = fertilityOf(positions, word, hasLinks ? values[fertilities + word] : 1);
    }
  }
}
