/**
 * METEOR as first published (Banerjee and Lavie 2005). With m matches, P = m / hypothesis length and
 * R = m / reference length, the score is 10PR / (R + 9P) · (1 - (chunks / m)³ / 2), from counts summed over sentences.
 */
import { VocabularyBuilder } from '../text/vocabulary.js';
import { alignStage, type MatchGroup, UNLINKED } from './meteor-alignment.js';
import { fillFromBestReference, type MatchStage, type Metric } from './metric.js';
import { WordEncoder } from './metric-tokens.js';

const ALPHA = 0.9;
const BETA = 3;
const GAMMA = 0.5;

const MATCHES = 0;
const CHUNKS = 1;
const HYPOTHESIS_LENGTH = 2;
const REFERENCE_LENGTH = 3;

const EXACT: MatchStage = { name: 'exact', keysOf: (word) => [word] };

/** A stage's keys as numbers, by word id. Each word is looked up once. */
function numberedKeys(stage: MatchStage, words: WordEncoder): (word: number) => readonly number[] {
  const keys = new VocabularyBuilder();
  const known: number[][] = [];
  return (word) => {
    while (known.length <= word)
      known.push(stage.keysOf(words.vocabulary.wordOf(known.length)).map((key) => keys.add(key)));
    return known[word];
  };
}

function matchGroups(
  hypothesis: readonly number[],
  reference: readonly number[],
  links: readonly number[],
  keysOf: (word: number) => readonly number[],
): MatchGroup[] {
  const taken = new Set(links);
  const positionsByKey = new Map<number, number[]>();
  reference.forEach((word, position) => {
    if (taken.has(position)) return;
    for (const key of keysOf(word)) positionsByKey.get(key)?.push(position) ?? positionsByKey.set(key, [position]);
  });
  // Words with one key form a group with the others of that key; a word with several, with its own repeats.
  const groups = new Map<number, MatchGroup>();
  hypothesis.forEach((word, position) => {
    if (links[position] !== UNLINKED) return;
    const keys = keysOf(word);
    if (!keys.some((key) => positionsByKey.has(key))) return;
    const id = keys.length === 1 ? keys[0] : ~word;
    if (groups.get(id)?.hypothesis.push(position)) return;
    const lists = keys.map((key) => positionsByKey.get(key) ?? []);
    const matches = lists.length === 1 ? lists[0] : [...new Set(lists.flat())].sort((a, b) => a - b);
    groups.set(id, { hypothesis: [position], reference: matches });
  });
  return [...groups.values()];
}

export const meteor: Metric = {
  label: 'METEOR',
  width: 4,
  decimals: 2,
  prepare(_, { tokenizer, matchStages = [] }) {
    const words = new WordEncoder(tokenizer, true);
    const stages = [EXACT, ...matchStages].map((stage) => numberedKeys(stage, words));
    return (segment, best) => {
      const hypothesis = words.encode(segment.hypothesis);
      fillFromBestReference(meteor, segment.references, best, (line, row) => {
        const reference = words.encode(line);
        let links = hypothesis.map(() => UNLINKED);
        for (const keysOf of stages) {
          links = alignStage(links, matchGroups(hypothesis, reference, links, keysOf), reference.length);
        }
        links.forEach((position, word) => {
          if (position === UNLINKED) return;
          row[MATCHES]++;
          if (word === 0 || position === 0 || links[word - 1] !== position - 1) row[CHUNKS]++;
        });
        row[HYPOTHESIS_LENGTH] = hypothesis.length;
        row[REFERENCE_LENGTH] = reference.length;
      });
    };
  },
  score(statistics) {
    const matches = statistics[MATCHES];
    if (matches === 0) return 0;
    const mean = matches / (ALPHA * statistics[REFERENCE_LENGTH] + (1 - ALPHA) * statistics[HYPOTHESIS_LENGTH]);
    return 100 * mean * (1 - GAMMA * (statistics[CHUNKS] / matches) ** BETA);
  },
  signature: ({ tokenizer, matchStages = [] }) =>
    `case:lc|tok:${tokenizer}|variant:2005|stages:${[EXACT, ...matchStages].map((stage) => stage.name).join('+')}`,
};
