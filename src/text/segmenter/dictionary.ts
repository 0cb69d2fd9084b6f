/** Word boundaries from the dictionaries of ICU, which comes with the JavaScript engine. */

let segmenter: Intl.Segmenter | undefined;

function segmentsOf(text: string): Intl.Segments {
  segmenter ??= new Intl.Segmenter('und', { granularity: 'word' });
  return segmenter.segment(text);
}

export function dictionaryWords(text: string): string[] {
  return Array.from(segmentsOf(text), ({ segment }) => segment);
}

export function isDictionaryWord(text: string): boolean {
  return segmentsOf(text).containing(0)?.segment === text;
}
