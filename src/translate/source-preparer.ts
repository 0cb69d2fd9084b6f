import type { Span } from '../core/rows.js';
import type { ReorderingLimits } from '../decode/reordering-limits.js';
import type { DecoderInput, Demand, ExtraOption } from '../decode/translation.js';
import { Guard, isStrayApostrophe, KEEPS_END_MARK, KEEPS_NAME, KEEPS_NEGATION, slotOf } from '../meaning/guard.js';
import { Meaning } from '../meaning/meaning.js';
import { type Naming, nameRuns } from '../meaning/names.js';
import type { Sentence } from '../message/message.js';
import { isEndMark, modelCode, modelMark, NUMBER_CODE, pluralCode, QUOTE } from '../message/model-words.js';
import type { PluralCategory } from '../message/plurals.js';
import { Parser } from '../syntax/parser/parser.js';
import { preOrder, type Tree } from '../syntax/trees.js';
import { isProtectedToken } from '../text/codes.js';
import { respell } from '../text/respelling.js';
import { UNKNOWN_WORD, Vocabulary } from '../text/vocabulary.js';
import { CompoundSplitter } from './compounds.js';
import type { Glossary } from './glossary.js';
import { Guesser } from './guesser.js';
import { meaningSetupOf, type TranslationModel } from './model.js';
import { preorder } from './preorder.js';
import { Moves } from './rewriting.js';
import { limitsOf, withinLimits } from './sentence-limits.js';

export interface PreparedSource {
  readonly input: DecoderInput;
  /** For each of the decoder's tokens, the position of the piece that it came from. */
  readonly places: readonly number[];
  /** The positions of the pieces that are names. */
  readonly names: readonly number[];
}

export interface PreparingOptions {
  readonly glossary?: Glossary;
  /** The plural form that the sentence is. */
  readonly plural?: PluralCategory;
  /** Lets the decoder see the marks that style words. */
  readonly showsStyles?: boolean;
  /** The sentence is only to be linked, so the quick guesses at its unknown words will do. */
  readonly isQuick?: boolean;
}

/** The pieces that the decoder sees, in source order, and what is known of each. */
interface Analysis {
  readonly tokens: readonly string[];
  readonly words: readonly string[];
  readonly tree?: Tree;
  readonly namings: readonly Naming[];
  readonly negations: ReadonlySet<number>;
  /** Glossary terms, and numbers and names of several words. */
  readonly wholes: readonly ExtraOption[];
  /** The value of each number that is one word. */
  readonly numbers: ReadonlyMap<number, number>;
  readonly limits?: ReorderingLimits;
}

/** Many a shorter name is two common words, as `Steinberg` is. */
const SHORTEST_COMPOUND = 13;
const PROTECTED_LABEL = 'protected';

/** Turns a sentence into what the decoder takes, in translating and in tuning alike. */
export class SourcePreparer {
  readonly meaning: Meaning;
  /** Absent where all is left to the tables, as Moses leaves it. */
  readonly guard: Guard | undefined;
  private readonly sourceWords: Vocabulary;
  private readonly parser: Parser | undefined;
  private readonly splitter: CompoundSplitter | undefined;
  private readonly guesser: Guesser | undefined;

  constructor(
    private readonly model: TranslationModel,
    tokenized = false,
  ) {
    const { syntax, compounds, guesser, languages, decoder } = model;
    this.meaning = new Meaning(meaningSetupOf(model));
    this.guard = model.likeMoses && tokenized ? undefined : new Guard(decoder.table, this.meaning);
    this.sourceWords = new Vocabulary(decoder.table.vocabularies.source);
    this.parser = syntax && new Parser(syntax.parser);
    this.splitter = compounds && new CompoundSplitter(compounds, languages.source);
    this.guesser = guesser && new Guesser(guesser, decoder.table);
  }

  /** Whether training saw a word, in any case. */
  readonly knows = (token: string): boolean => this.hasWord(this.fold(token));

  /** Whether an exclamation mark after these words only sets off a greeting. */
  readonly endsGreeting = (tokens: readonly string[]): boolean =>
    this.guard?.endsGreeting(tokens.map((token) => this.fold(token))) ?? false;

  prepare(sentence: Sentence, options: PreparingOptions = {}): PreparedSource {
    const hidden = sentence.pairs.filter(({ kind }) => kind === 'style' && this.guard && !options.showsStyles);
    const styleMarks = new Set(hidden.flatMap(({ opening, closing }) => [opening, closing]));
    const kept = [...sentence.pieces.keys()].filter((place) => !styleMarks.has(place));
    const analysis = this.analyse(sentence, kept, options);
    const { tree, namings, wholes, limits } = analysis;

    const words: string[] = [];
    const origins: number[] = [];
    const added: ExtraOption[] = [];
    const demands: Demand[] = [];
    for (const at of this.orderOf(analysis)) {
      const isName = namings[at] === 'name';
      for (const word of (!isName && this.splitter?.split(analysis.words[at])) || [analysis.words[at]]) {
        const position = words.length;
        if (isName || analysis.negations.has(at))
          demands.push({ position, kind: isName ? KEEPS_NAME : KEEPS_NEGATION });
        for (const option of this.optionsFor(word, at, analysis, options))
          added.push({ start: position, end: position + 1, ...option });
        words.push(word);
        origins.push(at);
      }
    }
    if (limits && isEndMark(modelMark(words.at(-1) ?? '')))
      demands.push({ position: words.length - 1, kind: KEEPS_END_MARK });
    const moves = new Moves(origins);
    const moved = <T extends Span>(span: T): T => ({ ...span, ...moves.spanOf(span.start, span.end) });
    const input: DecoderInput = {
      tokens: words,
      extraOptions: [...wholes.map(moved), ...added],
      tree: tree && moves.treesOf(tree)[0],
      demands,
      irreplaceable: added.filter(({ label }) => label === PROTECTED_LABEL).map(({ start }) => start),
      limits: limits && {
        zones: limits.zones.map(moved),
        walls: limits.walls.map((wall) => moves.starts[wall]),
        ordered: limits.ordered.map((code) => moves.starts[code]),
      },
    };
    return { input, places: origins.map((at) => kept[at]), names: kept.filter((_, at) => namings[at] === 'name') };
  }

