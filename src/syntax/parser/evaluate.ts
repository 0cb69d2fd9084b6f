import { countItems } from '../../core/counts.js';
import { type DependencyWord, UNKNOWN_HEAD } from '../dependencies.js';
import { type ParsedSentence, preOrder, type Tree } from '../trees.js';
import type { Parser } from './parser.js';

/** Scores are from 0 to 100, over every token, punctuation too. One that the gold data cannot give is left out. */
export interface ParserScores {
  readonly sentences: number;
  readonly tokens: number;
  readonly tags?: number;
  /** Attachment scores, as in the CoNLL 2018 shared task: relation subtypes are ignored. */
  readonly uas?: number;
  readonly las?: number;
  /** Brackets (Parseval), without word nodes and the root. */
  readonly precision?: number;
  readonly recall?: number;
  readonly f1?: number;
  readonly unlabelledF1?: number;
  /** Absent for brackets, unless the parser has learnt word boundaries. */
  readonly raw?: RawTextScores;
}

/** On the sentences as they are written. Each is an F1, in which a word counts only if it was cut rightly. */
export interface RawTextScores extends Pick<ParserScores, 'tags' | 'uas' | 'las'> {
  readonly wordF1?: number;
}

export const universalRelation = ({ relation }: DependencyWord): string | undefined => relation?.split(':')[0];

export const percent = (part: number, whole: number): number | undefined =>
  whole > 0 ? (100 * part) / whole : undefined;
const shareTrue = (answers: readonly boolean[]): number | undefined =>
  percent(answers.filter(Boolean).length, answers.length);

export function scoreDependencies(parser: Parser, sentences: readonly (readonly DependencyWord[])[]): ParserScores {
  const parsed = parser.dependencies(sentences.map((words) => words.map((word) => word.form))).flat();
  const [tags, heads, relations]: boolean[][] = [[], [], []];
  for (const [at, gold] of sentences.flat().entries()) {
    if (gold.tag !== undefined) tags.push(parsed[at].tag === gold.tag);
    if (gold.head === UNKNOWN_HEAD) continue;
    const attached = parsed[at].head === gold.head;
    heads.push(attached);
    if (gold.relation !== undefined)
      relations.push(attached && universalRelation(parsed[at]) === universalRelation(gold));
  }
  const size = { sentences: sentences.length, tokens: parsed.length };
  return { ...size, tags: shareTrue(tags), uas: shareTrue(heads), las: shareTrue(relations) };
}

/** The size of the intersection of two multisets. */
function countShared(first: readonly string[], second: readonly string[]): number {
  const others = countItems([second]);
  return [...countItems([first])].reduce((sum, [key, count]) => sum + Math.min(count, others.get(key) ?? 0), 0);
}

export function scoreBrackets(parsed: readonly (Tree | undefined)[], gold: readonly ParsedSentence[]): ParserScores {
  const tags: boolean[] = [];
  let [found, wanted, labelled, unlabelled] = [0, 0, 0, 0];
  for (const [sentence, { tree }] of gold.entries()) {
    const sides = [preOrder(parsed[sentence]), preOrder(tree)];
    const words = sides.map((nodes) => nodes.filter((node) => node.children.length === 0));
    const phrases = sides.map((nodes) => nodes.slice(1).filter((node) => node.children.length > 0));
    const shared = (key: (node: Tree) => string): number => countShared(phrases[0].map(key), phrases[1].map(key));
    tags.push(...words[1].map((word, at) => word.label === words[0][at].label));
    found += phrases[0].length;
    wanted += phrases[1].length;
    labelled += shared(({ start, end, label }) => `${start} ${end} ${label}`);
    unlabelled += shared(({ start, end }) => `${start} ${end}`);
  }
  return {
    sentences: gold.length,
    tokens: tags.length,
    tags: shareTrue(tags),
    precision: percent(labelled, found),
    recall: percent(labelled, wanted),
    f1: percent(2 * labelled, found + wanted),
    unlabelledF1: percent(2 * unlabelled, found + wanted),
  };
}
