import { row, rowCount } from '../core/rows.js';
import type { EncodedText } from '../corpus/corpus.js';
import { ALL_CAPITALS, CAPITALISED, CASELESS, LOWER, shapeOf } from '../text/casing.js';
import { isCode } from '../text/codes.js';
import { awaitsSentence, type SentenceRole, sentenceRole, sentenceStarts } from '../text/sentences.js';
import { Vocabulary } from '../text/vocabulary.js';

/** Facts about each word of a cased text. */
export class CasedText {
  readonly words: string[];
  readonly shapes: number[];
  private readonly roles: SentenceRole[];

  constructor(readonly text: EncodedText) {
    this.words = new Vocabulary(text.vocabulary).words();
    this.shapes = this.words.map((word) => (isCode(word) ? CASELESS : shapeOf(word)));
    this.roles = this.words.map(sentenceRole);
  }

  sentence(index: number): { ids: number[]; shapes: number[]; starts: boolean[] } {
    const ids = [...row(this.text.sentences, index)];
    return { ids, shapes: ids.map((id) => this.shapes[id]), starts: sentenceStarts(ids.map((id) => this.roles[id])) };
  }

  /**
   * Visits the tokens whose shape is their own choice. A capital that starts a sentence is not, and nor are capitals
   * throughout a word that stands alone or beside another such word, as in a heading.
   */
  forEachEvidence(visit: (id: number, at: number, sentence: number) => void): void {
    const { offsets, values } = this.text.sentences;
    const { shapes, roles } = this;
    for (let index = 0; index < offsets.length - 1; index++) {
      const [start, end] = [offsets[index], offsets[index + 1]];
      const shapeAt = (at: number): number => (at >= start && at < end ? shapes[values[at]] : CASELESS);
      const isHeading = (at: number): boolean =>
        shapeAt(at - 1) === ALL_CAPITALS ||
        shapeAt(at + 1) === ALL_CAPITALS ||
        !values.subarray(start, end).some((id) => shapes[id] === LOWER);
      let waiting = true;
      for (let at = start; at < end; at++) {
        const id = values[at];
        const isForced = shapes[id] === ALL_CAPITALS ? isHeading(at) : waiting && shapes[id] === CAPITALISED;
        if (shapes[id] !== CASELESS && !isForced) visit(id, at - start, index);
        waiting = awaitsSentence(waiting, roles[id]);
      }
    }
  }

  /**
   * Whether sentences start with a capital, leaving out those whose `source` starts in lower case. In a script without
   * case, the few that start with a foreign name do not make a habit.
   */
  hasCapitalStarts(source?: CasedText): boolean {
    let lead = 0;
    for (let index = 0; index < rowCount(this.text.sentences); index++) {
      if (source && source.shapes[row(source.text.sentences, index)[0]] === LOWER) continue;
      const [first] = row(this.text.sentences, index);
      if (this.shapes[first] > LOWER) lead++;
      else if (this.shapes[first] === LOWER || /^\p{Lo}/u.test(this.words[first] ?? '')) lead--;
    }
    return lead > 0;
  }
}
