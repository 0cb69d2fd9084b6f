import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { addTo } from '../core/counts.js';
import { InputError, UsageError } from '../core/errors.js';
import { groupBy } from '../core/maps.js';
import { type Reporter, silentReporter } from '../core/reporter.js';
import { awaitSides, mapSides, type Sides } from '../corpus/corpus.js';
import { noting, type PairStream } from '../corpus/text-pair.js';
import type { CorpusFormat, FileOptions, NamedLanguages, PairOptions } from '../formats/bitext/corpus-format.js';
import { formatOfFile } from '../formats/bitext/detect-format.js';
import { withoutEscapes } from '../formats/bitext/escaped-corpus.js';
import { readLineAligned } from '../formats/bitext/line-aligned.js';
import * as tripleBar from '../formats/bitext/triple-bar.js';
import { documentFormatOf } from '../formats/documents/document-format.js';
import { inputName, readHead, STANDARD_INPUT, sharedEncodingFor } from '../io/text-input.js';
import { isKnownCode } from '../text/language-names.js';
import { baseLanguage, languageMatch, normalizeLanguage } from '../text/languages.js';
import type { TokenizingRequest } from '../text/tokenizer.js';

/** A bilingual file, a stem (`train` for `train.de` and `train.en`), or two line-aligned files. */
export type CorpusInput = string | Sides<string>;

/** The files of a corpus, and how to read them. */
export interface CorpusRequest extends FileOptions, TokenizingRequest {
  /** They are concatenated. */
  readonly inputs: readonly CorpusInput[];
  /** Language codes. They may be left out when the first input names them. */
  readonly from?: string;
  readonly to?: string;
}

export interface OpenCorpus {
  readonly languages: Sides<string>;
  /** Every file that the pairs come from. */
  readonly files: readonly string[];
  /** Reads the pairs as raw text, from the start at each call. */
  pairs(): PairStream;
}

type Part = { readonly path: string; readonly format: CorpusFormat } | { readonly sides: Sides<string> };

const filesOf = (part: Part): string[] => ('sides' in part ? [part.sides.source, part.sides.target] : [part.path]);

const ESCAPED = 'the text is escaped throughout, so entities such as &apos; and &amp; are read as their characters.';

