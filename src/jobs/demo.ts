import { rowCount, rowLength } from '../core/rows.js';
import { readLines } from '../io/text-input.js';
import { packagePath } from '../runtime/package-info.js';
import type { Runtime } from '../runtime/runtime.js';
import { loadTreebank } from '../store/treebank-folder.js';
import { type LinkedPair, linkedPairs } from '../tree-align/linked-pairs.js';
import type { ParallelTreebank } from '../treebank/treebank.js';
import { scoreTranslations } from './score.js';
import { train } from './train.js';
import { translateLines } from './translate.js';

/** What `twinbank demo` shows. */
export interface DemoResult {
  readonly treebank: ParallelTreebank;
  readonly example: LinkedPair;
  /** Of the example's test sentences, in their order. */
  readonly translations: readonly {
    readonly source: string;
    readonly translation: string;
    readonly reference: string;
  }[];
  readonly scores: { readonly bleu: number; readonly chrf: number };
}

/** The most tokens of a sentence whose trees are easy to take in. */
const EXAMPLE_LENGTH = 8;

/** The short pair whose links are surest in sum. */
function clearestPair({ corpus, treeLinks: { links, confidence } }: ParallelTreebank): number {
  const merits = Array.from({ length: rowCount(links) }, (_, pair) => {
    const length = Math.max(rowLength(corpus.source.sentences, pair), rowLength(corpus.target.sentences, pair));
    const own = confidence.subarray(links.offsets[pair], links.offsets[pair + 1]);
    return length > EXAMPLE_LENGTH ? 0 : own.reduce((sum, value) => sum + value, 0);
  });
  return merits.indexOf(Math.max(...merits));
}

/** Trains a German-English model on the built-in example into `out`, and tests it. */
export async function runDemo(out: string, runtime: Runtime): Promise<DemoResult> {
  const example = (name: string): string => packagePath(`examples/kitchen/${name}`);
  const { model } = await train({ inputs: [example('train')], from: 'de', to: 'en', out }, runtime);
  const [sources, references] = [await readLines(example('test.de')), await readLines(example('test.en'))];
  const hypotheses = (await translateLines({ model, settings: {} }, sources, runtime.executor)).map(
    (line) => line.translation,
  );
  const { bleu = 0, chrf = 0 } = await scoreTranslations(
    { hypotheses, references: [references], metrics: ['bleu', 'chrf'] },
    runtime,
  );
  const treebank = await loadTreebank(out);
  const [pair] = linkedPairs(treebank, [clearestPair(treebank)]);
  return {
    treebank,
    example: pair,
    translations: sources.map((source, at) => ({ source, translation: hypotheses[at], reference: references[at] })),
    scores: { bleu, chrf },
  };
}
