import type { Task } from '../core/executor.js';
import { rankTerms, type Term } from '../terms/rank-terms.js';
import type { ParallelTreebank } from '../treebank/treebank.js';

/** Ranking a large treebank takes seconds, for which the server must not stand still. */
export const termsTask: Task<undefined, ParallelTreebank, Term[]> = {
  label: 'Ranking terms',
  prepare: () => (treebank) => rankTerms(treebank),
};
