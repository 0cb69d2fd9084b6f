/** A language code in the form used for comparing: `en_US` and `EN-us` give `en-us`. */
export function normalizeLanguage(code: string): string {
  return code.trim().toLowerCase().replaceAll('_', '-');
}

/** The code without its region or script: `EN-US` gives `en`. */
export function baseLanguage(code: string): string {
  return normalizeLanguage(code).split('-')[0];
}

/**
 * How well a code in a file serves for the one asked for: 2 if they are the same, 1 if one only adds a region or
 * script to the other (`en` and `en-US`), else 0 (`en-GB` and `en-US`).
 */
export function languageMatch(asked: string, found: string): number {
  const [first, second] = [normalizeLanguage(asked), normalizeLanguage(found)];
  if (first === second) return 2;
  return first.startsWith(`${second}-`) || second.startsWith(`${first}-`) ? 1 : 0;
}
