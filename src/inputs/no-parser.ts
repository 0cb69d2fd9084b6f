import { UsageError } from '../core/errors.js';
import { mapSides, type Sides } from '../corpus/corpus.js';
import { languageMatch } from '../text/languages.js';

/** Which sides the codes of `--no-parser` name. */
export function sidesWithoutParser(languages: Sides<string>, codes: readonly string[] = []): Sides<boolean> {
  const { source, target } = languages;
  const stranger = codes.find((code) => !languageMatch(code, source) && !languageMatch(code, target));
  if (stranger) throw new UsageError(`--no-parser names ${stranger}, but the languages are ${source} and ${target}.`);
  return mapSides(languages, (language) => codes.some((code) => languageMatch(code, language) > 0));
}
