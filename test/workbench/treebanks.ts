import fc from 'fast-check';
import { row, rowsOf } from '../../src/core/rows.js';
import { encodeText, mapSides, pairTokens } from '../../src/corpus/corpus.js';
import { linkSource, linkTarget, packLink } from '../../src/corpus/links.js';
import { consecutiveOrigins } from '../../src/corpus/origins.js';
import { withRuntime } from '../../src/runtime/runtime.js';
import { writeFolder } from '../../src/store/folder-writer.js';
import { TREEBANK_FORMAT } from '../../src/store/formats.js';
import { phraseNode, preOrder, type Tree, TreesBuilder, unpackNodes, wordNode } from '../../src/syntax/trees.js';
import type { ParallelTreebank } from '../../src/treebank/treebank.js';

/** Trees are `[NP DET/die NOUN/Suppe]`. Links are `1-1:0.9` between node numbers, and word links `0-0`. */
export interface PairSketch {
  source: string;
  target: string;
  links?: string;
  wordLinks?: string;
}

function parse(text: string) {
  const tokens: string[] = [];
  const open: { label: string; children: Tree[] }[] = [{ label: '', children: [] }];
  for (const item of text.match(/\]|[^\s\]]+/g) ?? []) {
    if (item[0] === '[') open.push({ label: item.slice(1), children: [] });
    else {
      const closed = item === ']' && open.pop();
      const [tag, ...word] = item.split('/');
      const node = closed ? phraseNode(closed.label, closed.children) : wordNode(tag, tokens.push(word.join('/')) - 1);
      open[open.length - 1].children.push(node);
    }
  }
  return { tokens, tree: open[0].children[0] };
}

const linksOf = (text = '') =>
  (text.match(/\S+/g) ?? [])
    .map((link) => link.split(/[-:]/).map(Number))
    .map(([source, target, confidence = 0.9]) => ({ link: packLink(source, target), confidence }))
    .sort((a, b) => a.link - b.link);

export function treebankOf(pairs: PairSketch[], languages = { source: 'de', target: 'en' }): ParallelTreebank {
  const parsed = mapSides(languages, (_, side) => pairs.map((pair) => parse(pair[side])));
  const packed = (key: 'links' | 'wordLinks') =>
    rowsOf(
      Uint32Array,
      pairs.map((pair) => linksOf(pair[key]).map(({ link }) => link)),
    );
  return {
    languages,
    corpus: mapSides(parsed, (sentences) => encodeText(sentences.map(({ tokens }) => tokens))),
    origins: consecutiveOrigins('kitchen.tsv', pairs.length),
    trees: mapSides(parsed, (sentences) => {
      const builder = new TreesBuilder();
      for (const { tree } of sentences) builder.add(tree);
      return builder.build();
    }),
    wordLinks: packed('wordLinks'),
    treeLinks: {
      links: packed('links'),
      confidence: Float32Array.from(pairs.flatMap((pair) => linksOf(pair.links).map(({ confidence }) => confidence))),
    },
  };
}

export async function saveTreebank(path: string, treebank: ParallelTreebank) {
  const build = async (job) => {
    job.store(TREEBANK_FORMAT, treebank);
    return { languages: treebank.languages, facts: {} };
  };
  await withRuntime({ threads: 1 }, (runtime) => writeFolder(path, 'treebank', runtime, build));
  return path;
}

/** A pair's links as `NP die Suppe = NP the soup`. */
export function linkTexts(treebank: ParallelTreebank, pair: number) {
  const tokens = pairTokens(treebank.corpus, pair);
  const text = (side: 'source' | 'target', number: number) => {
    const { label, start, end } = unpackNodes(treebank.trees[side], pair)[number];
    return [label, ...tokens[side].slice(start, end)].join(' ');
  };
  return [...row(treebank.treeLinks.links, pair)].map(
    (link) => `${text('source', linkSource(link))} = ${text('target', linkTarget(link))}`,
  );
}

export const SOUP: PairSketch = {
  source: '[S [NP DET/Die NOUN/Suppe] [VP AUX/ist ADJ/heiß]]',
  target: '[S [NP DET/The NOUN/soup] [VP AUX/is ADJ/hot]]',
  links: '0-0:1 1-1:0.8 3-3:0.6',
  wordLinks: '0-0 1-1 2-2 3-3',
};

export const DOG: PairSketch = {
  source: '[VP VERB/Gib [NP DET/dem NOUN/Hund] [NP NOUN/Suppe]]',
  target: '[VP VERB/Give [NP NOUN/soup] [PP ADP/to [NP DET/the NOUN/dog]]]',
  links: '1-1:0.7 2-4:0.3 5-2:0.5',
  wordLinks: '0-0 1-2 1-3 2-4 3-1',
};

const word = fc.constantFrom('a', 'A', 'ab', 'b', '*').map((text) => `${text.length > 1 ? 'N' : 'V'}/${text}`);
const { node: bracketed } = fc.letrec<{ node: string }>((tie) => ({
  node: fc.oneof(
    { maxDepth: 3 },
    word,
    fc
      .tuple(fc.constantFrom('NP', 'PP', 'VP'), fc.array(tie('node'), { minLength: 1, maxLength: 3 }))
      .map(([label, children]) => `[${label} ${children.join(' ')}]`),
  ),
}));

/** Few words and labels, so that queries match. Its links need not be well-formed. */
export const anyPair: fc.Arbitrary<PairSketch> = fc.tuple(bracketed, bracketed).chain(([source, target]) => {
  const anyNode = (text: string) => fc.nat(preOrder(parse(text).tree).length - 1);
  const link = fc.tuple(anyNode(source), anyNode(target), fc.nat(8));
  return fc.uniqueArray(link, { maxLength: 5, selector: ([s, t]) => `${s}-${t}` }).map((links) => ({
    source,
    target,
    links: links.map(([s, t, eighths]) => `${s}-${t}:${eighths / 8}`).join(' '),
  }));
});
