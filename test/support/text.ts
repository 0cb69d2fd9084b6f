import fc from 'fast-check';
import { encodeText } from '../../src/corpus/corpus.js';

/** Encodes sentences whose tokens are separated by single spaces. */
export const textOf = (...lines: string[]) => encodeText(lines.map((line) => line.split(' ').filter(Boolean)));

/** Text that some format reserves. All of it is ordinary text to twinbank. */
export const RESERVED =
  String.raw`| ||| ( ) [ ] <s> </s> <unk> NULL __proto__ & &amp; &#124; < > " ' -LRB- _ # :: \ = , ; %s é 𝄞`.split(' ');

/** A token without whitespace, often made of reserved text. */
export const awkwardToken = fc
  .array(fc.constantFrom('a', 'b', 'Haus', '1', ...RESERVED), { minLength: 1, maxLength: 2 })
  .map((parts) => parts.join(''));
