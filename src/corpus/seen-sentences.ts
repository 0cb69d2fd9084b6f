import { decodeText, type EncodedText } from './corpus.js';

const keyOf = (tokens: readonly string[]): string => tokens.join(' ').toLowerCase();

/** The places of the test sentences that occur in training too, whatever their case. */
export function seenSentences(test: EncodedText, training: EncodedText): number[] {
  const keys = Array.from(decodeText(test), keyOf);
  const unseen = new Set(keys);
  for (const tokens of decodeText(training)) unseen.delete(keyOf(tokens));
  return keys.flatMap((key, sentence) => (key === '' || unseen.has(key) ? [] : [sentence]));
}