  private isCompound(word: string): boolean {
    return word.length >= SHORTEST_COMPOUND && !word.includes('-') && (this.splitter?.split(word).length ?? 1) > 1;
  }

  private hasWord(word: string): boolean {
    return this.sourceWords.idOf(word) !== UNKNOWN_WORD;
  }

  /** The first spelling that the model knows. One may keep case, or have been lower-cased by the common rules alone. */
  private fold(token: string): string {
    const lower = this.meaning.rules.source.lower(token);
    const spellings = this.model.truecaser ? [lower, token.toLowerCase()] : this.guard ? [token, lower] : [token];
    if (this.model.sourceRespelling) spellings.push(respell(lower, this.model.sourceRespelling));
    return spellings.find((word) => this.hasWord(word)) ?? spellings[0];
  }

  private wordsOf({ pieces, pairs }: Sentence, plural: PluralCategory | undefined): string[] {
    if (!this.guard) return pieces.map(({ text }) => this.fold(text));
    const words = pieces.map(({ text, code }) => {
      if (code !== undefined) return modelCode(code);
      // A model that was trained on the marks as they are written knows a script's own best.
      return this.hasWord(text) && modelMark(text) !== text ? text : this.fold(modelMark(text));
    });
    for (const { opening, closing, kind } of pairs) if (kind === 'quote') words[opening] = words[closing] = QUOTE;
    // An apostrophe by itself that is no possessive's is half of a quotation.
    for (const at of words.keys()) if (isStrayApostrophe(words, at)) words[at] = QUOTE;
    const counted = words.indexOf(NUMBER_CODE);
    if (plural && counted >= 0 && this.hasWord(pluralCode(plural))) words[counted] = pluralCode(plural);
    return words;
  }

  private analyse(sentence: Sentence, kept: readonly number[], { glossary, plural }: PreparingOptions): Analysis {
    const { meaning } = this;
    const allWords = this.wordsOf(sentence, plural);
    const [tokens, words] = [kept.map((place) => sentence.pieces[place].text), kept.map((place) => allWords[place])];
    const [tree] = this.parser?.trees([tokens]) ?? [];
    const terms = glossary?.optionsFor(tokens) ?? [];
    if (!this.guard)
      return { tokens, words, tree, namings: [], negations: new Set(), wholes: terms, numbers: new Map() };

    const tags = preOrder(tree).flatMap(({ label, children }) => (children.length === 0 ? label : []));
    const amounts = meaning.numbers.source.amountsIn(words).filter(({ sure }) => sure);
    // The parts of a number could be translated into another, or reordered.
    const longNumbers = amounts
      .filter(({ start, end, value }) => end - start > 1 && value < 1e6)
      .map(({ start, end, value }) => ({ start, end, target: [String(value)], forced: true, label: PROTECTED_LABEL }));
    const namings = meaning.names.find(tokens, tags, (at) => this.isCompound(words[at]));
    const longNames = nameRuns(tokens, namings).map((run) => ({
      ...run,
      target: words.slice(run.start, run.end),
      forced: true,
      label: 'name',
    }));
    const wholes = [...terms];
    for (const whole of [...longNumbers, ...longNames]) {
      if (!wholes.some(({ start, end }) => start < whole.end && whole.start < end)) wholes.push(whole);
    }
    return {
      tokens,
      words,
      tree,
      namings: namings.map((naming, at) => (slotOf(words[at]) === undefined ? naming : undefined)),
      negations: new Set(meaning.seesNegation ? meaning.negation.source.negationsIn(words) : []),
      wholes,
      numbers: new Map(amounts.filter(({ value }) => value <= 1000).map(({ start, value }) => [start, value])),
      limits: limitsOf(sentence, kept, wholes, tags),
    };
  }

  private orderOf({ tree, words, limits, wholes }: Analysis): number[] {
    const model = this.model.syntax?.preorder;
    if (!tree || !model) return [...words.keys()];
    return withinLimits(preorder(model, tree, words), limits ?? { zones: [], walls: [], ordered: [] }, wholes);
  }

  /** What may translate a word where the table has nothing sound. */
  private optionsFor(
    word: string,
    at: number,
    { tokens, namings, numbers }: Analysis,
    { isQuick }: PreparingOptions,
  ): Omit<ExtraOption, keyof Span>[] {
    const { guard } = this;
    const copy = (target: string, label: string) => [{ target: [target], fallback: true, label }];
    if (guard && (isProtectedToken(word) || slotOf(word) !== undefined)) return copy(word, PROTECTED_LABEL);
    if (namings[at] === 'name') return copy(word, 'name');
    if (numbers.has(at)) return copy(String(numbers.get(at)), PROTECTED_LABEL);
    const capital = at > 0 && tokens[at] !== this.meaning.rules.source.lower(tokens[at]);
    const guesses = this.guesser?.guesses(word, { capital, mayBeName: namings[at] === 'doubtful', isQuick }) ?? [];
    return guesses.filter(
      ({ target, label }) => label === 'unknown' || guard?.accepts({ source: [word], target }) !== false,
    );
  }
}
