/** Translates one sentence of a message with the decoder. */
import { Decoder } from '../decode/decoder.js';
import type { TranslatedPhrase, Translation } from '../decode/translation.js';
import type { StoredSentence } from '../learning/example.js';
import { ExampleDecoder } from '../learning/example-decoder.js';
import { TableLexicon } from '../learning/lexicon.js';
import { slotOf } from '../meaning/guard.js';
import { checkSentence, type Warning } from '../meaning/warnings.js';
import type { Sentence } from '../message/message.js';
import { modelWord } from '../message/model-words.js';
import { type WritingOptions, writeSentence } from '../message/write-sentence.js';
import { replaceCode } from '../text/codes.js';
import { detokenize } from '../text/detokenizer.js';
import { Truecaser } from '../truecase/truecaser.js';
import { copiedPhrase, type DraftPhrase, type SentenceDraft, type TracedToken } from './draft.js';
import type { LineOptions, PhraseSource } from './line-translation.js';
import type { TranslationModel } from './model.js';
import type { PreparedSource, PreparingOptions, SourcePreparer } from './source-preparer.js';
import { placeMarks } from './style-marks.js';
import { withCapitals } from './target-case.js';

export interface SentenceOptions extends Pick<LineOptions, 'nBest' | 'distinct' | 'alternatives'>, PreparingOptions {
  /** Target tokens that the translation starts with, exactly as they are. */
  readonly prefix?: readonly string[];
  /** The prefix is the whole translation, and is decoded only to link its words to the source's. */
  readonly isComplete?: boolean;
  /** Stored pairs to take phrases from. */
  readonly examples?: readonly StoredSentence[];
}

/** A pair that is rarer than this, and whose target has less than this share of its letters, may leave a word out. */
const TRUSTED_COUNT = 2;
const SHORTENED_RATIO = 0.6;

type Parts = Pick<SentenceDraft, 'tokens' | 'phrases'>;

/** Puts the marks that style words back. One that falls inside a phrase joins it, and any other is a phrase itself. */
function withStyles({ tokens, phrases }: Parts, { pieces, pairs }: Sentence): Parts {
  const styles = pairs.filter(({ kind }) => kind === 'style');
  if (styles.length === 0) return { tokens, phrases };
  const gaps = placeMarks(
    styles,
    tokens.map(({ links, phrase }) => (links.length > 0 ? links : phrase.sourcePositions)),
  );
  const result = { tokens: [] as TracedToken[], phrases: [] as DraftPhrase[] };
  const markOf = (piece: number, phrase: DraftPhrase): TracedToken => ({
    text: pieces[piece].code ?? pieces[piece].text,
    piece,
    phrase,
    links: [piece],
  });
  const addBetween = (gap: number): void => {
    for (const piece of gaps[gap].splice(0)) {
      result.phrases.push(copiedPhrase(piece));
      result.tokens.push(markOf(piece, result.phrases[result.phrases.length - 1]));
    }
  };
  let next = 0;
  for (const phrase of phrases) {
    addBetween(next);
    const start = next;
    while (tokens[next]?.phrase === phrase) next++;
    const sourcePositions = [...phrase.sourcePositions, ...gaps.slice(start, next).flat()].sort((a, b) => a - b);
    const widened = { ...phrase, sourcePositions };
    result.phrases.push(widened);
    for (let at = start; at < next; at++) {
      for (const piece of gaps[at].splice(0)) result.tokens.push(markOf(piece, widened));
      result.tokens.push({ ...tokens[at], phrase: widened });
    }
  }
  addBetween(tokens.length);
  return result;
}

export class SentenceTranslator {
  private readonly decoder: Decoder;
  private readonly exampleDecoder: ExampleDecoder;
  readonly lexicon: TableLexicon;
  readonly truecaser: Truecaser | undefined;

  constructor(
    model: TranslationModel,
    private readonly preparer: SourcePreparer,
    private readonly writing: WritingOptions,
  ) {
    this.decoder = new Decoder(model.decoder, preparer.guard);
    this.lexicon = new TableLexicon(model.decoder.table);
    this.exampleDecoder = new ExampleDecoder(model.decoder, this.lexicon, preparer.guard);
    this.truecaser = model.truecaser && new Truecaser(model.truecaser, model.languages.target);
  }

  get scoreCount(): number {
    return this.decoder.scoreNames.length;
  }

  /** Best first. */
  translate(sentence: Sentence, options: SentenceOptions): SentenceDraft[] {
    const { meaning, guard } = this.preparer;
    const { examples = [] } = options;
    const prepared = this.preparer.prepare(sentence, options);
    const prefix = options.prefix?.map((token) => {
      const word = guard ? modelWord(token) : token;
      return this.truecaser ? meaning.rules.target.lower(word) : word;
    });
    const input = { ...prepared.input, prefix };
    const { places } = prepared;
    const written = places.map((place) => sentence.pieces[place].text);
    const decoded =
      this.exampleDecoder.translate({ input, places, written }, examples, options) ??
      this.decoder.translate(input, options);
    return decoded.map((translation) => this.finish(translation, sentence, prepared, options));
  }

