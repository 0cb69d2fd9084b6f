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

export function unescapeMoses(word: string): string {
  return word.replace(/&#?\w+;/g, (entity) => CHARACTERS.get(entity) ?? entity);
}
