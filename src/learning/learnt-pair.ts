/** A pair that a person has confirmed, and the checks that it must pass. */
import { InputError } from '../core/errors.js';
import { mapSides, SIDES, type Sides } from '../corpus/corpus.js';
import { argumentOrderFault } from '../message/argument-order.js';
import { hasChoice } from '../message/choices.js';
import { codesIn, isMarkup, placeholderPattern } from '../text/codes.js';
import { isBlank } from '../text/whitespace.js';
import type { Segment } from '../translate/segment.js';

/** A source text and its translation, both as they are written. */
export interface LearntPair extends Sides<string>, Omit<Segment, 'text'> {}

/** UTF-16 code units in a side or in the context. */
export const MAX_LEARNT_LENGTH = 5000;
/** A side may be this many times as long as the other, plus the slack, in characters. Chinese needs about 4. */
const MOST_LENGTH_RATIO = 10;
const LENGTH_SLACK = 100;

const PLACEHOLDERS = new RegExp(placeholderPattern(), 'gu');

/** Those that take a value by their place count each time. A translator may number them, as `%2$s`, to move them. */
function placeholdersIn(text: string, formats: readonly string[] | undefined): string[] {
  const found = text.match(formats ? new RegExp(placeholderPattern(formats), 'gu') : PLACEHOLDERS) ?? [];
  const single = found
    .flatMap((run) => run.replace(/%\d+\$/g, '%').split(/(?<=[\w}])[:/.,\-_x×]*(?=[%{])/))
    .map((code) => code.replace(/\s/g, ''))
    .filter((code) => code !== '%%' && !code.startsWith('&'));
  return single.filter((code, at) => /^(?:%[^(<{]*\D|\{\})$/.test(code) || single.indexOf(code) === at);
}

/** A word in angle brackets, as `<none>`, may be translated, so only a tag that closes something counts. */
function tagsIn(text: string): string[] {
  const tags = text.includes('<') ? codesIn(text).filter((code) => isMarkup(code) && /^<\/|\/>$/.test(code)) : [];
  return tags.map((tag) => tag.replace(/\s[\s\S]*(?=\/>)/, ''));
}

/** The branches differ between languages, so only the arguments that choose them count. */
const choicesIn = (text: string): string[] => [
  ...new Set(Array.from(text.matchAll(/\{\s*(\w+)\s*,\s*(?:plural|select)/g), ([, name]) => `{${name}}`)),
];

function lacking(wanted: readonly string[], present: readonly string[]): string[] {
  const unused = [...present];
  return wanted.filter((code) => !unused.includes(code) || !unused.splice(unused.indexOf(code), 1));
}

function codeFault({ source, target, formats, count }: LearntPair): string | undefined {
  const codes = mapSides({ source, target }, (text) =>
    hasChoice(source) ? choicesIn(text) : [...placeholdersIn(text, formats), ...tagsIn(text)],
  );
  const [lost, added] = [lacking(codes.source, codes.target), lacking(codes.target, codes.source)];
  // A plural form for one small number may spell it out.
  const mayLose = count !== undefined && count <= 2 ? 1 : 0;
  if (lost.length <= mayLose && added.length === 0) return undefined;
  const faults = [lost.length > 0 && `lacks ${lost.join(' ')}`, added.length > 0 && `adds ${added.join(' ')}`];
  return `the placeholders or tags differ: the target ${faults.filter(Boolean).join(' and ')}.`;
}

/** Why a pair cannot be learnt, if it cannot. */
export function faultOf(pair: LearntPair): string | undefined {
  for (const field of [...SIDES, 'context'] as const) {
    const text = pair[field] ?? '';
    if (field !== 'context' && isBlank(text)) return `the ${field} is empty.`;
    if (text.length > MAX_LEARNT_LENGTH)
      return `the ${field} has ${text.length} characters, and the limit is ${MAX_LEARNT_LENGTH}. Split it.`;
  }
  const [shorter, longer] = SIDES.toSorted((first, second) => pair[first].length - pair[second].length);
  if (pair[longer].length > MOST_LENGTH_RATIO * pair[shorter].length + LENGTH_SLACK)
    return `the ${longer} is far too long to be a translation of the ${shorter}.`;
  return codeFault(pair) ?? (hasChoice(pair.source) ? undefined : argumentOrderFault(pair, pair.formats));
}

/** The pair's own fields, without the spaces at the ends of its sides. */
export function tidyPair({ source, target, context, formats, count }: LearntPair): LearntPair {
  return { source: source.trim(), target: target.trim(), context: context || undefined, formats, count };
}

export function checkedPair(pair: LearntPair): LearntPair {
  const fault = faultOf(pair);
  if (fault) throw new InputError(`the pair was not learnt: ${fault}`);
  return tidyPair(pair);
}