  private finish(
    decoded: Translation,
    sentence: Sentence,
    prepared: PreparedSource,
    options: SentenceOptions,
  ): SentenceDraft {
    const { meaning, guard } = this.preparer;
    const { prefix = [], isComplete, showsStyles } = options;
    const phrases = decoded.phrases.map((phrase) => this.describe(phrase, prepared));
    const lower = decoded.phrases.flatMap((phrase, at) => this.tokensOf(phrase, phrases[at], sentence, prepared));
    const cased = this.truecaser
      ? withCapitals(lower, sentence, { truecaser: this.truecaser, meaning, names: prepared.names })
      : lower;
    const all = withPrefix(cased, prefix);
    const plain = { tokens: isComplete ? all.slice(0, prefix.length) : all, phrases };
    const { score, values } = decoded;
    if (!guard) return { ...plain, text: all.map(({ text }) => text).join(' '), score, values, warnings: [] };
    const styled = showsStyles ? plain : withStyles(plain, sentence);
    const { text, tokens } = writeSentence(sentence, styled.tokens, this.writing);
    const warnings = prefix.length > 0 ? [] : this.check(cased, decoded, sentence, prepared);
    return { text, tokens, phrases: styled.phrases, score, values, warnings };
  }

  private describe(
    { source, kind, label, origin, alternatives }: TranslatedPhrase,
    { places }: PreparedSource,
  ): DraftPhrase {
    const from = kind === 'extra' ? (label as PhraseSource) : kind;
    const join = (tokens: readonly string[]): string =>
      this.writing.tokenized ? tokens.join(' ') : detokenize(tokens, this.writing.language);
    return {
      sourcePositions: [...new Set(places.slice(source.start, source.end))].sort((a, b) => a - b),
      kind: from,
      origin,
      unknown: from === 'unknown' || from === 'guess',
      alternatives: alternatives.map(({ tokens, origin, score }) => ({ text: join(tokens), origin, score })),
    };
  }

  /** Links each token to the source, and fills each slot with the source's own code or mark. */
  private tokensOf(
    decoded: TranslatedPhrase,
    phrase: DraftPhrase,
    { pieces }: Sentence,
    { input, places }: PreparedSource,
  ): TracedToken[] {
    const { source, tokens, kind, entry, extra } = decoded;
    const positions = Array.from({ length: source.end - source.start }, (_, at) => source.start + at);
    const inner =
      kind === 'table' ? this.lexicon.table.links(entry) : extra?.links?.map((link) => [link.source, link.target]);
    const slots = this.preparer.guard
      ? positions.filter((position) => slotOf(input.tokens[position]) !== undefined)
      : [];
    return tokens.map((text, at) => {
      const slot = slots.findIndex((position) => slotOf(input.tokens[position]) === slotOf(text));
      if (slot >= 0) {
        const piece = places[slots.splice(slot, 1)[0]];
        const { code, text: mark } = pieces[piece];
        return { text: code === undefined ? mark : replaceCode(text, code), piece, phrase, links: [piece] };
      }
      const linked = inner?.filter(([, to]) => to === at).map(([from]) => source.start + from) ?? positions;
      const copied = positions.find((position) => input.tokens[position] === text);
      const isWhole =
        copied !== undefined && places[copied - 1] !== places[copied] && places[copied + 1] !== places[copied];
      return {
        text,
        piece: isWhole ? places[copied] : undefined,
        phrase,
        links: linked.map((position) => places[position]),
        spelling: extra?.spellings?.[at],
      };
    });
  }

  private check(
    tokens: readonly TracedToken[],
    decoded: Translation,
    { pieces }: Sentence,
    { input, places, names }: PreparedSource,
  ): Warning[] {
    const { meaning, guard } = this.preparer;
    const excused = { source: new Set<number>(), target: new Set<number>() };
    for (const { source, target, kind, label } of decoded.phrases) {
      // A learnt phrase lacks a name only where a person has translated it.
      const learntPlaces = label === 'learnt' ? places.slice(source.start, source.end) : [];
      for (const place of learntPlaces) if (names.includes(place)) excused.source.add(place);
      if (label !== 'glossary' && !(kind === 'table' && guard?.isIdiom(input.tokens.slice(source.start, source.end))))
        continue;
      for (let at = source.start; at < source.end; at++) excused.source.add(places[at]);
      for (let at = target.start; at < target.end; at++) excused.target.add(at);
    }
    const isLeft = ({ phrase, text }: TracedToken): boolean => phrase.kind === 'unknown' && /^\p{Ll}{3}/u.test(text);
    const linked = new Set(tokens.flatMap(({ links }) => links));
    const shortened = decoded.phrases.filter(({ source, tokens, kind, entry }) => {
      const [from, to] = [input.tokens.slice(source.start, source.end), tokens].map((words) => words.join('').length);
      return kind === 'table' && this.lexicon.table.count(entry) < TRUSTED_COUNT && to < SHORTENED_RATIO * from;
    });
    const omitted = new Set(shortened.flatMap(({ source }) => places.slice(source.start, source.end)));
    return checkSentence(
      {
        tokens: { source: pieces.map(({ text }) => text), target: tokens.map(({ text }) => text) },
        excused,
        names,
        omitted: [...omitted].filter((place) => !linked.has(place)),
        untranslated: tokens.filter(isLeft).map(({ links }) => links[0]),
      },
      meaning,
    );
  }
}

/** The prefix as it was typed. Where it has another code than the decoder chose for that place, the two change places. */
function withPrefix(decoded: readonly TracedToken[], prefix: readonly string[]): TracedToken[] {
  const tokens = [...decoded];
  for (const [at, text] of prefix.entries()) {
    const chosen = tokens[at];
    const other =
      slotOf(text) === undefined || chosen.text === text
        ? -1
        : tokens.findIndex((token, place) => place > at && token.text === text && slotOf(chosen.text) === slotOf(text));
    tokens[at] = { ...chosen, text, piece: other < 0 ? chosen.piece : tokens[other].piece, isTyped: true };
    if (other >= 0) tokens[other] = { ...tokens[other], text: chosen.text, piece: chosen.piece };
  }
  return tokens;
}
