/** A linked tree pair as text for a terminal. Linked nodes carry the same number. */
import { mapSides, type Side } from '../../corpus/corpus.js';
import type { Tree } from '../../syntax/trees.js';
import type { LinkedPair } from '../../tree-align/linked-pairs.js';

/** How a pair of trees is drawn for a terminal. */
export interface DrawingOptions {
  /** The trees stand side by side if they fit in this many columns, and else one above the other. Default: 100. */
  readonly width?: number;
  /** Colours the link numbers with ANSI codes. */
  readonly color?: boolean;
}

const GUTTER = 4;
const COLORS = [36, 33, 35, 32, 34, 31];
// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with an escape
const NO_WIDTH = /\x1b\[\d+m|\p{Mn}|\p{Cf}/gu;
const DOUBLE_WIDTH = /[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303f\uff01-\uff60]/gu;

const columnsOf = (line: string): number => [...line.replace(NO_WIDTH, '').replace(DOUBLE_WIDTH, '..')].length;

function drawTree({ tokens, nodes, links }: LinkedPair, side: Side, color: boolean): string[] {
  const marks = new Map<Tree, string>();
  for (const [index, link] of links.entries()) {
    const node = nodes[side][link[side]];
    const mark = color ? `\x1b[${COLORS[index % COLORS.length]}m[${index + 1}]\x1b[39m` : `[${index + 1}]`;
    marks.set(node, `${marks.get(node) ?? ' '}${mark}`);
  }
  const lines: string[] = [];
  const draw = (node: Tree, lead: string, indent: string): void => {
    const { label, start, children } = node;
    const line = `${lead}${label}${marks.get(node) ?? ''}`;
    if (children.length === 0) lines.push(`${line} ${tokens[side][start]}`);
    else if (children.length === 1) draw(children[0], `${line} ─ `, indent);
    else {
      lines.push(line);
      for (const child of children) {
        const last = child === children.at(-1);
        draw(child, `${indent}${last ? '└─' : '├─'} `, `${indent}${last ? '  ' : '│ '} `);
      }
    }
  };
  if (nodes[side].length > 0) draw(nodes[side][0], '', '');
  return lines;
}

/** The two sentences, then their trees. Every line ends in a line feed. */
export function drawLinkedPair(pair: LinkedPair, { width = 100, color = false }: DrawingOptions = {}): string {
  const { source, target } = mapSides(pair.nodes, (_, side) => drawTree(pair, side, color));
  const widest = (lines: readonly string[]): number => lines.reduce((most, line) => Math.max(most, columnsOf(line)), 0);
  const split = widest(source) + GUTTER;
  const trees =
    split + widest(target) > width
      ? [...source, '', ...target]
      : Array.from({ length: Math.max(source.length, target.length) }, (_, row) => {
          const left = source[row] ?? '';
          return row < target.length ? left + ' '.repeat(split - columnsOf(left)) + target[row] : left;
        });
  return [pair.tokens.source.join(' '), pair.tokens.target.join(' '), '', ...trees, ''].join('\n');
}
