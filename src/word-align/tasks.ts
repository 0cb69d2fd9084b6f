import type { Task } from '../core/executor.js';
import { type Rows, RowsBuilder, row, rowCount } from '../core/rows.js';
import { type Links, packLink } from '../corpus/links.js';
import { posteriorLinks, type WordAlignment } from './alignment.js';
import type { AlignmentCounts } from './counts.js';
import type { AlignmentModel } from './model.js';
import type { Shard } from './shard.js';
import { type RoundKind, ShardAligner } from './shard-aligner.js';
import { type Heuristic, symmetrize } from './symmetrize.js';

/** How the two directions become one set of links: by a heuristic, or from their posteriors. */
export type LinkChoice = Heuristic | 'posterior';

export const countTask: Task<RoundKind & { readonly model: AlignmentModel }, Shard, AlignmentCounts> = {
  label: 'Learning word links',
  prepare({ model, ...kind }) {
    const aligner = new ShardAligner(model);
    return (shard) => aligner.count(shard, kind);
  },
};

/** The links that one side's tokens picked. */
function chosenLinks({ offsets }: Rows<Int32Array>, choices: Int32Array, bySource: boolean): Links {
  const builder = new RowsBuilder(Uint32Array);
  for (let pair = 0; pair + 1 < offsets.length; pair++) {
    for (let token = offsets[pair], own = 0; token < offsets[pair + 1]; token++, own++) {
      if (choices[token] >= 0) builder.push(bySource ? packLink(own, choices[token]) : packLink(choices[token], own));
    }
    builder.endRow();
  }
  const links = builder.build();
  if (!bySource) for (let pair = 0; pair < rowCount(links); pair++) row(links, pair).sort();
  return links;
}

interface Linking {
  readonly model: AlignmentModel;
  readonly heuristic: LinkChoice;
}

export const linkTask: Task<Linking, Shard, WordAlignment> = {
  label: 'Linking words',
  prepare({ model, heuristic }) {
    const aligner = new ShardAligner(model);
    return (shard) => {
      const { posteriors, choices, scores } = aligner.link(shard);
      const directional = {
        bySource: chosenLinks(shard.source, choices.source, true),
        byTarget: chosenLinks(shard.target, choices.target, false),
      };
      const links = heuristic === 'posterior' ? posteriorLinks(posteriors) : symmetrize(directional, heuristic);
      return { ...directional, links, posteriors, scores };
    };
  },
};
