/** The three files of Moses's `extract`: one line for each instance of a phrase pair, in corpus order. */
import { row } from '../../core/rows.js';
import { mapSides, pairCount } from '../../corpus/corpus.js';
import { writeTextFiles } from '../../io/text-output.js';
import { LinkVariants } from '../../phrases/inner-links.js';
import { InstanceFinder, planExtraction } from '../../phrases/instances.js';
import type { PhraseInputs, PhraseOptions } from '../../phrases/options.js';
import { orientation } from '../../phrases/orientation.js';
import { innerLinkSource, innerLinkTarget } from '../../phrases/phrase-table.js';
import { Vocabulary } from '../../text/vocabulary.js';
import type { WordEscape } from './escape.js';

interface Instance {
  readonly source: string;
  readonly target: string;
  /** [source, target], by target. */
  readonly links: readonly (readonly [number, number])[];
  readonly orientations: readonly number[];
}

const ORIENTATION_NAMES = ['mono', 'swap', 'other'];

/** By the ending of each file's name. */
const LINES: Readonly<Record<string, (instance: Instance) => string[]>> = {
  '': ({ source, target, links }) => [source, target, links.map(([i, j]) => `${i}-${j}`).join(' ')],
  '.inv': ({ source, target, links }) => [target, source, links.map(([i, j]) => `${j}-${i}`).join(' ')],
  '.o': ({ source, target, orientations }) => [source, target, orientations.map((o) => ORIENTATION_NAMES[o]).join(' ')],
};

function* instancesOf(inputs: PhraseInputs, options: PhraseOptions, escapeWord: WordEscape): Generator<Instance> {
  const { corpus } = inputs;
  const spellings = mapSides(corpus, (text) => new Vocabulary(text.vocabulary).words().map(escapeWord));
  const hierarchical = options.reordering === 'hierarchical';
  const variants = new LinkVariants();
  const found: Instance[] = [];
  let words = { source: [] as string[], target: [] as string[] };
  const finder = new InstanceFinder(planExtraction(inputs, options), 'source', {
    add(start, end, from, to, links) {
      variants.clear();
      const inner = variants.linksOf(variants.add(0, 1, links, start, end, from, to));
      found.push({
        source: words.source.slice(start, end).join(' '),
        target: words.target.slice(from, to).join(' '),
        links: Array.from(inner, (link) => [innerLinkSource(link), innerLinkTarget(link)] as const).sort(
          (a, b) => a[1] - b[1],
        ),
        orientations: [
          orientation(links, hierarchical, start, end, from - 1, -1),
          orientation(links, hierarchical, start, end, to, 1),
        ],
      });
    },
  });
  for (let pair = 0; pair < pairCount(corpus); pair++) {
    words = mapSides(corpus, (text, side) => Array.from(row(text.sentences, pair), (id) => spellings[side][id]));
    finder.findAll(pair);
    yield* found.splice(0);
  }
}

export function extractFiles(stem: string): string[] {
  return Object.keys(LINES).map((ending) => stem + ending);
}

/** Writes `stem`, `stem.inv` and `stem.o`. */
export function writeMosesExtract(
  stem: string,
  inputs: PhraseInputs,
  options: PhraseOptions,
  escapeWord: WordEscape,
): Promise<void> {
  function* lines(fieldsOf: (instance: Instance) => string[]): Generator<string> {
    for (const instance of instancesOf(inputs, options, escapeWord)) yield `${fieldsOf(instance).join(' ||| ')}\n`;
  }
  return writeTextFiles(
    Object.entries(LINES).map(([ending, fieldsOf]) => ({ path: stem + ending, pieces: lines(fieldsOf) })),
  );
}
