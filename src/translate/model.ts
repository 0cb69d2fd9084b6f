import type { Sides } from '../corpus/corpus.js';
import type { DecoderModel } from '../decode/model.js';
import type { ParserData } from '../syntax/parser/model.js';
import type { TruecaserData } from '../text/truecaser.js';
import type { WordCounts } from './compounds.js';
import type { GlossaryEntry } from './glossary.js';
import type { GuesserData } from './guesser.js';
import type { MemoryData } from './memory.js';
import type { PreorderData } from './preorder.js';

/** What the model needs to know a source sentence's tree. */
export interface SourceSyntax {
  readonly parser: ParserData;
  readonly preorder?: PreorderData;
}

/** All that translating needs, as plain data. */
export interface TranslationModel {
  readonly languages: Sides<string>;
  readonly decoder: DecoderModel;
  /** With one, the decoder sees lower-cased words, and capitals are restored afterwards. Without, case is kept. */
  readonly truecaser?: TruecaserData;
  /** For splitting compounds. */
  readonly compounds?: WordCounts;
  readonly syntax?: SourceSyntax;
  /** Without one, an unknown word is copied. */
  readonly guesser?: GuesserData;
  readonly glossary?: readonly GlossaryEntry[];
  readonly memory?: MemoryData;
  /** In tokenised text, leaves even numbers and placeholders to the tables, so that the scores are Moses's. */
  readonly likeMoses?: boolean;
}
