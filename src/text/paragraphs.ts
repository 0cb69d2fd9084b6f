import { isUnspaced } from './scripts.js';
import { isBlank } from './whitespace.js';

/** Text that was wrapped to a width has no longer lines, apart from a few. */
const WIDEST_WRAP = 140;
/** The share of that width from which a line counts as full. */
const FULL_SHARE = 0.7;

/** Joins pieces of running text with spaces, except in scripts that have none. */
export function joinText(pieces: readonly string[]): string {
  const needsSpace = (index: number): boolean =>
    index > 0 && !(isUnspaced(pieces[index - 1].slice(-1)) && isUnspaced(pieces[index]));
  return pieces.map((piece, index) => (needsSpace(index) ? ` ${piece}` : piece)).join('');
}

/** The least length of a line that goes on in the next, or infinity if the text was not wrapped. */
function fullLength(lines: readonly string[]): number {
  const followed = lines.filter((line, index) => !isBlank(line) && !isBlank(lines[index + 1] ?? ''));
  const lengths = Uint32Array.from(followed, (line) => line.length).sort();
  const width = lengths[Math.floor(0.95 * lengths.length)];
  const broken = followed.filter(
    (line) => line.length >= FULL_SHARE * width && !/\p{Sentence_Terminal}\P{L}*$/u.test(line),
  );
  return width <= WIDEST_WRAP && broken.length > followed.length / 2 ? FULL_SHARE * width : Number.POSITIVE_INFINITY;
}

/** Each line of plain text is a paragraph, unless most lines are full and break off in mid-sentence. */
export function paragraphsOf(lines: readonly string[]): string[] {
  const full = fullLength(lines);
  const paragraphs: string[][] = [];
  lines.forEach((line, index) => {
    if (isBlank(line)) return;
    const above = lines[index - 1] ?? '';
    if (isBlank(above) || above.length < full) paragraphs.push([]);
    paragraphs[paragraphs.length - 1].push(line.trim());
  });
  return paragraphs.map(joinText);
}
