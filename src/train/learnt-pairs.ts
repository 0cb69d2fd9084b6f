/** Retraining into a folder takes in what the folder has learnt. */
import type { Reporter } from '../core/reporter.js';
import type { Sides } from '../corpus/corpus.js';
import type { PairStream, TextPair } from '../corpus/text-pair.js';
import { oneLine } from '../formats/bitext/corpus-format.js';
import { LearntFile } from '../store/learnt-file.js';

const keyOf = ({ source, target }: Sides<string>): string => `${source.trim()}\n${target.trim()}`;

/** The corpus, and then the folder's learnt pairs that it lacks and that no newer one has replaced. */
export async function* withLearntPairs(
  corpus: PairStream,
  folder: string,
  languages: Sides<string>,
  reporter: Reporter,
): PairStream {
  const file = new LearntFile(folder, languages);
  const learnt = file.current();
  const added = new Map<string, TextPair>();
  for (const [at, pair] of learnt.list().entries()) {
    const sides = { source: oneLine(pair.source), target: oneLine(pair.target) };
    if (learnt.isCurrent(pair))
      added.set(keyOf(sides), { ...pair, ...sides, written: pair, file: file.path, line: at + 1 });
  }
  for await (const batch of corpus) {
    if (added.size > 0) for (const pair of batch) added.delete(keyOf(pair));
    yield batch;
  }
  if (added.size === 0) return;
  reporter.note(`Learnt pairs taken in from ${file.path}: ${added.size}.`);
  yield [...added.values()];
}
