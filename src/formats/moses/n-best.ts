import type { Span } from '../../core/rows.js';
import type { Sides } from '../../corpus/corpus.js';
import { type DecoderModel, weightsOf } from '../../decode/model.js';
import type { Translation } from '../../decode/translation.js';
import { escapeMoses } from './escape.js';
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
