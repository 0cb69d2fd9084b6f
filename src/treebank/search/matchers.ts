/** Tests what a user typed against a whole list of case-folded texts. Each text gets a number, which is 0 unless it fits. */

import { valueIn } from '../../core/maps.js';
import { matchGlobs, type TextList, textList } from './globs.js';
import { accentsOf, foldCase, WILDCARD, withoutAccents } from './patterns.js';

/** Words, ready for patterns that lack their accents. */
export class WordList {
  readonly folded: TextList;
  private readonly plain: TextList;
  /** For each accent, the words that have it. */
  private readonly having = new Map<string, number[]>();

  constructor(words: readonly string[]) {
    this.folded = textList(words.map(foldCase));
    this.plain = textList(this.folded.texts.map(withoutAccents));
    for (const [id, word] of this.folded.texts.entries()) {
      if (word === this.plain.texts[id]) continue;
      for (const accent of accentsOf(word)) valueIn(this.having, accent, () => []).push(id);
    }
  }

  /**
   * Bit `i` of a word's mask says that it fits pattern `i`, of at most 32. Accents may be left out: `comision` finds
   * `comisión`, while `sí` does not find `si`.
   */
  match(patterns: readonly string[]): Int32Array {
    const typed = patterns.map(foldCase);
    const masks = matchGlobs(typed.map(withoutAccents), this.plain);
    const accents = typed.map(accentsOf);
    for (const accent of new Set(accents.flat())) {
      const asking = accents.reduce((bits, own, place) => (own.includes(accent) ? bits | (1 << place) : bits), 0);
      const before = masks.slice();
      for (let id = 0; id < masks.length; id++) masks[id] &= ~asking;
      for (const id of this.having.get(accent) ?? []) masks[id] = before[id];
    }
    return masks;
  }
}

/** Finds text anywhere in a phrase. A pattern with a wildcard stands for whole words, as in a search of trees. */
export function matchPhrases(pattern: string, phrases: readonly string[]): Int32Array {
  const padded = new WordList(phrases.map((phrase) => ` ${phrase} `));
  return padded.match([WILDCARD.test(pattern) ? `* ${pattern} *` : `*${pattern}*`]);
}

/** Fits any of the patterns between bars, as in `NP|PP` or `V*`, or else the very text that was typed. */
export function matchChoices(pattern: string, list: TextList): Int32Array {
  const typed = foldCase(pattern);
  const fits = matchGlobs([...new Set(typed.split('|').map((choice) => choice.trim()))], list);
  for (let at = list.texts.indexOf(typed); at >= 0; at = list.texts.indexOf(typed, at + 1)) fits[at] = 1;
  return fits;
}

/** As `matchChoices`, but a relation also stands for its subtypes: `nsubj` finds `nsubj:pass`. */
export function matchRelations(pattern: string, list: TextList): Int32Array {
  const byType = matchChoices(pattern, textList(list.texts.map((relation) => relation.split(':')[0])));
  return matchChoices(pattern, list).map((fits, at) => fits | byType[at]);
}

/** The patterns of each name, or of a term that has no name. */
function featureGroups(pattern: string): string[][] {
  const groups = new Map<string, string[]>();
  for (const term of foldCase(pattern).match(/[^|\s]+/g) ?? []) {
    const [, name = '', values] = /^([^=]*=)?(.*)$/.exec(term) as RegExpExecArray;
    const choices = values.split(',').map((value) => name + value);
    groups.set(name || term, [...(groups.get(name || term) ?? []), ...choices]);
  }
  return [...groups.values()];
}

function spellingsOf(feature: string): string[] {
  const [name, value = ''] = feature.split('=');
  return [name, ...[value, ...value.split(/[,.]/)].flatMap((part) => [part, `${name}=${part}`])];
}

/**
 * Tests lists such as `Case=Dat|Number=Plur` against a pattern of the same form. Every name in the pattern must have
 * one of the values that it is given there. A term with no `=` is any name or value, or a part of `Dat.Pl.Fem`.
 */
export function matchFeatures(pattern: string, { texts }: TextList): Int32Array {
  // Thousands of lists are made of a few dozen features, so each feature is tested once.
  const lists = texts.map((text) => text.split('|'));
  const groupsMet = new Map<string, bigint>();
  for (const features of lists) for (const feature of features) groupsMet.set(feature, 0n);
  const spellings = [...groupsMet.keys()].flatMap((feature) => spellingsOf(feature).map((text) => ({ feature, text })));
  const spellingList = textList(spellings.map(({ text }) => text));
  let everyGroup = 0n;
  for (const [group, choices] of featureGroups(pattern).entries()) {
    const bit = 1n << BigInt(group);
    everyGroup |= bit;
    matchGlobs(choices, spellingList).forEach((fits, at) => {
      const { feature } = spellings[at];
      if (fits) groupsMet.set(feature, (groupsMet.get(feature) as bigint) | bit);
    });
  }
  const metBy = (features: string[]): bigint => features.reduce((met, own) => met | (groupsMet.get(own) as bigint), 0n);
  return Int32Array.from(lists, (features) => Number(metBy(features) === everyGroup));
}
