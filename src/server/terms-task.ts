import { loneTask, type Task } from '../core/executor.js';
import { rankTerms, type Term } from '../terms/rank-terms.js';
import type { ParallelTreebank } from '../treebank/treebank.js';

/** Ranking a large treebank takes seconds, for which the server must not stand still. */
export const termsTask: Task<null, [ParallelTreebank], Term[]> = loneTask('Ranking terms', rankTerms);