function isFile(path: string): boolean {
  try {
    return path === STANDARD_INPUT || !statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** The files `STEM.LANGUAGE` and `STEM.LANGUAGE.gz`, by language. A plain file comes before its zipped copy. */
function filesOfStem(stem: string): Map<string, string> {
  const prefix = `${basename(stem)}.`;
  const names = statSync(dirname(stem), { throwIfNoEntry: false })?.isDirectory() ? readdirSync(dirname(stem)) : [];
  const endings = names.filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
  const byLanguage = groupBy(endings.sort(), (ending) => ending.replace(/\.gz$/i, ''));
  const languages = [...byLanguage.keys()].filter((language) => !language.includes('.')).sort();
  return new Map(languages.map((language) => [language, `${stem}.${byLanguage.get(language)?.[0]}`]));
}

function stemSide(stem: string, language: string): string {
  const files = filesOfStem(stem);
  if (files.size === 0 && existsSync(stem))
    throw new InputError('this is a folder. Name a file or a stem in it.', { file: stem });
  const matching = (least: number): [string, string][] =>
    [...files].filter(([code]) => languageMatch(language, code) >= least);
  const asTyped = [...files].filter(([code]) => normalizeLanguage(code) === normalizeLanguage(language));
  const found = [asTyped, matching(2), matching(1)].find((entries) => entries.length === 1);
  if (found) return found[0][1];
  if (files.size === 0)
    throw new InputError(`no such file, and no ${basename(stem)}.${language} beside it. Check the path.`, {
      file: stem,
    });
  throw new InputError(`no such file. The stem has ${[...files.keys()].join(', ')}: check --from and --to.`, {
    file: `${stem}.${language}`,
  });
}

function stemSides(stem: string, languages: Sides<string>): Sides<string> {
  const sides = mapSides(languages, (language) => stemSide(stem, language));
  if (sides.source === sides.target)
    throw new UsageError(`both sides would be ${sides.source}. Check --from and --to.`);
  return sides;
}

/** By the file's name, or else by how it begins. A pipe can be read only once, so it must hold `a ||| b` lines. */
async function formatOf(path: string, options: FileOptions): Promise<CorpusFormat> {
  if (/\.conllu(\.gz)?$/i.test(path)) {
    const remedy = 'Name the corpus of their sentences, and give the trees with --source-trees and --target-trees.';
    throw new InputError(`this file holds one language's trees, not sentence pairs. ${remedy}`, { file: path });
  }
  const named = await formatOfFile(path, options);
  if (named) return named;
  const head = await readHead(path, { encoding: options.encoding ?? 'windows-1252' });
  const lines = head.split(/\r\n?|\n/, 100);
  const count = (separator: string): number => lines.filter((line) => line.includes(separator)).length;
  return count('\t') > count('|||') ? import('../formats/bitext/table-pairs.js') : tripleBar;
}

/** Most extensions of three letters are no language, so only those that `Intl` can name count. */
function languageInExtension(path: string): string | undefined {
  const code = /\.([a-z]{2,3}(?:[-_@][\w@-]+)?)$/.exec(path.replace(/\.gz$/, ''))?.[1];
  return code && (baseLanguage(code).length === 2 || isKnownCode(code)) ? code : undefined;
}

async function namedLanguages(input: CorpusInput, options: FileOptions): Promise<NamedLanguages> {
  if (typeof input !== 'string') {
    const { source, target } = mapSides(input, languageInExtension);
    return source && target && source !== target ? { all: [source, target], source } : { all: [] };
  }
  if (isFile(input)) return (await formatOf(input, options)).findLanguages(input, options);
  const all = [...filesOfStem(input).keys()];
  if (all.length === 0) throw new InputError('no such file or stem. Check the path.', { file: input });
  return { all };
}

function describeHoldings(input: CorpusInput, { all }: NamedLanguages): string {
  const name = typeof input === 'string' ? inputName(input) : input.source;
  if (all.length === 1) return `${name} names only one language, ${all[0]}`;
  return all.length > 0 ? `${name} holds ${all.join(', ')}` : `${name} does not name its languages`;
}

async function chooseLanguages(request: CorpusRequest): Promise<Sides<string>> {
  const { from, to, inputs } = request;
  if (from && to) return { source: from, target: to };
  const named = await namedLanguages(inputs[0], request);
  const otherThan = (code: string | undefined): string | undefined => {
    const others = named.all.filter((found) => !code || languageMatch(code, found) === 0);
    return others.length === 1 && named.all.length > 1 ? others[0] : undefined;
  };
  const isOtherSource = !to || (named.source !== undefined && languageMatch(to, named.source) === 0);
  const source = from ?? ((to && otherThan(to)) || (isOtherSource ? named.source : undefined));
  const target = to ?? otherThan(source);
  // A code from a file goes into the names of other files.
  if (source && target && /^[\p{L}\p{N}_@-]+$/u.test(source + target))
    return mapSides({ source, target }, (code) => (code === from || code === to ? code : normalizeLanguage(code)));
  throw new UsageError(`${describeHoldings(inputs[0], named)}. Choose the languages with --from and --to.`);
}

/** Notes the units that gave no pair. If none gave one, the error starts with what `describe` says. */
async function* countingSkipped(
  path: string,
  read: (skip: (reason: string) => void) => PairStream,
  describe: () => Promise<string>,
  reporter: Reporter,
): PairStream {
  const skipped = new Map<string, number>();
  let count = 0;
  const pairs = read((reason) => addTo(skipped, reason, 1));
  yield* noting(pairs, () => count++);
  if (skipped.size === 0) return;
  const reasons = [...skipped].map(([reason, units]) => `${units} ${reason}`).join(', ');
  if (count > 0)
    return reporter.note(`${path}: read ${count} ${count === 1 ? 'pair' : 'pairs'}; units skipped: ${reasons}.`);
  throw new InputError(`${await describe()}, and gives no pair; units skipped: ${reasons}.`);
}

function readFilePairs(path: string, format: CorpusFormat, options: PairOptions, reporter: Reporter): PairStream {
  const describe = async (): Promise<string> => describeHoldings(path, await format.findLanguages(path, options));
  return countingSkipped(path, (skip) => format.readPairs(path, options, skip), describe, reporter);
}

/** Two JSON or two Android files are matched by key, and any others by line. */
async function* readSides(sides: Sides<string>, options: PairOptions, reporter: Reporter): PairStream {
  const { encoding } = options;
  const { source: format, target: other } = await awaitSides(sides, (path) => documentFormatOf(path, { encoding }));
  if (format?.keyed !== other?.keyed)
    throw new InputError(`${sides.source} and ${sides.target} differ in format. Give two JSON or two Android files.`);
  if (!format?.keyed) return yield* readLineAligned(sides, options);
  const { readKeyedPairs } = await import('../formats/documents/keyed-pairs.js');
  const keyedFormat = { ...format, keyed: format.keyed };
  const describe = async (): Promise<string> => `${sides.target} translates no key of ${sides.source}`;
  yield* countingSkipped(sides.target, (skip) => readKeyedPairs(sides, keyedFormat, options, skip), describe, reporter);
}

/** Finds a corpus's files, formats and languages. The first reading notes how many units of a file gave no pair. */
export async function openCorpus(request: CorpusRequest, reporter: Reporter = silentReporter): Promise<OpenCorpus> {
  if (request.inputs.length === 0) throw new UsageError('name a corpus.');
  const languages = await chooseLanguages(request);
  const parts: Part[] = [];
  for (const input of request.inputs) {
    if (typeof input !== 'string') parts.push({ sides: input });
    else if (isFile(input)) parts.push({ path: input, format: await formatOf(input, request) });
    else parts.push({ sides: stemSides(input, languages) });
  }
  let readings = 0;
  return {
    languages,
    files: parts.flatMap(filesOf),
    async *pairs() {
      const notes = readings++ === 0 ? reporter : silentReporter;
      for (const part of parts) {
        const isShared = parts.length > 1 && 'path' in part;
        const encoding = isShared ? await sharedEncodingFor(part.path, request.encoding) : request.encoding;
        const options = { ...request, languages, encoding };
        const pairs =
          'sides' in part
            ? readSides(part.sides, options, notes)
            : readFilePairs(part.path, part.format, options, notes);
        const names = filesOf(part).map(inputName).join(' and ');
        const notice = (): void => notes.warn(`${names}: ${ESCAPED}`);
        // Tokenised text keeps its entities, as Moses's tables do.
        yield* request.tokenized ? pairs : withoutEscapes(pairs, notice);
      }
    },
  };
}
