/** Treebank sentences in the form that training reads, each tokenised in the ways that the parser will meet. */

import { type DependencySentence, type DependencyWord, ROOT_HEAD, type SurfaceToken } from '../dependencies.js';
import { retokenizeDependencies, retokenizeTree } from '../retokenize.js';
import { NO_TAG } from '../tags.js';
import { type ParsedSentence, preOrder } from '../trees.js';
import { CHAIN, type Grammar, MAX_PIECE_TOKENS } from './model.js';
import { writtenText } from './written-text.js';

export type TreebankSentence = DependencySentence | ParsedSentence;

/** An arc (dependent, head), the root (word, same word), or a phrase (first word, last word). */
export interface GoldPair {
  readonly first: number;
  readonly second: number;
  readonly label?: string;
}

export interface Example {
  readonly grammar: Grammar;
  readonly tokens: readonly string[];
  /** Lists of a label for each token, with gaps. The first list holds the tags; the rest only help training. */
  readonly tags: readonly (readonly (string | undefined)[])[];
  readonly pairs: readonly GoldPair[];
}

/** The relation that says nothing. */
export const UNSPECIFIED_RELATION = 'dep';

export function dependencyExample(words: readonly DependencyWord[]): Example {
  const labelled = words.some(({ head, relation }) => head >= 0 && relation !== UNSPECIFIED_RELATION);
  return {
    grammar: 'dependency',
    tokens: words.map((word) => word.form),
    tags: [words.map((word) => word.tag), words.map((word) => word.fineTag), words.map((word) => word.features)],
    pairs: words.flatMap(({ head, relation }, first) => {
      if (head === ROOT_HEAD) return { first, second: first };
      return head < 0 ? [] : { first, second: head, label: labelled ? relation : undefined };
    }),
  };
}

function constituencyExample({ tokens, tree }: ParsedSentence): Example {
  const tags: (string | undefined)[] = [];
  const pairs: GoldPair[] = [];
  for (const { label, start, end, children } of preOrder(tree)) {
    const above = pairs.at(-1);
    if (children.length === 0) tags.push(label === NO_TAG ? undefined : label);
    else if (above?.first !== start || above.second !== end - 1) pairs.push({ first: start, second: end - 1, label });
    else pairs[pairs.length - 1] = { ...above, label: above.label + CHAIN + label };
  }
  return { grammar: 'constituency', tokens, tags: [tags], pairs };
}

const twoWords = (words: readonly DependencyWord[], at: number): string =>
  `${words[at].form} ${words[at + 1]?.form}`.toLowerCase();

/** Two-word contractions that a treebank marks, such as "de el" for "del". */
function learnContractions(treebanks: readonly (readonly TreebankSentence[])[]): Map<string, string> {
  const contractions = new Map<string, string>();
  for (const sentence of treebanks.flat()) {
    if (!('words' in sentence)) continue;
    for (const { form, start, end } of sentence.surface) {
      if (end === start + 2) contractions.set(twoWords(sentence.words, start), form.toLowerCase());
    }
  }
  return contractions;
}

/** Joins known contractions whose second word is the first's sibling or dependent, as "in dem" for "which" is not. */
function withContractions(sentence: DependencySentence, contractions: ReadonlyMap<string, string>): DependencySentence {
  const { words } = sentence;
  const surface: SurfaceToken[] = [];
  for (let at = 0; at < words.length; at++) {
    const joined = contractions.get(twoWords(words, at));
    if (joined && [at, words[at].head].includes(words[at + 1].head)) {
      surface.push({ ...sentence.surface[at + 1], form: words[at].form[0] + joined.slice(1), start: at++ });
    } else surface.push(sentence.surface[at]);
  }
  return { words, surface };
}

const hasRange = (sentence: TreebankSentence): boolean =>
  'words' in sentence && sentence.surface.length < sentence.words.length;

/** Some corpora make a token of every apostrophe: "Europe ' s". */
const splitApostrophes = (tokens: readonly string[]): string[] =>
  tokens
    .join(' ')
    .replace(/(\p{L}) (n['’]t)/gu, '$1$2')
    .replace(/['’]/g, ' $& ')
    .split(' ')
    .filter(Boolean);

function tokenizations(sentence: TreebankSentence, tokenize: (text: string) => string[]): Example[] {
  if (!('words' in sentence)) {
    const tokens = sentence.tokens.flatMap((token) => token.split(/\s+|(?<=[^_])_(?=[^_])/));
    return [sentence, { tokens, tree: retokenizeTree(sentence, tokens) }].map(constituencyExample);
  }
  const running = tokenize(writtenText(sentence).text);
  const others = [running, splitApostrophes(running)].map((tokens) => retokenizeDependencies(sentence, tokens));
  return [sentence.words, ...others].flatMap((words) => (words ? dependencyExample(words) : []));
}

/**
 * For each sentence that is short enough, its distinct tokenisations: the treebank's own, and those of running text.
 * A treebank that marks no contractions borrows those of the others.
 */
export function makeExamples(
  treebanks: readonly (readonly TreebankSentence[])[],
  tokenize: (text: string) => string[],
): Example[][] {
  const contractions = learnContractions(treebanks);
  return treebanks.flatMap((treebank) => {
    const marked = treebank.some(hasRange);
    return treebank
      .map((given) => {
        const sentence = 'words' in given && !marked ? withContractions(given, contractions) : given;
        const all = tokenizations(sentence, tokenize).filter(({ tokens }) => tokens.length <= MAX_PIECE_TOKENS);
        return [...new Map(all.map((example) => [example.tokens.join('\n'), example])).values()];
      })
      .filter((examples) => examples.length > 0);
  });
}
