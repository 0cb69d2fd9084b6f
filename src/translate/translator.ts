import { mapSides, type Sides } from '../corpus/corpus.js';
import { packLink } from '../corpus/links.js';
import { Decoder } from '../decode/decoder.js';
import type { ExtraOption, TranslatedPhrase, Translation } from '../decode/translation.js';
import { PhraseTable } from '../phrases/phrase-table.js';
import { detokenize } from '../text/detokenizer.js';
import { tokenizerFor } from '../text/tokenizer.js';
import { Truecaser } from '../text/truecaser.js';
import { UNKNOWN_WORD, Vocabulary } from '../text/vocabulary.js';
import { splitTokens } from '../text/whitespace.js';
import { findMarks, type Marks, noMarks, placeMarks, withMarks } from './enclosures.js';
import { Glossary, type GlossaryEntry } from './glossary.js';
import { inventsNothing } from './inventions.js';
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
import { tokenizerLanguage } from './model-tokenizer.js';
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
  readonly marks: Marks;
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
  private readonly sourceWords: Vocabulary;
  private readonly glossary: Glossary;
  private readonly truecaser: Truecaser | undefined;
  private readonly memory: Memory | undefined;

  constructor(
    private readonly model: TranslationModel,
    private readonly settings: TranslatorSettings = {},
  ) {
    this.tokenizers = mapSides(model.languages, (_, side) =>
      tokenizerFor(tokenizerLanguage(model, side), settings.tokenized),
    );
    this.preparer = new SourcePreparer(model, settings.tokenized);
    this.decoder = new Decoder(
      model.decoder,
      this.preparer.protects ? inventsNothing(model.decoder.table.vocabularies.target) : undefined,
    );
    this.table = new PhraseTable(model.decoder.table);
    this.sourceWords = new Vocabulary(model.decoder.table.vocabularies.source);
    this.glossary = new Glossary([model.glossary ?? [], settings.glossary ?? []], this.tokenizers);
    this.truecaser = model.truecaser && new Truecaser(model.truecaser);
    this.memory = model.memory && new Memory(model.memory);
  }

  translate(line: string, options: LineOptions = {}): LineTranslation {
    const sourceTokens = this.tokenizers.source(line);
    const prefix = this.tokenizers.target(options.prefix ?? '');
    const recall = (tokens: readonly string[]) => (options.nBest ? undefined : this.recall(tokens, prefix));
    const stored = recall(sourceTokens);
    if (stored) return { ...stored, sourceTokens };

    // A prefix has its own marks, so the decoder must see the source's.
    const marks =
      this.preparer.protects && prefix.length === 0 ? findMarks(sourceTokens, this.isNew) : noMarks(sourceTokens);
    const { kept } = marks;
    const words = kept.map((place) => sourceTokens[place]);
    const { input, places } = this.preparer.prepare(words, this.glossary.optionsFor(words));
    const request = { tokens: sourceTokens, places: places.map((place) => kept[place]), prefix, marks };
    const decode = (start: readonly string[]): Translation[] => {
      const folded = this.truecaser ? start.map((token) => token.toLowerCase()) : start;
      return this.decoder.translate({ ...input, prefix: folded.length > 0 ? folded : undefined }, options);
    };

    const unmarked = kept.length < sourceTokens.length ? recall(words) : undefined;
    if (unmarked) {
      // Decoding with the stored translation as a prefix links its words to the source's.
      const sources = this.sourcesOf(decode(unmarked.targetTokens)[0], request).slice(0, unmarked.targetTokens.length);
      const phrases = [{ ...unmarked.phrases[0], sourcePositions: kept }];
      return { ...this.enclose({ ...unmarked, phrases }, sources, request), sourceTokens };
    }
    const decoded = decode(prefix);
    const finished = decoded.map((translation) => this.finish(translation, request));
    const nBest = options.nBest ? finished.map((entry, at) => ({ ...entry, values: decoded[at].values })) : undefined;
    return { ...finished[0], sourceTokens, nBest };
  }

  private readonly isNew = (mark: string): boolean =>
    !this.settings.tokenized && this.sourceWords.idOf(mark) === UNKNOWN_WORD;

  private join(tokens: readonly string[]): string {
    return this.settings.tokenized ? tokens.join(' ') : detokenize(tokens, this.model.languages.target);
  }

  /** The stored translation, unless it goes against the prefix or the glossary. */
  private recall(tokens: readonly string[], prefix: readonly string[]): ScoredTranslation | undefined {
    const text = this.memory?.lookUp(tokens);
    if (text === undefined) return undefined;
    const terms = this.glossary.optionsFor(tokens);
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
    const sources = request.marks.enclosures.length > 0 ? this.sourcesOf(decoded, request) : tokens.map(() => []);
    return this.enclose({ score: decoded.score, targetTokens: tokens, phrases }, sources, request);
  }

  private enclose(
    draft: Omit<ScoredTranslation, 'translation'>,
    sources: readonly (readonly number[])[],
    { tokens, marks }: Request,
  ): ScoredTranslation {
    const { targetTokens, phrases } = withMarks(draft, tokens, placeMarks(marks, sources));
    return { translation: this.join(targetTokens), score: draft.score, targetTokens, phrases };
  }

  /** For each target token, the positions of the words that it is linked to, or else of its whole phrase. */
  private sourcesOf(decoded: Translation, { places }: Request): number[][] {
    return decoded.phrases.flatMap(({ source, tokens, entry, kind }) => {
      const links = kind === 'table' ? this.table.links(entry) : [];
      return tokens.map((_, at) => {
        const linked = links.filter(([, to]) => to === at).map(([from]) => places[source.start + from]);
        return linked.length > 0 ? linked : places.slice(source.start, source.end);
      });
    });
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
      // A copied name keeps its spelling, also when it was split at its hyphens.
      const spellings = kind === 'table' || original === undefined ? [] : [original, ...original.split('-')];
      const spelling = spellings.find((form) => form.toLowerCase() === words[target.start]);
      if (spelling !== undefined) words[target.start] = spelling;
      const inner = kind === 'table' ? this.table.links(entry) : source.end > source.start ? [[0, 0]] : [];
      for (const [from, to] of inner) links.push(packLink(places[source.start + from], target.start + to));
    }
    return truecaser.recase(words, { tokens, links });
  }
}
