import type { Task } from '../../core/executor.js';

type AnyTask = Task<unknown, unknown, unknown>;

/** The module that exports each task, by the task's label. A worker loads only those that it is asked to run. */
const TASK_MODULES: Readonly<Record<string, () => Promise<object>>> = {
  'Reading the corpus': () => import('../../corpus/encode-lines.js'),
  'Matching the sides': () => import('../../corpus/slips.js'),
  'Training the context network': () => import('../../decode/context/train.js'),
  'Listing operations': () => import('../../decode/features/operation-sequence.js'),
  'Counting word pieces': () => import('../../decode/features/word-pieces.js'),
  'Writing n-grams': () => import('../../formats/arpa/writer.js'),
  'Loading the model': () => import('../../formats/moses/model.js'),
  'Writing phrase pairs': () => import('../../formats/moses/table-writer.js'),
  'Scoring and writing phrase pairs': () => import('../../formats/moses/table-writer.js'),
  'Reading the text': () => import('../../inputs/load-text.js'),
  'Parsing lines': () => import('../../jobs/parse-file.js'),
  'Indexing contexts': () => import('../../lm/context-index.js'),
  'Counting n-grams': () => import('../../lm/kneser-ney.js'),
  'Smoothing n-grams': () => import('../../lm/kneser-ney.js'),
  'Numbering contexts': () => import('../../lm/state-links.js'),
  'Linking contexts': () => import('../../lm/state-links.js'),
  'Learning names, numbers and negation': () => import('../../meaning/meaning.js'),
  Scoring: () => import('../../metrics/metrics.js'),
  'Scoring phrase pairs': () => import('../../phrases/pair-scorer.js'),
  'Comparing phrase pairs': () => import('../../phrases/statistics.js'),
  'Scoring stems': () => import('../../phrases/stem-scores.js'),
  'Counting phrase pairs': () => import('../../phrases/target-counts.js'),
  'Counting word pairs': () => import('../../phrases/build-table.js'),
  'Repairing slipped pairs': () => import('../../sentence-align/repair-slips.js'),
  'Ranking terms': () => import('../../server/terms-task.js'),
  Parsing: () => import('../../syntax/parse-text.js'),
  'Learning capitals': () => import('../../truecase/train-truecaser.js'),
  'Clustering words': () => import('../../corpus/word-classes.js'),
  'Preparing to tune': () => import('../../train/tuning.js'),
  'Remembering translations': () => import('../../memory/trained-memory.js'),
  'Learning to guess words': () => import('../../translate/train-guesser.js'),
  'Comparing word order': () => import('../../translate/preorder-training.js'),
  'Learning word order': () => import('../../translate/preorder-training.js'),
  'Rewriting the source': () => import('../../translate/rewrite-corpus.js'),
  Translating: () => import('../../translate/translate-task.js'),
  'Inducing brackets': () => import('../../tree-align/induce/induce-trees.js'),
  'Linking trees': () => import('../../tree-align/link-trees.js'),
  'Completing the trees': () => import('../../treebank/projection/complete-trees.js'),
  Tuning: () => import('../../tune/candidates.js'),
  'Learning word links': () => import('../../word-align/tasks.js'),
  'Linking words': () => import('../../word-align/tasks.js'),
};

export async function findTask(label: string): Promise<AnyTask> {
  const exported = Object.values((await TASK_MODULES[label]?.()) ?? {});
  const task = exported.find((value) => value?.label === label);
  if (!task) throw new Error(`runtime/executors/tasks.ts lists no task labelled "${label}"`);
  return task;
}
