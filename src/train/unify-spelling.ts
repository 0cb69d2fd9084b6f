/** Rewrites a corpus that mixes two spelling systems in one of them, so that a word's evidence is not split in two. */
import {
  decodeText,
  type EncodedText,
  evenSample,
  mapSides,
  mapWords,
  otherSide,
  type ParallelCorpus,
  type Side,
} from '../corpus/corpus.js';
import { spellingGroups } from '../corpus/spelling-groups.js';
import { learnSpellingRules } from '../corpus/spelling-rules.js';
import type { LoadedCorpus } from '../inputs/load-corpus.js';
import { withoutAccents } from '../meaning/learn-names.js';
import type { Runtime } from '../runtime/runtime.js';
import { CaseRules, shapeOf } from '../text/casing.js';
import { isProtectedToken } from '../text/codes.js';
import { respell, type SpellingRule } from '../text/respelling.js';
import type { Recipe } from './recipes.js';

/** The corpus that a model learns from. Every token keeps its position, so links and trees still fit. */
export interface UnifiedCorpus extends LoadedCorpus {
  /** From the source side's other spelling to the corpus's. */
  readonly sourceRespelling?: readonly SpellingRule[];
  readonly isRespelt?: boolean;
}

/** Enough to find the rules. */
const MOST_PAIRS = 20_000;

/** One side's lower-cased words, without those that the translation has too: names and loans keep their spelling. */
function ownWords(corpus: ParallelCorpus, side: Side, casing: CaseRules): string[][] {
  const plain = (token: string): string => withoutAccents(casing.lower(token));
  const translations = [...decodeText(mapWords(corpus[otherSide(side)], plain))];
  const plainSentences = [...decodeText(mapWords(corpus[side], plain))];
  const words = mapWords(corpus[side], (token) =>
    /\p{L}/u.test(token) && !isProtectedToken(token) ? casing.lower(token) : '',
  );
  return Array.from(decodeText(words), (sentence, pair) =>
    sentence.filter((word, at) => word !== '' && !translations[pair].includes(plainSentences[pair][at])),
  );
}

interface Respelling {
  readonly rules: readonly SpellingRule[];
  /** The lower-cased words that they apply to. */
  readonly words: ReadonlySet<string>;
}

/** The standard spelling is that of most words in the `dev` sentences or, with none, in the corpus. */
function findRespelling(sentences: readonly string[][], dev: readonly string[][]): Respelling | undefined {
  const sample = [...dev, ...Array.from(evenSample(sentences.length, MOST_PAIRS), (pair) => sentences[pair])];
  const groups = spellingGroups(sample);
  const wordsIn = (group: number, voters: readonly string[][] = sample): string[] =>
    voters.filter((_, at) => groups[at] === group).flat();
  const voters = dev.length > 0 ? dev : sample;
  const standardGroup = Number(wordsIn(1, voters).length > wordsIn(0, voters).length);
  const [standard, other] = [wordsIn(standardGroup), wordsIn(1 - standardGroup)];
  const rules = learnSpellingRules(new Set(other), new Set(standard));
  if (rules.length === 0) return undefined;
  // The standard texts have some words with the other letters too, such as loans.
  const lead = new Map<string, number>();
  for (const word of standard) lead.set(word, (lead.get(word) ?? 0) + 1);
  for (const word of other) lead.set(word, (lead.get(word) ?? 0) - 1);
  return { rules, words: new Set(sentences.flat().filter((word) => (lead.get(word) ?? 0) <= 0)) };
}

function respellText(text: EncodedText, { rules, words }: Respelling, casing: CaseRules): EncodedText {
  return mapWords(text, (token) => {
    const word = casing.lower(token);
    const respelt = words.has(word) ? respell(word, rules) : word;
    return respelt === word ? token : casing.withShape(respelt, shapeOf(token));
  });
}

function describe({ rules }: Respelling, language: string): string {
  const changes = [...new Set(rules.map(({ from, to }) => `"${from.trim()}" as "${to.trim()}"`))].join(', ');
  return `The ${language} text mixes two spellings. The model writes ${changes}; --dev pairs in the other would choose that.`;
}

export function unifySpelling(
  loaded: LoadedCorpus,
  dev: ParallelCorpus | undefined,
  { unifiesSpelling }: Recipe,
  { reporter }: Runtime,
): UnifiedCorpus {
  if (!unifiesSpelling) return loaded;
  const { corpus, languages } = loaded;
  const casing = mapSides(languages, (language) => new CaseRules(language));
  const respellings = mapSides(casing, (rules, side) =>
    findRespelling(ownWords(corpus, side, rules), dev ? ownWords(dev, side, rules) : []),
  );
  if (respellings.target) reporter.note(describe(respellings.target, languages.target));
  return {
    ...loaded,
    corpus: mapSides(respellings, (found, side) =>
      found ? respellText(corpus[side], found, casing[side]) : corpus[side],
    ),
    sourceRespelling: respellings.source?.rules,
    isRespelt: Boolean(respellings.source ?? respellings.target),
  };
}
