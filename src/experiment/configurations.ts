import type { PairKind } from '../phrases/options.js';

export const CONFIGURATION_NAMES = ['wc-pc', 'wt-pt', 'wc-pt', 'wt-pc', 'all'] as const;
export type ConfigurationName = (typeof CONFIGURATION_NAMES)[number];

export const BASELINE: ConfigurationName = 'wc-pc';

export interface Configuration {
  readonly label: string;
  readonly description: string;
  readonly kinds: readonly PairKind[];
}

/** Table 1 of the paper. */
export const CONFIGURATIONS: Readonly<Record<ConfigurationName, Configuration>> = {
  'wc-pc': { label: 'WC,PC', description: 'corpus words and phrases', kinds: ['wc', 'pc'] },
  'wt-pt': { label: 'WT,PT', description: 'treebank words and phrases', kinds: ['wt', 'pt'] },
  'wc-pt': { label: 'WC,PT', description: 'corpus words, treebank phrases', kinds: ['wc', 'pt'] },
  'wt-pc': { label: 'WT,PC', description: 'treebank words, corpus phrases', kinds: ['wt', 'pc'] },
  all: { label: 'all', description: 'all four, pooled', kinds: ['wc', 'pc', 'wt', 'pt'] },
};

export interface Comparison {
  readonly change: string;
  readonly system: ConfigurationName;
  readonly against: ConfigurationName;
}

/** The union against the baseline, then the four swaps of the paper's section 5. */
export const COMPARISONS: readonly Comparison[] = [
  { change: 'Pool all', system: 'all', against: 'wc-pc' },
  { change: 'Swap words', system: 'wt-pc', against: 'wc-pc' },
  { change: 'Swap words', system: 'wt-pt', against: 'wc-pt' },
  { change: 'Swap phrases', system: 'wc-pt', against: 'wc-pc' },
  { change: 'Swap phrases', system: 'wt-pt', against: 'wt-pc' },
];
