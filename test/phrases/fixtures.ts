import fc from 'fast-check';
import { inlineExecutor } from '../../src/core/executor.js';
import { rowsOf } from '../../src/core/rows.js';
import { mapSides } from '../../src/corpus/corpus.js';
import { packLink } from '../../src/corpus/links.js';
import { buildPhraseTable } from '../../src/phrases/build-table.js';
import type { PhraseOptions } from '../../src/phrases/options.js';
import { PhraseTable, type PhraseTableData } from '../../src/phrases/phrase-table.js';
import { phraseNode, preOrder, TreesBuilder, wordNode } from '../../src/syntax/trees.js';
import { Vocabulary } from '../../src/text/vocabulary.js';
import { textOf } from '../support/text.js';

export type Link = [source: number, target: number];

export interface Sample {
  source: string[];
  target: string[];
  alignments: Link[][];
  /** Linked spans, as [start, end, from, to, confidence]. Those of one side must not cross. */
  spans?: number[][];
}

export const sample = (source: string, target: string, ...alignments: string[]): Sample => ({
  source: source.split(' '),
  target: target.split(' '),
  alignments: alignments.map((text) => (text.match(/\S+/g) ?? []).map((link) => link.split('-').map(Number) as Link)),
});

const linksOf = (rows: Link[][]) =>
  rowsOf(
    Uint32Array,
    rows.map((links) => links.map((link) => packLink(...link)).sort((a, b) => a - b)),
  );

/** A tree with a node over the whole, each of the spans, and each word. */
function treeOver(start: number, end: number, spans: number[][]) {
  if (end - start === 1) return wordNode('X', start);
  const children = [];
  for (let at = start; at < end; at = children.at(-1).end) {
    const ends = spans.filter(([from, to]) => from === at && to <= end && to - from < end - start).map(([, to]) => to);
    children.push(treeOver(at, Math.max(at + 1, ...ends), spans));
  }
  return phraseNode('X', children);
}

function treebankOf(samples: Sample[]) {
  const builders = { source: new TreesBuilder(), target: new TreesBuilder() };
  const rows = samples.map(({ spans = [], ...tokens }) => {
    const nodes = mapSides(builders, (builder, side) => {
      const own = spans.map((span) => (side === 'source' ? span : span.slice(2)));
      const tree = treeOver(0, tokens[side].length, own);
      builder.add(tree);
      return own.map(([start, end]) => preOrder(tree).findIndex((node) => node.start === start && node.end === end));
    });
    return spans.map((span, at) => [packLink(nodes.source[at], nodes.target[at]), span[4]]).sort((a, b) => a[0] - b[0]);
  });
  const links = rowsOf(
    Uint32Array,
    rows.map((row) => row.map(([link]) => link)),
  );
  const confidence = Float32Array.from(rows.flat(), ([, value]) => value);
  return { trees: mapSides(builders, (builder) => builder.build()), treeLinks: { links, confidence } };
}

export function inputsOf(samples: Sample[]) {
  return {
    corpus: mapSides({ source: 0, target: 0 }, (_, side) => textOf(...samples.map((each) => each[side].join(' ')))),
    wordLinks: samples[0].alignments.map((_, at) => linksOf(samples.map((each) => each.alignments[at]))),
    treebank: samples.some((each) => each.spans) ? treebankOf(samples) : undefined,
  };
}

/** By "source = target". */
export function entriesOf(table: PhraseTableData) {
  const words = mapSides(table.vocabularies, (data) => new Vocabulary(data));
  const entries = [...new PhraseTable(table).pairs()].map(({ source, target, ...rest }) => {
    const named = Object.fromEntries(table.scoreNames.map((name, at) => [name, rest.scores[at]]));
    return [
      `${words.source.wordsOf(source).join(' ')} = ${words.target.wordsOf(target).join(' ')}`,
      { ...rest, named },
    ] as const;
  });
  const byText = new Map(entries);
  if (byText.size < entries.length) throw new Error('a pair is in the table twice');
  return byText;
}

export const entriesFrom = async (samples: Sample[], options: PhraseOptions = {}) =>
  entriesOf(await buildPhraseTable(inputsOf(samples), options, inlineExecutor));

/** Small vocabularies, so that pairs repeat with different links. */
export function randomSamples(alignments = 1, word = fc.constantFrom('a', 'b', 'c')) {
  const tokens = fc.array(word, { minLength: 1, maxLength: 6 });
  const links = fc.array(fc.tuple(fc.nat(59), fc.nat(59)), { maxLength: 6 });
  const pair = fc
    .tuple(tokens, tokens, fc.array(links, { minLength: alignments, maxLength: alignments }))
    .map(([source, target, all]): Sample => {
      const fit = ([i, j]: Link): Link => [i % source.length, j % target.length];
      return {
        source,
        target,
        alignments: all.map((some) => [...new Map(some.map(fit).map((link) => [link.join(), link])).values()]),
      };
    });
  return fc.array(pair, { minLength: 1, maxLength: 25, size: 'max' });
}
