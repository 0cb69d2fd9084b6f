/** Turns a pair of messages that have choices into pairs of whole sentences, which is how they are translated. */
import type { Sides } from '../corpus/corpus.js';
import { withBranch } from './branches.js';
import { type Branch, type Choice, findChoice } from './choices.js';
import { numbersByCategory, pluralRulesOf } from './plurals.js';

export interface Wording extends Sides<string> {
  /** A number that its first plural's branch serves. */
  readonly count?: number;
}

function countOf({ pluralType }: Choice, { selector }: Branch, language: string): number | undefined {
  if (selector.startsWith('=')) return Number(selector.slice(1));
  const rules = pluralType && pluralRulesOf(language, pluralType);
  const numbers = rules && numbersByCategory(rules).find(([category]) => category === selector)?.[1];
  return selector === 'other' ? numbers?.find((number) => number > 1) : numbers?.[0];
}

function branchFor(
  { branches, pluralType }: Choice,
  selectors: readonly string[],
  language: string,
  count?: number,
): Branch {
  const category = pluralType && count !== undefined ? pluralRulesOf(language, pluralType)?.select(count) : undefined;
  const found = [...selectors, category, 'other'].map((wanted) => branches.find(({ selector }) => selector === wanted));
  return found.find(Boolean) ?? branches[0];
}

/**
 * Each wording of the target, with the source's for the same case. Choices that come in another order give none.
 * Throws a `SyntaxError` as `findChoice` does.
 */
export function* wordingsOf(pair: Wording, languages: Sides<string>): Generator<Wording> {
  const [source, target] = [findChoice(pair.source), findChoice(pair.target)];
  if (!target) {
    if (source)
      yield* wordingsOf(
        { ...pair, source: withBranch(pair.source, source, branchFor(source, [], languages.source)) },
        languages,
      );
    else yield pair;
    return;
  }
  if (source && source.name !== target.name) return;
  for (const branch of target.branches) {
    const count = countOf(target, branch, languages.target);
    // A category serves other numbers in another language.
    const isShared = count === undefined || /^(?:=|other$)/.test(branch.selector);
    const original = source && branchFor(source, isShared ? [branch.selector] : [], languages.source, count);
    const wording = {
      source: original ? withBranch(pair.source, source, original) : pair.source,
      target: withBranch(pair.target, target, branch),
      count: pair.count ?? count,
    };
    yield* wordingsOf(wording, languages);
  }
}
