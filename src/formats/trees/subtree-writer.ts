/** Writes the files of Zhechev's Sub-Tree Aligner. They cannot hold a pair with an empty side, so it is left out. */
import { type EncodedText, mapSides, pairCount } from '../../corpus/corpus.js';
import { linkSource, linkTarget } from '../../corpus/links.js';
import type { Trees } from '../../syntax/trees.js';
import { Vocabulary } from '../../text/vocabulary.js';
import { NodeList } from '../../tree-align/node-list.js';
import type { LinkedTreebank } from '../../treebank/treebank.js';
import { escapePenn } from './penn.js';
import { CHAIN_JOINER, escapeLabel } from './subtree-labels.js';

/**
 * `input` has bare trees. `linked` adds ids and links. `merged` also makes one node of each unary chain, as the
 * aligner's own output does, which keeps the links' spans but not their places within a chain.
 */
export type SubTreeLayout = 'input' | 'linked' | 'merged';

class SideWriter {
  readonly tree = new NodeList();
  private readonly labels: readonly string[];
  /** Each word as it ends a word node. */
  private readonly leaves: readonly string[];

  constructor(
    private readonly text: EncodedText,
    private readonly trees: Trees,
    private readonly layout: SubTreeLayout,
  ) {
    this.labels = trees.labels.map(escapeLabel);
    this.leaves = new Vocabulary(text.vocabulary).words().map((word) => ` ${escapePenn(word)})`);
  }

  format(pair: number): string {
    const { tree, labels, leaves, layout } = this;
    const { offsets, values } = this.text.sentences;
    tree.load(this.trees.nodes, pair);
    const ends: number[] = [];
    let text = '';
    let opening = '(';
    for (let node = 0; node < tree.count; node++) {
      text += opening + labels[tree.label[node]];
      opening = layout === 'merged' && tree.isUnary(node) ? CHAIN_JOINER : '(';
      if (opening === CHAIN_JOINER) continue;
      if (layout !== 'input') text += `-${node + 1}`;
      if (!tree.isWord(node)) {
        text += ' ';
        ends.push(tree.end[node]);
        continue;
      }
      text += leaves[values[offsets[pair] + tree.start[node]]];
      for (; ends.length > 0 && ends[ends.length - 1] === tree.end[node]; ends.pop()) text += ')';
    }
    return text;
  }

  /** In the tree that was formatted last. */
  idOf(node: number): number {
    let shown = node;
    while (this.layout === 'merged' && this.tree.isUnary(shown)) shown++;
    return shown + 1;
  }
}

export function* subTreePieces({ corpus, trees, treeLinks }: LinkedTreebank, layout: SubTreeLayout): Generator<string> {
  const { source, target } = mapSides(corpus, (text, side) => new SideWriter(text, trees[side], layout));
  const { offsets, values } = treeLinks.links;
  for (let pair = 0; pair < pairCount(corpus); pair++) {
    const sourceLine = source.format(pair);
    const targetLine = target.format(pair);
    if (sourceLine === '' || targetLine === '') continue;
    let links = '';
    let [lastSource, lastTarget] = [0, 0];
    for (let at = offsets[pair]; at < offsets[pair + 1] && layout !== 'input'; at++) {
      const sourceId = source.idOf(linkSource(values[at]));
      const targetId = target.idOf(linkTarget(values[at]));
      if (sourceId !== lastSource || targetId !== lastTarget) links += `${sourceId} ${targetId} `;
      lastSource = sourceId;
      lastTarget = targetId;
    }
    yield `${sourceLine}\n${targetLine}\n${links}\n\n`;
  }
}
