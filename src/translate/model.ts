import type { Sides } from '../corpus/corpus.js';
import type { DecoderModel } from '../decode/model.js';
import type { TruecaserData } from '../text/truecaser.js';
import type { GlossaryEntry } from './glossary.js';
import type { MemoryData } from './memory.js';

/** All that translating needs, as plain data. */
export interface TranslationModel {
  readonly languages: Sides<string>;
  readonly decoder: DecoderModel;
  /** With one, the decoder sees lower-cased words, and capitals are restored afterwards. Without, case is kept. */
  readonly truecaser?: TruecaserData;
  readonly glossary?: readonly GlossaryEntry[];
  readonly memory?: MemoryData;
  /** Leaves even numbers and placeholders to the tables, as Moses does. */
  readonly unprotected?: boolean;
}
