import { mapSides } from '../../corpus/corpus.js';
import type { PairReply } from '../../server/api.js';
import type { Layer } from './selection.js';

/** A pair as its word nodes and word links, so that these are drawn, picked and edited as trees are. */
export function wordLayer(pair: PairReply): Layer {
  return {
    ...pair,
    kind: 'word',
    nodes: mapSides(pair.nodes, (nodes) => nodes.filter(({ children }) => children.length === 0)),
    links: pair.wordLinks,
  };
}
