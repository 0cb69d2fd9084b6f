/** Moses reserves `|`, square brackets and XML's characters, so its tokeniser writes them as entities. */
const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '|': '&#124;',
  '<': '&lt;',
  '>': '&gt;',
  "'": '&apos;',
  '"': '&quot;',
  '[': '&#91;',
  ']': '&#93;',
};
const CHARACTERS = new Map(Object.entries(ENTITIES).map(([character, entity]) => [entity, character]));

export type WordEscape = (word: string) => string;

export function escapeMoses(word: string): string {
  return word.replace(/[&|<>'"[\]]/g, (character) => ENTITIES[character]);
}

/** For text that may be escaped already: only the bar, which would break a table's fields, becomes an entity. */
export function escapeBars(word: string): string {
  return word.replaceAll('|', ENTITIES['|']);
}

/**
 * For the words of text that was tokenised for Moses. They stay as they are unless one holds a bar. Then a literal
 * `&#124;` is another word, and becomes `&amp;#124;`, which in turn becomes `&amp;amp;#124;`.
 */
export function tokenizedEscape(words: readonly string[]): WordEscape {
  if (!words.some((word) => word.includes('|'))) return (word) => word;
  return (word) => escapeBars(word.replace(/&(?=(?:amp;)*#124;)/g, ENTITIES['&']));
}

export function unescapeMoses(word: string): string {
  return word.replace(/&#?\w+;/g, (entity) => CHARACTERS.get(entity) ?? entity);
}
