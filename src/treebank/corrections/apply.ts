import { sharedArray } from '../../core/arrays.js';
import { rowCount, rowLength } from '../../core/rows.js';
import { type Sides, swapSides } from '../../corpus/corpus.js';
import { packLink } from '../../corpus/links.js';
import { baseLanguage } from '../../text/languages.js';
import type { ParallelTreebank, TreeLinks } from '../treebank.js';
import { type Correction, type Edit, type LinkChange, standingEdits } from './correction.js';
import { findPairs } from './find-pairs.js';
import { PairEditor } from './pair-editor.js';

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

function replaceLinks(before: TreeLinks, edited: ReadonlyMap<number, PairEditor>): TreeLinks {
  const rows = [...edited].map(([pair, { links }]) => ({ pair, links })).sort((a, b) => a.pair - b.pair);
  const growth = rows.reduce((sum, { pair, links }) => sum + links.length - rowLength(before.links, pair), 0);
  const offsets = sharedArray(Uint32Array, before.links.offsets.length);
  const values = sharedArray(Uint32Array, before.links.values.length + growth);
  const confidence = sharedArray(Float32Array, values.length);
  let done = 0;
  const copyUpTo = (end: number): void => {
    const [from, to] = [before.links.offsets[done], before.links.offsets[end]];
    values.set(before.links.values.subarray(from, to), offsets[done]);
    confidence.set(before.confidence.subarray(from, to), offsets[done]);
    for (; done < end; done++) offsets[done + 1] = offsets[done] + rowLength(before.links, done);
  };
  for (const { pair, links } of rows) {
    copyUpTo(pair);
    for (const [index, link] of links.entries()) {
      values[offsets[pair] + index] = packLink(link.source, link.target);
      confidence[offsets[pair] + index] = link.confidence;
    }
    offsets[++done] = offsets[pair] + links.length;
  }
  copyUpTo(rowCount(before.links));
  return { links: { offsets, values }, confidence };
}

/** Plays a log of corrections over a treebank, which stays as it is. */
export function applyCorrections(treebank: ParallelTreebank, log: readonly Correction[]): CorrectedTreebank {
  const edits = standingEdits(log).map((edit) => facing(edit, treebank.languages));
  const edited = new Map<number, PairEditor>();
  if (edits.length === 0) return { treebank, edited, outcomes: [] };
  const found = findPairs(
    treebank.corpus,
    edits.map((edit) => edit.tokens),
  );
  const outcomes = edits.map((edit, index) => {
    const pairs = found[index];
    const unfit = pairs.flatMap((pair) => {
      const editor = edited.get(pair) ?? new PairEditor(treebank, pair);
      edited.set(pair, editor);
      return editor.play(edit);
    });
    return { edit, pairs, unfit: pairs.length === 0 ? edit.changes : [...new Set(unfit)] };
  });
  return { treebank: { ...treebank, treeLinks: replaceLinks(treebank.treeLinks, edited) }, edited, outcomes };
}

export function fits({ pairs, unfit }: EditOutcome): boolean {
  return pairs.length > 0 && unfit.length === 0;
}
