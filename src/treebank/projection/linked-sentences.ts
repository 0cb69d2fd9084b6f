/** What projection starts from: each target sentence, with its source's tree and the links between them. */

import { row } from '../../core/rows.js';
import { decodeText, type ParallelCorpus } from '../../corpus/corpus.js';
import { linkSource, linkTarget, type WordLinks } from '../../corpus/links.js';
import { dependenciesOf } from '../../syntax/annotated-trees.js';
import type { DependencyWord } from '../../syntax/dependencies.js';
import type { Trees } from '../../syntax/trees.js';
import { Vocabulary } from '../../text/vocabulary.js';
import type { CorrectedLinks } from '../treebank.js';

export interface ProjectionInput {
  readonly corpus: ParallelCorpus;
  readonly sourceTrees: Trees;
  readonly links: WordLinks;
  /** Beside `links.values`. Default: 1. */
  readonly probabilities?: Float32Array;
  readonly correctedLinks?: CorrectedLinks;
}

export interface WeightedLink {
  readonly source: number;
  readonly target: number;
  readonly probability: number;
}

export interface LinkedSentence {
  /** Empty if the source has brackets only. */
  readonly source: readonly DependencyWord[];
  readonly target: readonly string[];
  readonly links: readonly WeightedLink[];
  /** A person has corrected the links, so none is doubted. */
  readonly checked?: boolean;
}

const LEAST_PROBABILITY = 0.3;

export function* linkedSentences(input: ProjectionInput): Generator<LinkedSentence> {
  const { corpus, sourceTrees, links, probabilities, correctedLinks = [] } = input;
  const corrected = new Set(correctedLinks.map(({ pair }) => pair));
  const sourceWords = new Vocabulary(corpus.source.vocabulary);
  let pair = 0;
  for (const target of decodeText(corpus.target)) {
    const source = dependenciesOf(sourceTrees, pair, sourceWords.wordsOf(row(corpus.source.sentences, pair)));
    const all = Array.from(source ? row(links, pair) : [], (link, at) => ({
      source: linkSource(link),
      target: linkTarget(link),
      probability: probabilities?.[links.offsets[pair] + at] ?? 1,
    }));
    const likely = all.filter(({ probability }) => probability > LEAST_PROBABILITY);
    yield { source: source ?? [], target, links: likely, checked: corrected.has(pair) };
    pair++;
  }
}
