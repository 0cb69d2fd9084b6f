import { existsSync } from 'node:fs';
import { InputError } from '../core/errors.js';
import { packagePath } from '../runtime/package-info.js';
import type { ParserData } from '../syntax/parser/model.js';
import { baseLanguage, isSameLanguage, languageTag } from '../text/languages.js';
import { loadContainer, writeContainerFile } from './container.js';
import { PARSER_FORMAT } from './formats.js';

/** The languages whose parsers ship in the package. */
export const PARSER_LANGUAGES: readonly string[] = ['de', 'en', 'es'];

export function hasParser(language: string): boolean {
  return PARSER_LANGUAGES.includes(baseLanguage(language));
}

const LANGUAGE_CODE = /^[a-z]{2,3}(?:[-_@][a-z\d]{2,8})*$/i;

/** A corpus's sides are often called so, whatever their languages. */
const SIDE_NAMES = /^(?:src|tgt|trg)$/i;

const namesLanguage = (code: string): boolean => languageTag(code) !== 'und' && !SIDE_NAMES.test(code);

async function loadParserFile(file: string, textLanguage = 'und'): Promise<ParserData> {
  const parser = await loadContainer(file, PARSER_FORMAT);
  const { language = 'und' } = parser;
  if (!namesLanguage(language) || !namesLanguage(textLanguage) || isSameLanguage(language, textLanguage)) return parser;
  throw new InputError(
    `this parser is for ${language}, but the text is in ${textLanguage}. Check the language and the file.`,
    { file },
  );
}

/** Loads a language's shipped parser, or a model file, which is refused if it is for another language than the text's. */
export async function loadParser(languageOrFile: string, textLanguage?: string): Promise<ParserData> {
  if (!LANGUAGE_CODE.test(languageOrFile)) return loadParserFile(languageOrFile, textLanguage);
  if (hasParser(languageOrFile)) return loadParserFile(packagePath(`models/${baseLanguage(languageOrFile)}.twb`));
  if (existsSync(languageOrFile)) return loadParserFile(languageOrFile, textLanguage);
  throw new InputError(
    `no parser ships for "${languageOrFile}", only for ${PARSER_LANGUAGES.join(', ')}. ` +
      'Make one with "twinbank parser train", and name it with --model.',
  );
}

/** Stores a parser, for `loadParser` or `--model`. */
export function saveParser(path: string, model: ParserData): Promise<void> {
  return writeContainerFile(path, PARSER_FORMAT, model);
}
