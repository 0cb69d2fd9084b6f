import { Random } from '../../src/core/random.js';

const SYLLABLES = {
  latin: [...'bdfgklmnprst'].flatMap((consonant) => [...'aeiou'].map((vowel) => consonant + vowel)),
  georgian: [...'ბგდვზთკლმნპრ'].flatMap((consonant) => [...'აეიოუ'].map((vowel) => consonant + vowel)),
};

/** A word of one to three syllables, which differs in length between the two scripts. */
function spell(word: number, script: keyof typeof SYLLABLES) {
  const syllables = SYLLABLES[script];
  const length = word < 20 ? 1 : 2 + ((script === 'latin' ? word : word >> 1) % 2);
  return [word % 60, Math.floor(word / 60), word % 7]
    .slice(0, length)
    .map((syllable) => syllables[syllable])
    .join('');
}

/** Sentences in two made-up languages with no letter in common. A tenth of the words are not translated. */
export function madeUpPairs(count: number, seed = 1) {
  const random = new Random(seed);
  return Array.from({ length: count }, () => {
    const words = Array.from({ length: 4 + random.below(20) }, () => random.below(1 + random.below(600)));
    const sentence = (script) =>
      `${words.flatMap((word) => (random.below(20) ? spell(word, script) : [])).join(' ')} .`;
    return { source: sentence('latin'), target: sentence('georgian') };
  });
}

/** Two documents and their true groups. `change` says what befalls a pair: `split` a side in two, or `omit` it. */
export function documentsOf(pairs, change = (_index: number) => ({})) {
  const lines = { source: [], target: [] };
  const gold = pairs.map((pair, index) => {
    const { split, omit } = change(index);
    const indices = ['source', 'target'].map((side) => {
      const words = pair[side].split(' ');
      const half = words.length >> 1;
      const halves = [`${words.slice(0, half).join(' ')} .`, words.slice(half).join(' ')];
      const sentences = omit === side ? [] : split === side ? halves : [pair[side]];
      return sentences.map((sentence) => lines[side].push(sentence) - 1);
    });
    return JSON.stringify(indices);
  });
  return { ...lines, gold };
}

export const tokenized = ({ source, target }) => ({
  source: source.map((line) => ({ tokens: line.split(' ') })),
  target: target.map((line) => ({ tokens: line.split(' ') })),
});

export const range = ({ start, end }) => Array.from({ length: end - start }, (_, at) => start + at);

/** The share of the true groups that were found exactly. */
export function shareFound(groups, gold) {
  const found = new Set(groups.map(({ source, target }) => JSON.stringify([range(source), range(target)])));
  return gold.filter((group) => found.has(group)).length / gold.length;
}
