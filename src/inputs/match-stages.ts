import { createRequire } from 'node:module';
import { readWordNet } from '../formats/wordnet.js';
import type { MatchStage } from '../metrics/metric.js';
import { packagePath } from '../runtime/package-info.js';
import { baseLanguage } from '../text/languages.js';

/** Snowball's algorithms by language. English has Porter's, as METEOR was published with. */
const STEMMERS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    ar: 'arabic',
    ca: 'catalan',
    cs: 'czech',
    da: 'danish',
    de: 'german',
    en: 'porter',
    es: 'spanish',
    eu: 'basque',
    fi: 'finnish',
    fr: 'french',
    ga: 'irish',
    hu: 'hungarian',
    hy: 'armenian',
    it: 'italian',
    nb: 'norwegian',
    nl: 'dutch',
    no: 'norwegian',
    pt: 'portuguese',
    ro: 'romanian',
    ru: 'russian',
    sl: 'slovene',
    sv: 'swedish',
    ta: 'tamil',
    tr: 'turkish',
  }),
);

/** Anything longer is no word, so it is not stemmed. */
const LONGEST_STEMMED = 100;

/** METEOR's stages after the exact one: stems where there is a stemmer, and synonyms for English. */
export async function loadMatchStages(language: string): Promise<MatchStage[]> {
  const base = baseLanguage(language);
  const algorithm = STEMMERS.get(base);
  if (!algorithm) return [];
  // Importing this CommonJS package would first scan its source for exports, which takes longer than scoring.
  const require = createRequire(import.meta.url);
  const stemmer = (require('snowball-stemmers') as typeof import('snowball-stemmers')).newStemmer(algorithm);
  const stems: MatchStage = {
    name: `stem-${algorithm}`,
    keysOf: (word) => [word.length > LONGEST_STEMMED ? word : stemmer.stem(word)],
  };
  if (base !== 'en') return [stems];
  return [stems, { name: 'wordnet-3.1', keysOf: await readWordNet(packagePath('dist/wordnet')) }];
}
