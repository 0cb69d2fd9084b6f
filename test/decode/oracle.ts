import type { DecoderModel } from '../../src/decode/model.js';
import { weightsOf } from '../../src/decode/model.js';
import { LanguageModel } from '../../src/lm/language-model.js';
import { Vocabulary } from '../../src/text/vocabulary.js';
import { scoreSentence } from '../lm/score-sentence.js';
import { type Pair, words } from './models.js';

interface Placed {
  start: number;
  end: number;
  pair: Pair;
}

const range = (from: number, to: number) => Array.from({ length: Math.max(0, to - from) }, (_, i) => from + i);
const [MONOTONE, SWAP, DISCONTINUOUS] = [0, 1, 2];

function* derivations(options: Placed[], length: number, limit: number, done: Placed[] = []): Generator<Placed[]> {
  const covered = done.flatMap(({ start, end }) => range(start, end));
  const gap = range(0, length).find((position) => !covered.includes(position));
  if (gap === undefined) yield done;
  for (const option of gap === undefined ? [] : options) {
    if (range(option.start, option.end).some((position) => covered.includes(position))) continue;
    if (Math.abs(option.start - (done.at(-1)?.end ?? 0)) > limit) continue;
    if (option.start !== gap && option.end - (gap as number) > limit) continue;
    yield* derivations(options, length, limit, [...done, option]);
  }
}

/** The orientations that the new phrase's `previous` score and the last phrase's `next` score are read at. */
function orientations({ start, end }: Placed, done: Placed[], hierarchical: boolean): [number, number] {
  const last = done.at(-1);
  if (!last) return [start === 0 ? MONOTONE : DISCONTINUOUS, -1];
  const plain = start === last.end ? MONOTONE : end === last.start ? SWAP : DISCONTINUOUS;
  if (!hierarchical) return [plain, plain];
  const covered = (position: number) => done.some((other) => other.start <= position && position < other.end);
  return start >= last.end
    ? [range(last.end, start).every(covered) ? MONOTONE : DISCONTINUOUS, covered(last.end) ? DISCONTINUOUS : MONOTONE]
    : [range(end, last.start).every(covered) ? SWAP : DISCONTINUOUS, covered(last.start - 1) ? DISCONTINUOUS : SWAP];
}

/** Every derivation, best first, scored straight from the definitions. */
export function allTranslations(model: DecoderModel, pairs: Pair[], tokens: string[], limit: number) {
  const options = tokens.flatMap((token, start) => {
    const found = pairs
      .map((pair) => ({ start, end: start + words(pair.source).length, pair }))
      .filter(({ end, pair }) => end <= tokens.length && tokens.slice(start, end).join(' ') === pair.source);
    if (found.some(({ end }) => end === start + 1)) return found;
    return [...found, { start, end: start + 1, pair: { source: token, target: token } }];
  });
  const vocabulary = new Vocabulary(model.table.vocabularies.target);
  const [lm] = model.features.flatMap((data) =>
    data.type === 'language-model' ? [new LanguageModel(data.model)] : [],
  );
  const weights = Object.values(weightsOf(model));
  return [...derivations(options, tokens.length, limit)]
    .map((derivation) => {
      const target = derivation.flatMap(({ pair }) => words(pair.target));
      const sum = (value: (placed: Placed, index: number) => number) =>
        derivation.reduce((total, placed, index) => total + value(placed, index), 0);
      const reordering = [0, 0, 0, 0, 0, 0];
      derivation.forEach((placed, index) => {
        const hierarchical = model.table.reorderingModel === 'hierarchical';
        const [previous, next] = orientations(placed, derivation.slice(0, index), hierarchical);
        reordering[previous] += placed.pair.reordering?.[previous] ?? 0;
        if (index > 0) reordering[3 + next] += derivation[index - 1].pair.reordering?.[3 + next] ?? 0;
      });
      const values = [
        ...[0, 1, 2, 3].map((column) => sum(({ pair }) => pair.scores?.[column] ?? 0)),
        -target.length,
        derivation.length,
        sum(({ pair }) => (pair.scores ? 0 : -100)),
        sum(({ start }, index) => -Math.abs(start - (derivation[index - 1]?.end ?? 0))),
        Math.LN10 *
          scoreSentence(
            lm,
            target.map((word) => vocabulary.idOf(word)),
          ),
        ...(model.table.reorderingModel ? reordering : []),
      ];
      const key = derivation.map(({ start, end, pair }) => `${start}-${end} ${pair.target}`).join('|');
      return { key, text: target.join(' '), values, score: values.reduce((total, x, i) => total + x * weights[i], 0) };
    })
    .sort((a, b) => b.score - a.score);
}
