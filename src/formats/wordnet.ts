/** Looks words up in the lists that scripts/build-wordnet.js makes. They are sorted, so nothing is parsed first. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

/** WordNet's rules of detachment: an ending, and what replaces it in the base form. */
const ENDINGS: Readonly<Record<string, string>> = {
  noun: 's: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y',
  verb: 's: ies:y es:e es: ed:e ed: ing:e ing:',
  adj: 'er: est: er:e est:e',
  adv: '',
};
/** Keeps "as" from being the plural of the letter A, and "bed" the past of "be". */
const SHORTEST_BASE = 3;

/** A line is a lemma and the offsets of its synsets. */
function synsetsOf(index: string, lemma: string): string[] {
  for (let low = 0, high = index.length; low < high; ) {
    const start = index.lastIndexOf('\n', ((low + high) >> 1) - 1) + 1;
    const found = index.slice(start, index.indexOf(' ', start));
    const end = index.indexOf('\n', start);
    if (found === lemma) return index.slice(start, end).split(' ').slice(1);
    if (found < lemma) low = end + 1;
    else high = start;
  }
  return [];
}

/** Gives a function from a lower-case word to the synsets of it and of its regular base forms. */
export async function readWordNet(folder: string): Promise<(word: string) => string[]> {
  const parts = await Promise.all(
    Object.entries(ENDINGS).map(async ([part, endings]) => ({
      part,
      index: await readFile(join(folder, `${part}.txt`), 'latin1'),
      rules: endings ? endings.split(' ').map((rule) => rule.split(':')) : [],
    })),
  );
  return (word) => {
    const synsets = parts.flatMap(({ part, index, rules }) => {
      const bases = rules
        .filter(([ending]) => word.endsWith(ending))
        .map(([ending, replacement]) => word.slice(0, -ending.length) + replacement)
        .filter((base) => base.length >= SHORTEST_BASE);
      return [word, ...bases].flatMap((lemma) => synsetsOf(index, lemma)).map((offset) => part + offset);
    });
    return [...new Set(synsets)];
  };
}
