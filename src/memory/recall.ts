/** Answers a message or a sentence with its stored translation, fitted to its codes, line breaks and access key. */
import type { Sides } from '../corpus/corpus.js';
import { type AccessKey, type KeyedText, takeAccessKey } from '../message/access-keys.js';
import { argumentOrderFault } from '../message/argument-order.js';
import { withLineBreaks } from '../message/line-breaks.js';
import type { PluralCategory } from '../message/plurals.js';
import { CAPITALISED, type CaseRules, isShouted, LOWER, shapeOf } from '../text/casing.js';
import { codesIn, mapCodes } from '../text/codes.js';
import { detokenize } from '../text/detokenizer.js';
import { splitTokens } from '../text/whitespace.js';
import type { Glossary } from '../translate/glossary.js';
import type { Truecaser } from '../truecase/truecaser.js';
import type { StoredTranslation } from './trained-memory.js';
import type { TranslationMemory } from './translation-memory.js';

export interface RecallOptions {
  readonly key?: AccessKey;
  readonly plural?: PluralCategory;
  readonly context?: string;
  /** The text with its access key, which is how some memories know it. */
  readonly keyed?: string;
}

export interface Recalled extends KeyedText {
  /** As it was stored, with its key where the translator put it. */
  readonly keyed: string;
  readonly tokens: readonly string[];
  /** The stored pair, if its source is known. */
  readonly pair?: Sides<string>;
}

interface RecallSettings {
  readonly language: string;
  readonly tokenized?: boolean;
  readonly tokenizers: Sides<(text: string) => string[]>;
  readonly glossary: Glossary;
  /** Of the target language. */
  readonly rules: CaseRules;
  readonly truecaser?: Truecaser;
}

/** A translator may number placeholders in order to move them: `%2$s`. */
const codeList = (text: string): string =>
  codesIn(text)
    .map((code) => code.replace(/%\d+\$/g, '%'))
    .sort()
    .join('\n');
const LINE_BREAK = /[\n\r\u0085\u2028\u2029]/;
const countOf = (text: string, character: string): number => text.split(character).length;

/** A text's words, less its codes. */
const wordsIn = (text: string): string[] => mapCodes(text, () => ' ').match(/\p{L}+/gu) ?? [];

/** The stored text with the source's codes in place of those of its own source. */
function withCodes({ text, source, sourceCodes }: StoredTranslation, codes: readonly string[]): string {
  const unused = [...(source === undefined ? (sourceCodes ?? codes) : codesIn(source))];
  return mapCodes(text, (code) => {
    const at = unused.indexOf(code);
    if (at >= 0) unused[at] = '';
    return codes[at] ?? code;
  });
}

export class Recall {
  constructor(
    private readonly memory: TranslationMemory,
    private readonly settings: RecallSettings,
  ) {}

  /** What was learnt for this very text, unless it goes against the glossary. */
  confirmed(source: string, options: RecallOptions): Recalled | undefined {
    const pair = this.memory.confirmed(source, options);
    // One line in must give one line out.
    if (!pair || (LINE_BREAK.test(pair.target) && !LINE_BREAK.test(source))) return undefined;
    if (argumentOrderFault(pair, pair.formats)) return undefined;
    const { tokenizers, glossary } = this.settings;
    const { text } = takeAccessKey(pair.target);
    const tokens = tokenizers.target(text);
    const hasTerms = glossary.isFollowed(tokenizers.source(takeAccessKey(source).text), tokens);
    return hasTerms ? { text, keyed: pair.target, tokens, pair } : undefined;
  }

  /** The best stored translation that follows the glossary, and keeps the source's codes and layout. */
  find(source: string, { key, plural, context, keyed = source }: RecallOptions = {}): Recalled | undefined {
    for (const stored of this.memory.exact(source, keyed, { hasKey: key !== undefined, plural, context })) {
      const fitted = this.fit(stored, source, key);
      if (fitted) return fitted;
    }
    return undefined;
  }

  private fit(stored: StoredTranslation, source: string, key: AccessKey | undefined): Recalled | undefined {
    const { language, tokenized, tokenizers, glossary } = this.settings;
    const storedSource = stored.source ?? stored.sourceCodes?.join(' ') ?? source;
    if (argumentOrderFault({ source: storedSource, target: stored.text })) return undefined;
    const cased = this.withCapitals(withCodes(stored, codesIn(source)), stored.source ?? source, source);
    if (cased === undefined) return undefined;
    const raw = stored.tokenized && !tokenized ? detokenize(splitTokens(cased), language) : cased;
    const hasItsLines =
      countOf(raw, '\n') === countOf(source, '\n') && LINE_BREAK.test(raw) === LINE_BREAK.test(source);
    const laidOut = hasItsLines
      ? raw
      : withLineBreaks(
          raw
            .split(LINE_BREAK)
            .map((line) => line.trim())
            .filter(Boolean)
            .join(' '),
          source,
        );
    const written = tokenized ? tokenizers.target(raw).join(' ') : laidOut;
    // A marker inside a word is a key, unless the source has such a name itself.
    const knowsAll = (): boolean => key !== undefined || !/[_&]/.test(source);
    const found = tokenized ? { text: written } : takeAccessKey(written, knowsAll);
    const tokens = tokenizers.target(found.text);
    const keepsLayout =
      tokenized || ['\n', '\t'].every((character) => countOf(written, character) === countOf(source, character));
    const isFit =
      keepsLayout &&
      codeList(found.text) === codeList(source) &&
      !argumentOrderFault({ source, target: found.text }) &&
      glossary.isFollowed(tokenizers.source(source), tokens);
    const pair = stored.source === undefined ? undefined : { source: stored.source, target: stored.text };
    return isFit ? { ...found, keyed: written, tokens, pair } : undefined;
  }

  /** Follows the source in its first letter. Undefined where capitals make another word, as `IT` and `it`. */
  private withCapitals(translation: string, storedSource: string, source: string): string | undefined {
    const { rules, truecaser } = this.settings;
    const [before, now] = [wordsIn(takeAccessKey(storedSource, () => true).text), wordsIn(source)];
    const isAcronym = (word = ''): boolean => isShouted([word]);
    if (now.some((word, at) => isAcronym(word) !== isAcronym(before[at]))) return undefined;
    const [was, is] = [before, now].map(([first = '']) => shapeOf(first));
    if (was === LOWER && is === CAPITALISED) return rules.capitalise(translation);
    if (was !== CAPITALISED || is !== LOWER) return translation;
    return translation.replace(/(?<=^[^\p{L}%{$<]*)\p{L}+/u, (word) => truecaser?.truecase([word])[0] ?? word);
  }
}
