import type { Sides } from '../corpus/corpus.js';
import type { Tokenization } from '../corpus/tokenization.js';
import type { DecoderModel } from '../decode/model.js';
import type { LearntPair } from '../learning/learnt-pair.js';
import { namesFromTable } from '../meaning/learn-names.js';
import type { MeaningData, MeaningSetup } from '../meaning/meaning.js';
import { type MemoryData, sampleTranslations } from '../memory/trained-memory.js';
import { takeAccessKey } from '../message/access-keys.js';
import { type Habits, learnHabits, learnKeyManner } from '../message/habits.js';
import type { ParserData } from '../syntax/parser/model.js';
import { CaseRules } from '../text/casing.js';
import type { SpellingRule } from '../text/respelling.js';
import { tokenizerFor } from '../text/tokenizer.js';
import { Truecaser, type TruecaserData } from '../truecase/truecaser.js';
import type { WordCounts } from './compounds.js';
import type { GlossaryEntry } from './glossary.js';
import type { GuesserData } from './guesser.js';
import type { PreorderData } from './preorder.js';

/** What the model needs to know a source sentence's tree. */
export interface SourceSyntax {
  readonly parser: ParserData;
  readonly preorder?: PreorderData;
}

/** All that translating needs, as plain data. */
export interface TranslationModel extends Tokenization {
  readonly languages: Sides<string>;
  readonly decoder: DecoderModel;
  readonly meaning?: MeaningData;
  /** Of the target language. */
  readonly habits?: Habits;
  /** With one, the decoder sees lower-cased words, and capitals are restored afterwards. Without, case is kept. */
  readonly truecaser?: TruecaserData;
  /** For splitting compounds. */
  readonly compounds?: WordCounts;
  /** Rewrites a source word that is in the corpus's other spelling. */
  readonly sourceRespelling?: readonly SpellingRule[];
  readonly syntax?: SourceSyntax;
  /** Without one, an unknown word is copied. */
  readonly guesser?: GuesserData;
  readonly glossary?: readonly GlossaryEntry[];
  readonly memory?: MemoryData;
  /** What its folder has learnt since training, oldest first. It is added on loading, and is never stored with it. */
  readonly learnt?: readonly LearntPair[];
  /** In tokenised text, leaves even numbers and placeholders to the tables, so that the scores are Moses's. */
  readonly likeMoses?: boolean;
}

/** Enough stored translations to show the habits, and few enough to read while starting. */
const STORED_SAMPLE = 1000;

/** A model that has not learnt its habits shows them in its stored translations. */
export function habitsOf({ habits, memory, languages }: TranslationModel): Habits {
  if (habits || !memory) return habits ?? {};
  const lines = sampleTranslations(memory, STORED_SAMPLE);
  const tokenize = tokenizerFor(languages.target, memory.tokenized);
  return { ...learnHabits(lines.map((line) => tokenize(takeAccessKey(line).text))), accessKeys: learnKeyManner(lines) };
}

/** A model that has not learnt its names shows them in its table. */
export function meaningSetupOf(model: TranslationModel): MeaningSetup {
  const { meaning, languages, letters, decoder, memory, truecaser } = model;
  const known = meaning ?? {
    names: namesFromTable(
      decoder.table,
      new CaseRules(languages.source),
      memory?.vocabulary,
      truecaser && new Truecaser(truecaser),
    ),
  };
  return { ...known, languages, letters };
}

/** The trained model, without the sentences that it keeps as written: its memory, and the pairs learnt since. */
export function withoutMemory(model: TranslationModel): TranslationModel {
  const { languages, letters, ...meaning } = meaningSetupOf(model);
  return { ...model, meaning, habits: habitsOf(model), memory: undefined, learnt: undefined };
}
