/** Gives a translation's lower-cased tokens their capitals. */
import { packLink } from '../corpus/links.js';
import type { Meaning } from '../meaning/meaning.js';
import type { Sentence } from '../message/message.js';
import { CAPITALISED, shapeOf } from '../text/casing.js';
import { sentenceRole } from '../text/sentences.js';
import type { Truecaser } from '../truecase/truecaser.js';
import type { TracedToken } from './draft.js';
import type { PhraseSource } from './line-translation.js';

/** `iPhone`, `PDF`, `McDonald` */
const IRREGULAR = /\p{L}\p{Lu}/u;
/** `%s-datei`, whose word is cased as it would be alone. */
const WORD_AFTER_CODE = /^(.*[^\p{L}].*-)(\p{Ll}{3,})$/u;

const TRANSLATING: ReadonlySet<PhraseSource> = new Set(['table', 'glossary', 'memory', 'learnt']);

interface Casing {
  readonly truecaser: Truecaser;
  readonly meaning: Meaning;
  /** The positions of the source's names. */
  readonly names: readonly number[];
}

export function withCapitals(
  tokens: readonly TracedToken[],
  { pieces, pairs }: Sentence,
  casing: Casing,
): TracedToken[] {
  const { truecaser, meaning, names } = casing;
  const { rules } = meaning;
  const sources = pieces.map(({ text }) => text);
  const isWord = (token: string): boolean => sentenceRole(token) === 'word';
  const [sourceStart, targetStart] = [sources.findIndex(isWord), tokens.findIndex(({ text }) => isWord(text))];
  const styleMarks = 2 * pairs.filter(({ kind }) => kind === 'style').length;
  const isUnchanged =
    tokens.length >= pieces.length - styleMarks &&
    tokens.every(({ piece = -1 }, at) => piece > (tokens[at - 1]?.piece ?? -1));

  /** The spelling that a token has whatever the truecaser says, if it has one. */
  const ownSpelling = ({ text, piece, phrase, links, spelling }: TracedToken, at: number): string | undefined => {
    if (piece !== undefined && pieces[piece].code !== undefined) return undefined;
    const isCopy = !TRANSLATING.has(phrase.kind);
    // A copied word may have been split at its hyphens.
    const part = isCopy ? sources[links[0]]?.split('-').find((form) => rules.source.lower(form) === text) : undefined;
    // A common word in capitals, as `FILE` in a usage line, has them on purpose.
    const isStressed = (place: number): boolean =>
      /^\p{Lu}{4,}$/u.test(sources[place]) && meaning.names.isCommonWord(rules.source.lower(sources[place]));
    if (piece === undefined && phrase.kind !== 'glossary' && links.length > 0 && links.every(isStressed))
      return rules.target.upper(text);
    if (piece === undefined) return spelling ?? part;
    const written = sources[piece];
    if (isUnchanged || names.includes(piece) || IRREGULAR.test(written)) return written;
    if (!isCopy) return spelling;
    const lower = rules.source.lower(written);
    const hasMoved = piece === sourceStart && at !== targetStart && shapeOf(written) === CAPITALISED;
    return hasMoved && meaning.names.looksCommon(lower) ? lower : written;
  };
  const own = tokens.map(ownSpelling);
  const parts = tokens.map(({ text, piece }) =>
    piece !== undefined && pieces[piece].code && text !== pieces[piece].code ? WORD_AFTER_CODE.exec(text) : null,
  );
  const links = tokens.flatMap((token, at) => token.links.map((place) => packLink(place, at)));
  const words = tokens.map(({ text }, at) => own[at] ?? parts[at]?.[2] ?? text.replaceAll('i\u0307', 'i'));
  const cased = truecaser.recase(words, { tokens: sources, links });
  return tokens.map((token, at) => {
    if (parts[at]) return { ...token, text: parts[at][1] + cased[at] };
    const isCode = token.piece !== undefined && pieces[token.piece].code !== undefined;
    // A copy that comes to start the sentence still takes a capital.
    return isCode
      ? token
      : { ...token, text: own[at] !== undefined && (at !== targetStart || isUnchanged) ? own[at] : cased[at] };
  });
}
