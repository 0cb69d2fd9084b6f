// spaCy and the Sub-Tree Aligner, which both work on one core.
import { readLines } from '../inputs.js';
import { besideBench, inTurn } from '../measure.js';
import { stored } from '../report.js';

export const SPACY = 'spaCy small';
const SPACY_MODELS = { de: 'de_core_news_sm', en: 'en_core_web_sm' };
const ONE_THREAD = { OMP_NUM_THREADS: 1, OPENBLAS_NUM_THREADS: 1, BLIS_NUM_THREADS: 1 };

/** The whole process on one side of the training text. `loaded` has the times with loading left out. */
export function spacy({ python, inputs, stopwatch }, language) {
  const args = [besideBench('peers/spacy-parse.py'), SPACY_MODELS[language], inputs.europarl(`train.${language}`)];
  return inputs.once(`spaCy ${language}`, async () => ({
    name: SPACY,
    ...(await stopwatch.run(python, args, { env: ONE_THREAD, reported: (output) => JSON.parse(output) })),
  }));
}

/** With several threads each side has a core, so only the slower one's wall time counts. */
export async function spacyOnBothSides(bench) {
  if (!bench.python) return stored(SPACY, 9.3, 300);
  const sides = [await spacy(bench, 'de'), await spacy(bench, 'en')];
  const sideBySide = bench.threads > 1 && { seconds: Math.max(...sides.map(({ seconds }) => seconds)) };
  return { name: SPACY, ...inTurn(...sides), ...sideBySide };
}

/** spaCy's trees of the training text, as brackets. */
export const storedTrees = (inputs) =>
  inputs.once('trees', () => inputs.write('trees.txt', readLines(inputs.reference('treealign.in.gz'))));

export function subTreeAligner({ subTreeAligner, inputs, stopwatch }) {
  const name = 'Sub-Tree Aligner';
  if (!subTreeAligner) return stored(name, 17.9, 84);
  return inputs.once(name, async () => {
    const settings = inputs.write('sub-tree-aligner.cfg', [
      `input ${storedTrees(inputs)}`,
      `source_alignments ${inputs.reference('lex.f2e')}`,
      `target_alignments ${inputs.reference('lex.e2f')}`,
      'output linked',
      'expensive_statistics none',
    ]);
    return { name, ...(await stopwatch.run(subTreeAligner, [settings])) };
  });
}
