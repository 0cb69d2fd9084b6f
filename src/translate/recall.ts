/** Answers a message or a sentence with its stored translation, fitted to its codes, line breaks and access key. */
import type { Sides } from '../corpus/corpus.js';
import type { ExtraOption } from '../decode/translation.js';
import { type AccessKey, type KeyedText, takeAccessKey } from '../message/access-keys.js';
import { withLineBreaks } from '../message/line-breaks.js';
import type { PluralCategory } from '../message/plurals.js';
import type { CaseRules } from '../text/casing.js';
import { codesIn, mapCodes } from '../text/codes.js';
import { detokenize } from '../text/detokenizer.js';
import { splitTokens } from '../text/whitespace.js';
import type { Glossary } from './glossary.js';
import { Memory, type MemoryData } from './memory.js';

export interface RecallOptions {
  readonly key?: AccessKey;
  readonly plural?: PluralCategory;
  /** The text with its access key, which is how some memories know it. */
  readonly keyed?: string;
}

export interface Recalled extends KeyedText {
  /** As it was stored, with its key where the translator put it. */
  readonly keyed: string;
  readonly tokens: readonly string[];
}

interface RecallSettings {
  readonly language: string;
  readonly tokenized?: boolean;
  readonly tokenizers: Sides<(text: string) => string[]>;
  readonly glossary: Glossary;
  readonly rules: CaseRules;
}

/** A translator may number placeholders in order to move them: `%2$s`. */
const codeList = (text: string): string =>
  codesIn(text)
    .map((code) => code.replace(/%\d+\$/g, '%'))
    .sort()
    .join('\n');
const countOf = (text: string, character: string): number => text.split(character).length;

export class Recall {
  private readonly memory: Memory;

  constructor(
    data: MemoryData,
    private readonly settings: RecallSettings,
  ) {
    this.memory = new Memory(data);
  }

  /** Undefined if there is none, or if it goes against the glossary or would change the source's codes or layout. */
  find(source: string, { key, plural, keyed = source }: RecallOptions = {}): Recalled | undefined {
    const { language, tokenized, tokenizers } = this.settings;
    const tokens = tokenizers.source(source);
    const context = { hasKey: key !== undefined, plural };
    const stored =
      this.memory.lookUp(tokens, context) ?? (key && this.memory.lookUp(tokenizers.source(keyed), context));
    if (!stored) return undefined;
    const codes = codesIn(source);
    const unused = [...(stored.sourceCodes ?? codes)];
    const withOwnCodes = mapCodes(stored.text, (code) => {
      const at = unused.indexOf(code);
      if (at >= 0) unused[at] = '';
      return codes[at] ?? code;
    });
    const isTokenized = this.memory.data.tokenized;
    const raw = isTokenized && !tokenized ? detokenize(splitTokens(withOwnCodes), language) : withOwnCodes;
    const written = tokenized ? tokenizers.target(raw).join(' ') : withLineBreaks(raw, source);
    const knowsAll = key && ((): boolean => true);
    const found = tokenized ? { text: written } : takeAccessKey(written, knowsAll);
    const targetTokens = tokenizers.target(found.text);
    const keepsLayout =
      tokenized || ['\n', '\t'].every((character) => countOf(written, character) === countOf(source, character));
    const isFit = keepsLayout && codeList(found.text) === codeList(source) && this.hasTerms(tokens, targetTokens);
    return isFit ? { ...found, keyed: written, tokens: targetTokens } : undefined;
  }

  private hasTerms(source: readonly string[], target: readonly string[]): boolean {
    const terms = this.settings.glossary.optionsFor(source);
    const spaced = (words: readonly string[]): string => ` ${this.settings.rules.lower(words.join(' '))} `;
    const isUsed = ({ start }: ExtraOption): boolean =>
      terms.some((term) => term.start === start && spaced(target).includes(spaced(term.target)));
    return terms.every(isUsed);
  }
}
