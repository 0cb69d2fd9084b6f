import { basename } from 'node:path';
import { InputError } from '../core/errors.js';
import { isWmtFile, readWmt, type WmtText } from '../formats/bitext/wmt.js';
import { inputName, readLines, STANDARD_INPUT, type TextOptions } from '../io/text-input.js';
import type { ScoreRequest } from '../jobs/score.js';
import { isKnownCode } from '../text/language-names.js';
import { baseLanguage, languageMatch } from '../text/languages.js';
import { isBlank } from '../text/whitespace.js';

/** Each file has one sentence a line, or is a WMT SGML or XML file. */
export interface ScoreFiles extends TextOptions {
  readonly hypotheses: string;
  readonly references: readonly string[];
  readonly against?: string;
  /** Chooses among the references of a WMT file. */
  readonly language?: string;
  /** These choose among the outputs in a WMT file. */
  readonly system?: string;
  readonly againstSystem?: string;
}

/** A text whose sentences have WMT's keys, or none. */
interface Text {
  readonly file: string;
  readonly lines: readonly string[];
  readonly keys?: readonly string[];
  readonly language?: string;
  /** The keys of the same file's source, of which some may have no reference. */
  readonly sourceKeys?: readonly string[];
}

export const NO_TRANSLATIONS =
  'no translations were given. Name their file before --ref, which takes every name after it.';

const keysOf = ({ segments }: WmtText): string[] => segments.map(({ key }) => key);

function fromWmt(file: string, text: WmtText, all: readonly WmtText[]): Text {
  const keys = keysOf(text);
  if (new Set(keys).size < keys.length) {
    throw new InputError('two segments have the same document and id, so they cannot be lined up.', { file });
  }
  const source = all.find(({ role }) => role === 'source');
  const lines = text.segments.map((segment) => segment.text);
  return { file, lines, keys, language: text.language, sourceKeys: source && keysOf(source) };
}

function cannotChoose(file: string, texts: readonly WmtText[], remedy: string): InputError {
  const held = texts.map(({ role, name, language }) => [role, name && `"${name}"`, language].filter(Boolean).join(' '));
  return new InputError(`${remedy} The file holds: ${held.join(', ')}.`, { file });
}

/** `test.de`, `test.deu` and `test.de.lc.gz` are German. So is `test.de.bak`, though `bak` is a code too. */
function languageInName(path: string): string | undefined {
  const codes = basename(path).split('.').slice(1).filter(isKnownCode);
  return codes.findLast((code) => code.length === 2) ?? codes.findLast((code) => baseLanguage(code).length === 2);
}

async function readPlain(path: string, options: TextOptions): Promise<Text> {
  return { file: inputName(path), lines: await readLines(path, options) };
}

async function readReferences(path: string, files: ScoreFiles): Promise<Text[]> {
  if (!isWmtFile(path)) return [{ ...(await readPlain(path, files)), language: languageInName(path) }];
  const all = await readWmt(path, files);
  const wanted = ({ role, language }: WmtText): boolean =>
    role === 'reference' && (!files.language || !language || languageMatch(files.language, language) > 0);
  const references = all.filter(wanted);
  if (references.length === 0) throw cannotChoose(path, all, 'there is no such reference here.');
  if (references.some(({ language }) => language !== references[0].language)) {
    throw cannotChoose(path, all, "choose the references' language with --lang.");
  }
  return references.map((text) => fromWmt(path, text, all));
}

async function readOutput(path: string, system: string | undefined, flag: string, options: TextOptions): Promise<Text> {
  if (!isWmtFile(path)) return readPlain(path, options);
  const all = await readWmt(path, options);
  const chosen = all.filter(({ role, name }) =>
    system === undefined ? role === 'hypothesis' || all.length === 1 : role !== 'source' && name === system,
  );
  if (chosen.length !== 1) throw cannotChoose(path, all, `name one system's output with ${flag}.`);
  return fromWmt(path, chosen[0], all);
}

/** The text's sentences in the order of the references. */
function linedUp(text: Text, guide: Text): (string | undefined)[] {
  const { lines, file } = text;
  const keys = text.keys ?? [guide.keys, guide.sourceKeys].find((each) => each?.length === lines.length);
  if (keys && guide.keys) {
    const byKey = new Map(keys.map((key, index) => [key, lines[index]]));
    return guide.keys.map((key) => byKey.get(key));
  }
  const expected = (guide.keys ?? guide.lines).length;
  if (lines.length >= expected && lines.slice(expected).every(isBlank)) return lines.slice(0, expected);
  const counts = `this has ${lines.length} lines, but ${guide.file} has ${expected}`;
  throw new InputError(`${counts}. Each needs one line for each sentence.`, { file });
}

/** The sentences that are scored, in order. */
function guideOf(references: readonly Text[], output: Text): Text {
  const [first] = references;
  // Translators may each have done a part of a WMT test set.
  if (first.keys) return { ...first, keys: [...new Set(references.flatMap(({ keys }) => keys ?? []))] };
  // Blank lines at the end count only if the output has them too.
  const written = first.lines.findLastIndex((line) => !isBlank(line)) + 1;
  if (written === 0) throw new InputError('the reference is empty.', { file: first.file });
  return { ...first, lines: first.lines.slice(0, Math.max(written, output.lines.length)) };
}

function translationsIn(output: Text, guide: Text): string[] {
  return linedUp(output, guide).map((line, index) => {
    if (line !== undefined) return line;
    throw new InputError(`there is no translation of the segment "${guide.keys?.[index]}".`, { file: output.file });
  });
}

/** Reads the texts that `scoreTranslations` takes. */
export async function readScoreFiles(files: ScoreFiles): Promise<ScoreRequest> {
  const references = (await Promise.all(files.references.map((path) => readReferences(path, files)))).flat();
  const output = await readOutput(files.hypotheses, files.system, '--system', files);
  if (files.hypotheses === STANDARD_INPUT && output.lines.length === 0) throw new InputError(NO_TRANSLATIONS);
  const rival = files.against && (await readOutput(files.against, files.againstSystem, '--against-system', files));
  const guide = guideOf(references, output);
  return {
    hypotheses: translationsIn(output, guide),
    references: references.map((reference) => linedUp(reference, guide)),
    against: rival ? translationsIn(rival, guide) : undefined,
    language: files.language ?? guide.language,
  };
}
