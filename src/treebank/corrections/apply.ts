import type { NumberArray } from '../../core/arrays.js';
import { valueIn } from '../../core/maps.js';
import { type Rows, replaceRows } from '../../core/rows.js';
import { mapSides, type Sides, swapSides } from '../../corpus/corpus.js';
import { plainTokens } from '../../message/training-text.js';
import { baseLanguage } from '../../text/languages.js';
import { type ParallelTreebank, type TreeLinks, withCorrectedLinks } from '../treebank.js';
import { type Correction, type Edit, type LinkChange, standingEdits } from './correction.js';
import { findPairs } from './find-pairs.js';
import { type EditableLink, PairEditor, packed } from './pair-editor.js';

export interface EditOutcome {
  /** Facing the way that the treebank does. */
  readonly edit: Edit;
  /** Every pair with the edit's text; none if that text has left the corpus. */
  readonly pairs: readonly number[];
  /** The changes that could not be made, because the text or a node is gone. */
  readonly unfit: readonly LinkChange[];
}

export interface CorrectedTreebank {
  readonly treebank: ParallelTreebank;
  /** The pairs that an edit names. */
  readonly edited: ReadonlyMap<number, PairEditor>;
  /** One for each edit that was not taken back, oldest first. */
  readonly outcomes: readonly EditOutcome[];
}

/** An edit made on a German-English treebank also serves the English-German one. */
export function facing(edit: Edit, languages: Sides<string>): Edit {
  const [source, target] = [edit.languages.source, edit.languages.target].map(baseLanguage);
  if (source === target || source !== baseLanguage(languages.target)) return edit;
  const changes = edit.changes.map((change) => ({ ...change, ...swapSides(change) }));
  return { ...edit, languages: swapSides(edit.languages), tokens: swapSides(edit.tokens), changes };
}

function replaceLinks({ links, confidence }: TreeLinks, edited: ReadonlyMap<number, PairEditor>): TreeLinks {
  const replaced = <T extends NumberArray>(values: T, valueFor: (link: EditableLink) => number): Rows<T> => {
    const rows = new Map([...edited].map(([pair, editor]) => [pair, editor.links.map(valueFor)]));
    return replaceRows({ offsets: links.offsets, values }, rows);
  };
  return { links: replaced(links.values, packed), confidence: replaced(confidence, (link) => link.confidence).values };
}

function withEdits(treebank: ParallelTreebank, edited: ReadonlyMap<number, PairEditor>): ParallelTreebank {
  const correctedLinks = [...edited].flatMap(([pair, { wordLinks, hasWordEdits }]) =>
    hasWordEdits ? [{ pair, links: wordLinks }] : [],
  );
  return {
    ...treebank,
    treeLinks: replaceLinks(treebank.treeLinks, edited),
    wordLinks: withCorrectedLinks(treebank.wordLinks, correctedLinks),
    ...(correctedLinks.length > 0 && { correctedLinks }),
  };
}

/** Plays a log of corrections over a treebank, which stays as it is. */
export function applyCorrections(treebank: ParallelTreebank, log: readonly Correction[]): CorrectedTreebank {
  const edits = standingEdits(log).map((edit) => facing(edit, treebank.languages));
  const edited = new Map<number, PairEditor>();
  if (edits.length === 0) return { treebank, edited, outcomes: [] };
  // An edit may have been made while the pair's words still had their access keys and soft hyphens.
  const plainEdits = edits.map((edit) => ({ ...edit, tokens: mapSides(edit.tokens, plainTokens) }));
  const found = findPairs(
    treebank.corpus,
    [...edits, ...plainEdits].map((edit) => edit.tokens),
  );
  const outcomes = edits.map((written, index) => {
    const [edit, pairs] =
      found[index].length > 0 ? [written, found[index]] : [plainEdits[index], found[edits.length + index]];
    const unfit = pairs.flatMap((pair) => valueIn(edited, pair, () => new PairEditor(treebank, pair)).play(edit));
    return { edit, pairs, unfit: pairs.length === 0 ? edit.changes : [...new Set(unfit)] };
  });
  return { treebank: withEdits(treebank, edited), edited, outcomes };
}

export function fits({ pairs, unfit }: EditOutcome): boolean {
  return pairs.length > 0 && unfit.length === 0;
}
