import type { DecoderInput, ExtraOption } from '../decode/translation.js';
import { Parser } from '../syntax/parser/parser.js';
import { isProtectedToken } from '../text/protected-tokens.js';
import { UNKNOWN_WORD, Vocabulary } from '../text/vocabulary.js';
import { CompoundSplitter } from './compounds.js';
import { Guesser } from './guesser.js';
import type { TranslationModel } from './model.js';
import { preorder } from './preorder.js';
import { Moves } from './rewriting.js';

export interface PreparedSource {
  readonly input: DecoderInput;
  /** For each of the decoder's tokens, the position of the token that it came from. */
  readonly places: readonly number[];
}

/** Brings each term's tokens back together and into their own order, at the place of whichever comes first. */
function keepTogether(order: readonly number[], terms: readonly ExtraOption[]): number[] {
  const groups = order.map((_, place) => [place]);
  for (const { start, end } of terms) {
    const term = Array.from({ length: end - start }, (_, at) => start + at);
    groups.fill(term, start, end);
  }
  return [...new Set(order.flatMap((place) => groups[place]))];
}

/** Turns a sentence's cased tokens into what the decoder takes, in translating and in tuning alike. */
export class SourcePreparer {
  /** Whether numbers, addresses, placeholders and tags are kept from the tables. */
  readonly protects: boolean;
  private readonly sourceWords: Vocabulary;
  private readonly parser: Parser | undefined;
  private readonly splitter: CompoundSplitter | undefined;
  private readonly guesser: Guesser | undefined;

  constructor(
    private readonly model: TranslationModel,
    tokenized = false,
  ) {
    this.protects = !(model.likeMoses && tokenized);
    const { syntax, compounds, guesser, languages, decoder } = model;
    this.sourceWords = new Vocabulary(decoder.table.vocabularies.source);
    this.parser = syntax && new Parser(syntax.parser);
    this.splitter = compounds && new CompoundSplitter(compounds, languages.source);
    this.guesser = guesser && new Guesser(guesser, decoder.table);
  }

  /** A Moses model keeps case, but may have been trained on lower-cased or truecased text. */
  private fold(token: string): string {
    const lower = token.toLowerCase();
    if (this.model.truecaser) return lower;
    const knows = (word: string): boolean => this.sourceWords.idOf(word) !== UNKNOWN_WORD;
    return this.protects && !knows(token) && knows(lower) ? lower : token;
  }

  /** `terms` are forced options over `tokens`. */
  prepare(tokens: readonly string[], terms: readonly ExtraOption[] = []): PreparedSource {
    const { syntax } = this.model;
    const folded = tokens.map((token) => this.fold(token));
    const [tree] = this.parser?.trees([tokens]) ?? [];
    const order =
      tree && syntax?.preorder ? keepTogether(preorder(syntax.preorder, tree, folded), terms) : tokens.keys();
    const words: string[] = [];
    const places: number[] = [];
    const added: ExtraOption[] = [];
    for (const place of order) {
      const token = tokens[place];
      const isProtected = this.protects && isProtectedToken(token);
      const capital = place > 0 && token !== folded[place];
      for (const word of this.splitter?.split(folded[place]) ?? [folded[place]]) {
        const span = { start: words.length, end: words.length + 1 };
        if (isProtected) added.push({ ...span, target: [token], forced: true, label: 'protected' });
        else for (const guess of this.guesser?.guesses(word, capital) ?? []) added.push({ ...span, ...guess });
        words.push(word);
        places.push(place);
      }
    }
    const moves = new Moves(places);
    const extraOptions = [...terms.map((term) => ({ ...term, ...moves.spanOf(term.start, term.end) })), ...added];
    return { input: { tokens: words, extraOptions, tree: tree && moves.treesOf(tree)[0] }, places };
  }
}
