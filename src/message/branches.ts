/** Translates a message that has choices. Each branch is translated inside its whole sentence, so that words agree. */
import { InputError } from '../core/errors.js';
import type { Sides } from '../corpus/corpus.js';
import { isSameLanguage } from '../text/languages.js';
import { type Branch, type Choice, findChoice } from './choices.js';
import { numbersByCategory, pluralRulesOf } from './plurals.js';

/** Translates a message that has no choice. `count` is a number that it is the plural form for. */
export type TranslateVariant = (text: string, count: number | undefined) => string;

/** Each choice multiplies the wordings to translate. Real messages have a few dozen at most. */
const MOST_VARIANTS = 1000;

type CountedBranch = Branch & { readonly count?: number };

/** While its branch is out of the plural, `#` is written as an argument, which keeps its meaning anywhere. */
const numberOf = ({ name }: Choice): string => `{${name}, number, #}`;

/** Changes what lies outside all braces and ICU's quotations. */
function mapOutermost(text: string, from: string, to: string): string {
  let [result, depth] = ['', 0];
  for (let at = 0; at < text.length; ) {
    const quoted = text[at] === "'" ? /^'(?:'|[{}#][^']*')/.exec(text.slice(at, at + 200))?.[0] : undefined;
    const isFound = depth === 0 && text.startsWith(from, at);
    const step = isFound ? from : (quoted ?? text[at]);
    if (!isFound) depth += Number(step === '{') - Number(step === '}');
    result += isFound ? to : step;
    at += step.length;
  }
  return result;
}

/** The message with one branch in place of its choice. */
export function withBranch(message: string, choice: Choice, { text }: Branch): string {
  const own = choice.pluralType ? mapOutermost(text, '#', numberOf(choice)) : text;
  return message.slice(0, choice.start) + own + message.slice(choice.end);
}

/** The branches that the target language needs, each with the source's text for the numbers that it serves. */
function targetBranches(choice: Choice, languages: Sides<string>): CountedBranch[] {
  const { branches, pluralType, name } = choice;
  const rules = pluralType && pluralRulesOf(languages.target, pluralType);
  if (!pluralType) return [...branches];
  const exact = branches
    .filter(({ selector }) => selector.startsWith('='))
    .map((branch) => ({ ...branch, count: Number(branch.selector.slice(1)) }));
  if (!rules || isSameLanguage(languages.source, languages.target)) return [...branches];
  const branchFor = (selector: string | undefined) => branches.find((branch) => branch.selector === selector);
  const [sourceRules, other] = [pluralRulesOf(languages.source, pluralType), branchFor('other') ?? branches[0]];
  const showsNumber = ({ text }: Branch): boolean => text.includes('#') || text.includes(`{${name}`);
  // "A file" cannot stand for the 21 that Russian's `one` also serves.
  const single = branchFor('one');
  const isOnlyForOne = single && pluralType === 'cardinal' && !showsNumber(single) && showsNumber(other);
  const needed = numbersByCategory(rules).map(([selector, numbers]) => {
    const count = selector === 'other' ? (numbers.find((number) => number > 1) ?? 2) : numbers[0];
    const own =
      selector === 'other'
        ? other
        : (branchFor(sourceRules?.select(count) ?? (count === 1 ? 'one' : 'other')) ?? other);
    const { text } = own === single && isOnlyForOne && numbers.length > 1 ? other : own;
    return { ...(branchFor(selector) ?? other), selector, text, count };
  });
  const losesSingle = isOnlyForOne && !branchFor('=1') && !needed.some(({ text }) => text === single.text);
  const all = [...exact, ...(losesSingle ? [{ ...single, selector: '=1', count: 1 }] : []), ...needed];
  const gap = /^\}(\s*)/.exec(branches[1]?.lead ?? '')?.[1] ?? ' ';
  const [, opening, brace] = /^(.*?)[^\s,]+(\s*\{)$/s.exec(branches[0].lead) ?? [];
  return all.map((branch, at) => ({ ...branch, lead: `${at === 0 ? opening : `}${gap}`}${branch.selector}${brace}` }));
}

/** How much of their start the texts share, up to a space that lies outside all braces and tags. */
function sharedStart(texts: readonly string[], number: string, direction: 1 | -1): number {
  const [first, ...others] = direction === 1 ? texts : texts.map((text) => text.split('').reverse().join(''));
  const stop = direction === 1 ? number : number.split('').reverse().join('');
  let [shared, depth] = [0, 0];
  for (let at = 0; at < first.length - 1 && !first.startsWith(stop, at); at++) {
    if (others.some((text) => text[at] !== first[at] || at === text.length - 1)) break;
    // ICU's tags must close in the branch that opens them.
    if (/[<>]/.test(first[at])) break;
    depth += direction * (Number(first[at] === '{') - Number(first[at] === '}'));
    if (depth === 0 && /[\s.?!:。]/.test(first[at])) shared = at + 1;
  }
  return shared;
}

/** What stood round the choice stays outside it, as far as the translations agree. */
function splitShared(texts: readonly string[], before: string, after: string, number: string) {
  const fits = (text: string): boolean =>
    text.startsWith(before) && text.endsWith(after) && text.length >= before.length + after.length;
  if (texts.every(fits)) return { start: before.length, end: after.length };
  const start = before === '' ? 0 : sharedStart(texts, number, 1);
  const rests = texts.map((text) => text.slice(start));
  return { start, end: after === '' ? 0 : sharedStart(rests, number, -1) };
}

/** In ICU an apostrophe before a brace would start a quotation, and in Java any would. */
function translateQuoted(text: string, isJava: boolean, translate: (text: string) => string): string {
  const literals: string[] = [];
  const plain = text.replace(/''|'[{}#|][^']*'/g, (quoted) => (quoted === "''" ? "'" : `{_${literals.push(quoted)}}`));
  const translation = translate(plain);
  if (translation === plain) return text;
  return translation
    .replace(isJava || text.includes("''") ? /'/g : /'(?=[{}#<|])|'$/g, "''")
    .replace(/\{_(\d+)\}/g, (code, number) => literals[number - 1] ?? code);
}

/** Java's `MessageFormat` writes an apostrophe twice. */
export function hasJavaQuotes(text: string): boolean {
  return text.includes("''") && /\{\d+[,}]/.test(text);
}

export function translateBranches(message: string, languages: Sides<string>, translate: TranslateVariant): string {
  let variants = 0;
  const expand = (text: string, count: number | undefined, isJava: boolean): string => {
    const choice = findChoice(text);
    if (!choice) {
      if (++variants > MOST_VARIANTS) throw new InputError(`the message has over ${MOST_VARIANTS} wordings. Split it.`);
      return translateQuoted(text, isJava, (plain) => translate(plain, count));
    }
    const [before, after, number] = [text.slice(0, choice.start), text.slice(choice.end), numberOf(choice)];
    const branches = targetBranches(choice, languages);
    const texts = branches.map((branch) =>
      expand(withBranch(text, choice, branch), count ?? branch.count, choice.isJava),
    );
    const { start, end } = splitShared(texts, before, after, number);
    const written = branches.map(({ lead }, at) => {
      const own = texts[at].slice(start, texts[at].length - end);
      // Inside another choice, `#` would be that one's number.
      return lead + mapOutermost(own, number, '#').replaceAll(number, `{${choice.name}, number}`);
    });
    return texts[0].slice(0, start) + written.join('') + choice.tail + texts[0].slice(texts[0].length - end);
  };
  return expand(message, undefined, hasJavaQuotes(message));
}
