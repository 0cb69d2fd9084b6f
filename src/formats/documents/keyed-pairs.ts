/** Reads two JSON or two Android files as a corpus, by matching their keys. */
import type { Sides } from '../../corpus/corpus.js';
import type { PairStream, TextPair } from '../../corpus/text-pair.js';
import { decodeDocument } from '../../io/decode-document.js';
import { type Wording, wordingsOf } from '../../message/branch-pairs.js';
import { oneLine, type PairOptions } from '../bitext/corpus-format.js';
import type { DocumentFormat } from './document-format.js';
import { type KeyedFormat, stringsOf } from './keyed-file.js';
import { templateOf } from './keyed-plurals.js';
import { hasText, type Passage } from './passages.js';
import { tagText } from './tagged-text.js';

const textOf = ({ content }: Passage): string => oneLine(tagText(content, false).text);

/** Each choice multiplies a message's wordings. The first few teach all its words. */
const MOST_WORDINGS = 50;

function wordingsOrNone(pair: Wording, languages: Sides<string>): Wording[] {
  const wordings: Wording[] = [];
  try {
    for (const wording of wordingsOf(pair, languages)) if (wordings.push(wording) === MOST_WORDINGS) break;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  return wordings;
}

/** Each plural form of the target is paired with the source's form for the numbers that it serves. */
export async function* readKeyedPairs(
  paths: Sides<string>,
  { keyed, declaration }: Pick<DocumentFormat, 'declaration'> & { readonly keyed: KeyedFormat },
  { languages, encoding }: PairOptions,
  skip: (reason: string) => void,
): PairStream {
  const read = async (path: string): Promise<string> => (await decodeDocument(path, { declaration }, encoding)).text;
  const template = await templateOf(keyed, await read(paths.source), paths.source, languages);
  const targets = new Map(stringsOf(await keyed.read(await read(paths.target), paths.target)));
  const pairs: TextPair[] = [];
  for (const [path, source] of stringsOf(await keyed.read(template.text, paths.source))) {
    const [target, place] = [targets.get(path), template.strings.get(path)];
    targets.delete(path);
    if (!hasText(source) || !place) continue;
    if (!target || !hasText(target)) {
      skip('untranslated');
      continue;
    }
    const wordings = wordingsOrNone({ source: textOf(source), target: textOf(target), count: place.count }, languages);
    if (wordings.length === 0) skip('with faulty or unlike ICU choices');
    for (const wording of wordings) pairs.push({ ...wording, file: paths.source, line: place.line });
  }
  for (const _ of targets) skip('only in the target');
  yield pairs;
}
