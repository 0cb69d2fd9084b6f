import { InputError } from '../core/errors.js';
import { checkSentenceLength, MAX_TRANSLATED_LENGTH } from '../core/limits.js';
import { mapSides, type Sides } from '../corpus/corpus.js';
import { ExampleFinder } from '../learning/example-finder.js';
import { checkedPair, type LearntPair } from '../learning/learnt-pair.js';
import { LearntPairs } from '../learning/learnt-pairs.js';
import { Recall, type Recalled, type RecallOptions } from '../memory/recall.js';
import { comparable, type Match, similarityOf } from '../memory/similarity.js';
import { TranslationMemory } from '../memory/translation-memory.js';
import { putAccessKey, takeAccessKey } from '../message/access-keys.js';
import { hasJavaQuotes, translateBranches } from '../message/branches.js';
import { hasChoice } from '../message/choices.js';
import type { Habits } from '../message/habits.js';
import {
  type Message,
  type MessageOptions,
  parseMessage,
  type Sentence,
  sentenceOf,
  writeMessage,
} from '../message/message.js';
import { type PieceOptions, piecesOf } from '../message/pieces.js';
import { pluralCategory } from '../message/plurals.js';
import { plainText } from '../message/soft-features.js';
import { splitSentences } from '../text/sentences.js';
import { type TokenizingRequest, tokenizerFor, tokenizingOf } from '../text/tokenizer.js';
import { bestCombinations, type SentenceDraft, storedDraft, Trace } from './draft.js';
import { Glossary, type GlossaryEntry } from './glossary.js';
import type { LineOptions, LineTranslation, ScoredTranslation } from './line-translation.js';
import { habitsOf, type TranslationModel } from './model.js';
import { tokenizerLanguage } from './model-tokenizer.js';
import { SentenceTranslator } from './sentence-translator.js';
import { SourcePreparer } from './source-preparer.js';
import { TermForms } from './term-forms.js';

/** With `tokenized`, the output is left tokenised too. `letters` are added to the model's own. */
export interface TranslatorSettings extends TokenizingRequest {
  /** Terms that must be used. They outrank the model's own glossary. */
  readonly glossary?: readonly GlossaryEntry[];
}

type Recollection = ScoredTranslation & { readonly match?: Match };

/** Raw text in, raw text out, on the calling thread. */
export class Translator {
  /** @internal */
  readonly learnt: LearntPairs;
  private readonly tokenizing: Sides<PieceOptions>;
  private readonly tokenizers: Sides<(text: string) => string[]>;
  private readonly preparer: SourcePreparer;
  private readonly sentences: SentenceTranslator;
  private readonly glossary: Glossary;
  private readonly memory: TranslationMemory;
  private readonly recall: Recall;
  private readonly examples: ExampleFinder;
  private readonly habits: Habits;

  constructor(
    private readonly model: TranslationModel,
    private readonly settings: TranslatorSettings = {},
  ) {
    const { languages, letters, memory } = model;
    const { tokenized } = settings;
    this.tokenizing = mapSides(languages, (_, side) => ({
      language: tokenizerLanguage(model, side),
      tokenized,
      letters: (letters?.[side] ?? '') + tokenizingOf(settings, languages[side]).letters,
      segmenter: model.segmenters?.[side],
    }));
    this.tokenizers = mapSides(this.tokenizing, (options) => {
      const tokenize = tokenizerFor(options.language, options);
      return (text) => tokenize(tokenized ? text : plainText(text).text);
    });
    this.habits = habitsOf(model);
    this.preparer = new SourcePreparer(model, tokenized);
    const { rules } = this.preparer.meaning;
    const language = languages.target;
    this.sentences = new SentenceTranslator(model, this.preparer, { language, habits: this.habits, tokenized });
    const { truecaser, lexicon } = this.sentences;
    this.glossary = new Glossary([model.glossary ?? [], settings.glossary ?? []], {
      tokenizers: this.tokenizers,
      rules,
      forms: new TermForms(model, lexicon),
      foldsCase: truecaser !== undefined,
    });
    const { tokenizers, glossary } = this;
    this.learnt = new LearntPairs(languages, model.learnt);
    this.memory = new TranslationMemory(memory, this.learnt, languages, tokenizers.source);
    this.recall = new Recall(this.memory, {
      language,
      tokenized,
      tokenizers,
      glossary,
      rules: rules.target,
      truecaser,
    });
    const { preparer, learnt, tokenizing } = this;
    this.examples = new ExampleFinder({
      model,
      preparer,
      lexicon,
      learnt,
      memory: this.memory,
      tokenizing,
      tokenizers,
    });
  }

  /** Uses the pair from now on. Only this translator learns it, and no file changes. */
  learn(pair: LearntPair): void {
    this.learnt.apply(checkedPair(pair));
  }

