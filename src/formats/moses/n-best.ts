/**
 * Moses's n-best lists. Values are unweighted, and the copied words' score is in the total only:
 *
 *     0 ||| the house ||| Distortion0= 0 LM0= -9.2 TranslationModel0= -1 -2 -1 -3 ||| -4.1 ||| 0=0 1-2=1
 */
import { InputError, type Place } from '../../core/errors.js';
import type { Span } from '../../core/rows.js';
import type { Sides } from '../../corpus/corpus.js';
import { type DecoderModel, weightsOf } from '../../decode/model.js';
import type { Translation } from '../../decode/translation.js';
import { inputName, readLineBatches, type TextOptions } from '../../io/text-input.js';
import { splitTokens } from '../../text/whitespace.js';
import { escapeMoses, unescapeMoses } from './escape.js';
import { scoreGroupsOf } from './scores.js';

export interface NBestEntry {
  /** From 0. */
  readonly sentence: number;
  readonly tokens: readonly string[];
  readonly features: Readonly<Record<string, readonly number[]>>;
  readonly score: number;
  readonly phrases?: readonly Sides<Span>[];
}

/** Gives a function that groups a translation's values under Moses's names, and any others under their own. */
export function featureGrouper(model: DecoderModel): (values: Translation['values']) => NBestEntry['features'] {
  const names = Object.keys(weightsOf(model));
  const shared = scoreGroupsOf(model);
  const own = names.filter((name) => !shared.some(({ scoreNames }) => scoreNames.includes(name)));
  const groups = [
    ...shared.filter(({ kind }) => kind !== 'UnknownWordPenalty'),
    ...own.map((name) => ({ name, scoreNames: [name] })),
  ].map(({ name, scoreNames }) => ({ name, indices: scoreNames.map((score) => names.indexOf(score)) }));
  return (values) => Object.fromEntries(groups.map(({ name, indices }) => [name, indices.map((at) => values[at])]));
}

const formatNumber = (value: number): string => String(Number(value.toFixed(5)));
const formatSpan = ({ start, end }: Span): string => (end === start + 1 ? `${start}` : `${start}-${end - 1}`);

/** One line, with its line feed. */
export function formatNBest(entry: NBestEntry, escapeWord: (word: string) => string = escapeMoses): string {
  const { sentence, tokens, features, score, phrases } = entry;
  const values = Object.entries(features).map(([name, group]) => `${name}= ${group.map(formatNumber).join(' ')}`);
  const fields = [sentence, tokens.map(escapeWord).join(' '), values.join(' '), formatNumber(score)];
  if (phrases)
    fields.push(phrases.map(({ source, target }) => `${formatSpan(source)}=${formatSpan(target)}`).join(' '));
  return `${fields.join(' ||| ')}\n`;
}

export function parseNBest(line: string, place: Place = {}): NBestEntry {
  const fault = (): InputError =>
    new InputError('an n-best line must read "number ||| words ||| Name= values ||| total".', place);
  const numberOf = (text = ''): number => {
    if (text === '' || !Number.isFinite(Number(text))) throw fault();
    return Number(text);
  };
  const [id, words, values, total, spans] = line.split('|||').map(splitTokens);
  if (total?.length !== 1 || !/^\d+$/.test(id.join(' '))) throw fault();
  const groups: [string, number[]][] = [];
  for (const item of values) {
    if (item.endsWith('=')) groups.push([item.slice(0, -1), []]);
    else if (groups.length === 0) throw fault();
    else groups[groups.length - 1][1].push(numberOf(item));
  }
  const phrases = spans?.map((item) => {
    const [, first, last = first, from, to = from] = /^(\d+)(?:-(-?\d+))?=(\d+)(?:-(-?\d+))?$/.exec(item) ?? [];
    return {
      source: { start: numberOf(first), end: numberOf(last) + 1 },
      target: { start: numberOf(from), end: numberOf(to) + 1 },
    };
  });
  const features = Object.fromEntries(groups);
  return { sentence: numberOf(id[0]), tokens: words.map(unescapeMoses), features, score: numberOf(total[0]), phrases };
}

export async function* readNBest(path: string, options: TextOptions = {}): AsyncGenerator<NBestEntry> {
  let line = 0;
  for await (const lines of readLineBatches(path, options)) {
    for (const text of lines) {
      line++;
      if (text.trim() !== '') yield parseNBest(text, { file: inputName(path), line });
    }
  }
}
