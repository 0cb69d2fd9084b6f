import { mapSides, type Sides } from '../corpus/corpus.js';
import { packLink } from '../corpus/links.js';
import { Decoder } from '../decode/decoder.js';
import type { ExtraOption, TranslatedPhrase, Translation } from '../decode/translation.js';
import { PhraseTable } from '../phrases/phrase-table.js';
import { detokenize } from '../text/detokenizer.js';
import { tokenizerFor } from '../text/tokenizer.js';
import { Truecaser } from '../text/truecaser.js';
import { splitTokens } from '../text/whitespace.js';
import { Glossary, type GlossaryEntry } from './glossary.js';
import type {
  LineOptions,
  LineTranslation,
  PhraseSource,
  ScoredTranslation,
  TracedPhrase,
} from './line-translation.js';
import { restoreMarkupOrder } from './markup-order.js';
import { Memory } from './memory.js';
import type { TranslationModel } from './model.js';
import { SourcePreparer } from './source-preparer.js';

export interface TranslatorSettings {
  /** Splits on whitespace only, and leaves the output tokenised. */
  readonly tokenized?: boolean;
  /** Terms that must be used. They outrank the model's own glossary. */
  readonly glossary?: readonly GlossaryEntry[];
}

/** One sentence, and how the decoder's positions map back to it. */
interface Request {
  readonly tokens: readonly string[];
  readonly places: readonly number[];
  readonly prefix: readonly string[];
}

function kindOf({ kind, label }: Pick<TranslatedPhrase, 'kind' | 'label'>): PhraseSource {
  return kind === 'extra' ? (label as PhraseSource) : kind;
}

/** Raw text in, raw text out, on the calling thread. */
export class Translator {
  private readonly tokenizers: Sides<(text: string) => string[]>;
  private readonly preparer: SourcePreparer;
  private readonly decoder: Decoder;
  private readonly table: PhraseTable;
  private readonly glossary: Glossary;
  private readonly truecaser: Truecaser | undefined;
  private readonly memory: Memory | undefined;

  constructor(
    private readonly model: TranslationModel,
    private readonly settings: TranslatorSettings = {},
  ) {
    this.tokenizers = mapSides(model.languages, (language) => tokenizerFor(language, settings.tokenized));
    this.preparer = new SourcePreparer(model, settings.tokenized);
    this.decoder = new Decoder(model.decoder);
    this.table = new PhraseTable(model.decoder.table);
    this.glossary = new Glossary([model.glossary ?? [], settings.glossary ?? []], this.tokenizers);
    this.truecaser = model.truecaser && new Truecaser(model.truecaser);
    this.memory = model.memory && new Memory(model.memory);
  }

  translate(line: string, options: LineOptions = {}): LineTranslation {
    const sourceTokens = this.tokenizers.source(line);
    const prefix = this.tokenizers.target(options.prefix ?? '');
    const terms = this.glossary.optionsFor(sourceTokens);
    const stored = options.nBest ? undefined : this.recall(sourceTokens, prefix, terms);
    if (stored) return { ...stored, sourceTokens };

    const { input, places } = this.preparer.prepare(sourceTokens, terms);
    const folded = this.truecaser ? prefix.map((token) => token.toLowerCase()) : prefix;
    const decoded = this.decoder.translate({ ...input, prefix: folded.length > 0 ? folded : undefined }, options);
    const finished = decoded.map((translation) => this.finish(translation, { tokens: sourceTokens, places, prefix }));
    const nBest = options.nBest ? finished.map((entry, at) => ({ ...entry, values: decoded[at].values })) : undefined;
    return { ...finished[0], sourceTokens, nBest };
  }

  private join(tokens: readonly string[]): string {
    return this.settings.tokenized ? tokens.join(' ') : detokenize(tokens, this.model.languages.target);
  }

  /** The stored translation, unless it goes against the prefix or the glossary. */
  private recall(
    tokens: readonly string[],
    prefix: readonly string[],
    terms: readonly ExtraOption[],
  ): ScoredTranslation | undefined {
    const text = this.memory?.lookUp(tokens);
    if (text === undefined) return undefined;
    const wasTokenized = this.model.memory?.tokenized;
    const targetTokens = wasTokenized ? splitTokens(text) : tokenizerFor(this.model.languages.target)(text);
    const spaced = (words: readonly string[]): string => ` ${words.join(' ').toLowerCase()} `;
    const isUsed = ({ start }: ExtraOption): boolean =>
      terms.some((term) => term.start === start && spaced(targetTokens).includes(spaced(term.target)));
    if (!terms.every(isUsed) || prefix.some((token, at) => token !== targetTokens[at])) return undefined;
    const phrase: TracedPhrase = {
      source: { start: 0, end: tokens.length },
      sourcePositions: [...tokens.keys()],
      target: { start: 0, end: targetTokens.length },
      kind: 'memory',
      origin: 'corpus',
      unknown: false,
      alternatives: [],
    };
    const translation = wasTokenized || this.settings.tokenized ? this.join(targetTokens) : text;
    return { translation, score: 0, targetTokens, phrases: [phrase] };
  }

  private finish(decoded: Translation, request: Request): ScoredTranslation {
    const phrases = decoded.phrases.map((phrase) => this.trace(phrase, request.places));
    const tokens = this.truecaser ? this.recase(this.truecaser, decoded, request) : [...decoded.tokens];
    restoreMarkupOrder(tokens, phrases);
    for (const [at, token] of request.prefix.entries()) tokens[at] = token;
    return { translation: this.join(tokens), score: decoded.score, targetTokens: tokens, phrases };
  }

  private trace(phrase: TranslatedPhrase, places: readonly number[]): TracedPhrase {
    const { start, end } = phrase.source;
    const own = [...new Set(places.slice(start, end))].sort((a, b) => a - b);
    const kind = kindOf(phrase);
    return {
      source: own.length > 0 ? { start: own[0], end: own[own.length - 1] + 1 } : { start: 0, end: 0 },
      sourcePositions: own,
      target: phrase.target,
      kind,
      origin: phrase.origin,
      unknown: kind === 'unknown' || kind === 'guess',
      alternatives: phrase.alternatives.map(({ tokens, origin, score }) => ({
        text: this.join(tokens),
        origin,
        score,
      })),
    };
  }

  private recase(truecaser: Truecaser, decoded: Translation, { tokens, places }: Request): string[] {
    const words = [...decoded.tokens];
    const links: number[] = [];
    for (const { source, target, entry, kind } of decoded.phrases) {
      const original = tokens[places[source.start]];
      // A copied name keeps its spelling.
      if (kind !== 'table' && original?.toLowerCase() === words[target.start]) words[target.start] = original;
      const inner = kind === 'table' ? this.table.links(entry) : source.end > source.start ? [[0, 0]] : [];
      for (const [from, to] of inner) links.push(packLink(places[source.start + from], target.start + to));
    }
    return truecaser.recase(words, { tokens, links });
  }
}