  /** Takes a learnt pair out of this translator, and says whether it was there. */
  forget(pair: LearntPair): boolean {
    const entries = this.learnt.entriesToForget(pair);
    for (const entry of entries) this.learnt.apply(entry);
    return entries.length > 0;
  }

  /** `text` is a line, or a whole entry of a file with its line feeds. */
  translate(text: string, options: LineOptions = {}): LineTranslation {
    if (text.length > MAX_TRANSLATED_LENGTH) {
      throw new InputError(
        `the text has ${text.length} characters, and the limit is ${MAX_TRANSLATED_LENGTH}. Split it.`,
      );
    }
    const translation =
      this.recallConfirmed(text, options) ??
      (!this.settings.tokenized && (hasChoice(text) || hasJavaQuotes(text))
        ? this.translateChoices(text, options)
        : this.translateMessage(text, options));
    const [nearest] = translation.match ? [] : this.memory.nearest(text);
    if (!nearest) return translation;
    const { source, target, similarity } = nearest;
    return { ...translation, match: { source, target, similarity } };
  }

  private recallOptionsOf({ count, context }: LineOptions): RecallOptions {
    const plural = count === undefined ? undefined : pluralCategory(this.model.languages.target, count);
    return { plural, context: context || undefined };
  }

  /** A person wrote this translation for this very text, so it is not fitted to it. */
  private recallConfirmed(text: string, options: LineOptions): LineTranslation | undefined {
    const found = options.nBest ? undefined : this.recall.confirmed(text.trim(), this.recallOptionsOf(options));
    if (!found?.keyed.startsWith(options.prefix?.trim() ?? '')) return undefined;
    const sourceTokens = this.parse(text, options).pieces.map((piece) => piece.text);
    return { ...this.storedResult(text, found.keyed, found, sourceTokens.length), sourceTokens };
  }

  /** `text` takes the place of all of `written` but the spaces at its ends. */
  private storedResult(written: string, text: string, { tokens, pair }: Recalled, length: number): Recollection {
    const trace = new Trace();
    trace.add(storedDraft(text, tokens, length), 0);
    const translation = this.settings.tokenized ? text : written.replace(written.trim(), () => text);
    const result = { translation, score: 0, warnings: [], targetTokens: trace.targetTokens, phrases: trace.phrases };
    if (!pair) return result;
    const similarity = similarityOf(comparable(written), comparable(pair.source));
    return { ...result, match: { source: pair.source, target: pair.target, similarity } };
  }

  /** The tokens and phrases are those of each wording in turn. */
  private translateChoices(text: string, options: LineOptions): LineTranslation {
    const variants: LineTranslation[] = [];
    let translation: string;
    try {
      checkSentenceLength(this.tokenizers.source(text).length);
      translation = translateBranches(text, this.model.languages, (variant, count) => {
        variants.push(this.translateMessage(variant, { alternatives: options.alternatives, count }));
        return variants[variants.length - 1].translation;
      });
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      const warning = {
        kind: 'syntax',
        message: 'The plural or select syntax is not valid ICU, so the message was copied.',
      };
      return { translation: text, score: 0, warnings: [warning], sourceTokens: [], targetTokens: [], phrases: [] };
    }
    const trace = new Trace();
    const sourceTokens: string[] = [];
    for (const variant of variants) {
      trace.append(variant, sourceTokens.length);
      sourceTokens.push(...variant.sourceTokens);
    }
    const warnings = [
      ...new Map(variants.flatMap((variant) => variant.warnings).map((found) => [found.message, found])).values(),
    ];
    const score = variants.reduce((sum, variant) => sum + variant.score, 0);
    const whole = { translation, score, warnings, targetTokens: trace.targetTokens, phrases: trace.phrases };
    return { ...whole, sourceTokens, nBest: options.nBest ? [{ ...whole, values: this.totalValues([]) }] : undefined };
  }

  private parse(text: string, { formats, prefix }: LineOptions): Message {
    const { knows, endsGreeting, guard } = this.preparer;
    const options: MessageOptions = { ...this.tokenizing.source, formats, knows, endsGreeting };
    // A prefix may run over several sentences.
    if (guard) return parseMessage(text, { ...options, whole: Boolean(prefix) });
    const pieces = piecesOf(text, options);
    return { written: text, pieces, sentences: [sentenceOf(pieces)], frame: ['', ''] };
  }

