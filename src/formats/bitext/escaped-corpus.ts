/** Corpora that went through Moses's tokeniser or a web page, and have `&apos;` and `&quot;` throughout. */
import { readAhead, rejoined } from '../../core/read-ahead.js';
import type { PairStream, TextPair } from '../../corpus/text-pair.js';

/** The pairs by which a corpus is judged. */
const HEAD_PAIRS = 20_000;
/** A corpus may quote an entity, as a manual of HTML does. An escaped one has it this many times as often as the mark. */
const ESCAPED_TO_PLAIN = 10;
const LEAST_ESCAPED_SHARE = 0.001;

/** Each mark that no ordinary text needs to escape, and its entities. */
const MARKS: readonly { plain: RegExp; escaped: RegExp }[] = [
  { plain: /'/, escaped: /&(?:apos|#0?39|#x27);/ },
  { plain: /"/, escaped: /&(?:quot|#0?34|#x22);/ },
];
const NAMED: Readonly<Record<string, string>> = { amp: '&', lt: '<', gt: '>', apos: "'", quot: '"' };
/** Those five, also by number, and Moses's brackets and bar. */
const ENTITY = /&(?:(amp|lt|gt|apos|quot)|#0?(3[489]|6[02]|9[13]|124|x2[267]|x3[cCeE]));/g;

/** A single sentence may be about an entity, so it takes several. */
function isEscaped(pairs: readonly TextPair[]): boolean {
  let evidence = 0;
  for (const texts of [pairs.map((pair) => pair.source), pairs.map((pair) => pair.target)]) {
    const count = (pattern: RegExp): number => texts.filter((text) => pattern.test(text)).length;
    for (const { plain, escaped } of MARKS) {
      const entities = count(escaped);
      if (entities > 0 && entities >= ESCAPED_TO_PLAIN * count(plain)) evidence += entities;
    }
  }
  return evidence >= Math.max(2, LEAST_ESCAPED_SHARE * pairs.length);
}

const unescaped = (text: string): string =>
  text.replace(ENTITY, (_, name, code) => NAMED[name] ?? String.fromCharCode(Number(`0${code}`)));

const unescapedPair = (pair: TextPair): TextPair => ({
  ...pair,
  source: unescaped(pair.source),
  target: unescaped(pair.target),
});

/** Undoes one level of escaping if the corpus is escaped throughout, and then calls `notice`. */
export async function* withoutEscapes(pairs: PairStream, notice: () => void): PairStream {
  const { head, rest } = await readAhead(pairs, HEAD_PAIRS, (batch) => batch.length);
  if (!isEscaped(head.flat())) return yield* rejoined(head, rest);
  notice();
  for await (const batch of rejoined(head, rest)) yield batch.map(unescapedPair);
}
