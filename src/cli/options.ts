import { InvalidArgumentError } from 'commander';
import type { Sides } from '../corpus/corpus.js';
import type { OutputOptions } from '../io/output/output-step.js';
import type { RuntimeOptions } from '../runtime/runtime.js';
import type { TokenizingRequest } from '../text/tokenizer.js';

/** Parses an option's value as a whole number in [least, most]. */
export function wholeNumber(least: number, most: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

/** Parses an option's value as a language code. Codes become parts of file names, so little else is let through. */
export function languageCode(text: string): string {
  if (/^[\p{L}\p{N}][\p{L}\p{N}_@-]*$/u.test(text)) return text;
  throw new InvalidArgumentError('Give a language code, such as de or pt-BR.');
}

export function twoColumns(text: string): Sides<string> {
  const [source, target, ...more] = text.split(',').map((column) => column.trim());
  if (source && target && more.length === 0) return { source, target };
  throw new InvalidArgumentError('Give two headings or column numbers, as in English,German or 2,3.');
}

/** Parses an option's value as some of `names`, in any letter case, with commas between them. */
export function someOf<T extends string>(names: readonly T[]): (text: string) => T[] {
  return (text) =>
    text.split(',').map((item) => {
      const name = names.find((each) => each.toLowerCase() === item.trim().toLowerCase());
      if (!name) throw new InvalidArgumentError(`Choose from ${names.join(', ')}.`);
      return name;
    });
}

/** Gathers the values of an option that may be repeated. */
export const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];

/** Parses `hch=+'`, and adds it to those given before. */
export function addLetters(text: string, given: Readonly<Record<string, string>> = {}): Record<string, string> {
  const [, language, letters] = /^([\p{L}\p{N}_@-]+)=([^\s,]{1,100})$/u.exec(text) ?? [];
  if (!language)
    throw new InvalidArgumentError('Give a language code, = and its letters, with no space or comma, as in hch=+.');
  return { ...given, [language]: (Object.hasOwn(given, language) ? given[language] : '') + letters };
}

/** The values of `sharedOptions` and `outputOption`. */
export interface SharedFlags extends TokenizingRequest, OutputOptions, Pick<RuntimeOptions, 'threads' | 'seed'> {
  readonly encoding?: string;
  readonly json?: boolean;
  readonly quiet?: boolean;
  readonly out?: string;
}