  private translateMessage(text: string, options: LineOptions): LineTranslation {
    const message = this.parse(text, options);
    checkSentenceLength(message.pieces.length);
    const sourceTokens = message.pieces.map((piece) => piece.text);
    const wanted = this.recallOptionsOf(options);
    const { plural } = wanted;
    const typed = takeAccessKey(options.prefix ?? '').text;
    const prefix = this.tokenizers.target(
      typed.startsWith(message.frame[0]) ? typed.slice(message.frame[0].length) : typed,
    );

    const stored = options.nBest ? undefined : this.recallMessage(message, wanted);
    if (stored && prefix.every((token, at) => token === stored.targetTokens[at])) return { ...stored, sourceTokens };
    const lists = message.sentences.map((sentence) => {
      const recalled = options.nBest || prefix.length > 0 ? undefined : this.recallSentence(sentence, wanted);
      if (recalled) return [recalled];
      const { glossary } = this;
      // Until something is learnt, an n-best list is the trained model's alone, and its values add up to its scores.
      const examples =
        options.nBest && this.learnt.size === 0 ? [] : this.examples.examplesFor(sentence.written || text);
      // A prefix has its own marks, so the decoder must see the source's.
      return this.sentences.translate(sentence, {
        ...options,
        glossary,
        examples,
        plural,
        prefix,
        showsStyles: prefix.length > 0,
      });
    });
    const combinations = bestCombinations(lists, options.nBest ?? 1);
    const results = combinations.map((drafts) => this.assemble(message, drafts));
    const nBest = options.nBest
      ? results.map((result, at) => ({ ...result, values: this.totalValues(combinations[at]) }))
      : undefined;
    return { ...results[0], sourceTokens, nBest };
  }

  private totalValues(drafts: readonly SentenceDraft[]): number[] {
    const length = drafts.reduce((most, { values }) => Math.max(most, values.length), this.sentences.scoreCount);
    return Array.from({ length }, (_, at) => drafts.reduce((sum, { values }) => sum + (values[at] ?? 0), 0));
  }

  private assemble(message: Message, drafts: readonly SentenceDraft[]): ScoredTranslation {
    const trace = new Trace();
    let done = 0;
    const copyFrame = (end: number): void => {
      for (; done < end; done++) trace.copy(message.pieces[done].text, done);
    };
    for (const [at, { first, pieces }] of message.sentences.entries()) {
      copyFrame(first);
      trace.add(drafts[at], first);
      done = first + pieces.length;
    }
    copyFrame(message.pieces.length);
    const { targetTokens, phrases } = trace;
    const texts = drafts.map((draft) => draft.text);
    return {
      translation: this.settings.tokenized ? targetTokens.join(' ') : writeMessage(message, texts, this.habits),
      score: drafts.reduce((sum, draft) => sum + draft.score, 0),
      warnings: drafts.flatMap((draft) => draft.warnings),
      targetTokens,
      phrases,
    };
  }

  /** The stored translation of the whole message, if it has the message's frame at both ends. */
  private recallMessage(message: Message, wanted: RecallOptions): Recollection | undefined {
    const { written, key, frame, pieces, sentences } = message;
    const source = key ? takeAccessKey(written, this.preparer.knows).text : written;
    const found =
      sentences.length > 0 ? this.recall.find(source.trim(), { ...wanted, key, keyed: written.trim() }) : undefined;
    if (!found?.text.startsWith(frame[0].trim()) || !found.text.endsWith(frame[sentences.length].trim()))
      return undefined;
    // An appended key is the source's own letter, wherever the stored source had it.
    const hasOwnKey =
      key &&
      found.key?.marker === key.marker &&
      (found.key.manner === 'inline' || found.key.letter === key.letter.toUpperCase());
    const text = hasOwnKey ? found.keyed : key ? putAccessKey(found.text, key, this.habits.accessKeys) : found.text;
    return this.storedResult(written, text, found, pieces.length);
  }

  /** The stored translation of a sentence, or of its words without their styles, which are then put round them. */
  private recallSentence(sentence: Sentence, wanted: RecallOptions): SentenceDraft | undefined {
    const { written, pieces, pairs } = sentence;
    const found = this.recall.find(written, wanted);
    // Several sentences for one are more likely a fault of the corpus than a translation.
    if (found && splitSentences(found.tokens).length === 1) return storedDraft(found.text, found.tokens, pieces.length);
    const styles = new Set(pairs.flatMap(({ opening, closing, kind }) => (kind === 'style' ? [opening, closing] : [])));
    if (styles.size === 0 || pieces.some(({ code }, at) => code !== undefined && !styles.has(at))) return undefined;
    const unstyled = pieces.map(({ space, text }, at) => space.replace(/\s+/, ' ') + (styles.has(at) ? '' : text));
    const prefix = this.recall.find(unstyled.join('').trim(), wanted)?.tokens;
    if (!prefix) return undefined;
    const [{ text, tokens }] = this.sentences.translate(sentence, { prefix, isComplete: true });
    return storedDraft(
      text,
      tokens.map((token) => token.text),
      pieces.length,
    );
  }
}
