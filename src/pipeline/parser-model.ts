import { existsSync } from 'node:fs';
import { InputError } from '../core/errors.js';
import { type ContainerFormat, loadContainer, writeContainerFile } from '../io/container.js';
import type { ParserData } from '../syntax/parser/model.js';
import { baseLanguage } from '../text/languages.js';
import { packagePath } from './package-info.js';

export const PARSER_FORMAT: ContainerFormat<ParserData> = { kind: 'parser model', version: 1 };

/** The languages whose parsers ship in the package. */
export const PARSER_LANGUAGES: readonly string[] = ['de', 'en', 'es'];

export function hasParser(language: string): boolean {
  return PARSER_LANGUAGES.includes(baseLanguage(language));
}

const LANGUAGE_CODE = /^[a-z]{2,3}(?:[-_][a-z\d]{2,8})*$/i;

/** Loads a language's shipped parser, or a model file. */
export async function loadParser(languageOrFile: string): Promise<ParserData> {
  if (!LANGUAGE_CODE.test(languageOrFile)) return loadContainer(languageOrFile, PARSER_FORMAT);
  if (hasParser(languageOrFile)) return loadParser(packagePath(`models/${baseLanguage(languageOrFile)}.twb`));
  if (existsSync(languageOrFile)) return loadContainer(languageOrFile, PARSER_FORMAT);
  throw new InputError(
    `no parser ships for "${languageOrFile}", only for ${PARSER_LANGUAGES.join(', ')}. ` +
      'Make one with "twinbank parser train", and name it with --model.',
  );
}

export function saveParser(path: string, model: ParserData): Promise<void> {
  return writeContainerFile(path, PARSER_FORMAT, model);
}
