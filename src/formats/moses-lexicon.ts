/**
 * Moses's lexical tables. `lex.f2e` holds `target source P(target|source)` lines, and `lex.e2f` the reverse.
 * `NULL` is the empty word, so a real word that is spelt so gets a backslash before it.
 */
import { withCapacity } from '../core/arrays.js';
import { InputError } from '../core/errors.js';
import { PairIndex } from '../core/pair-index.js';
import { mapSides, type Side, type Sides } from '../corpus/corpus.js';
import { inputName, readLineBatches, type TextOptions } from '../io/text-input.js';
import { writeTextFile } from '../io/text-output.js';
import { UNKNOWN_WORD, Vocabulary, type VocabularyData } from '../text/vocabulary.js';
import { type LexiconData, NULL_WORD, packLexicon } from '../word-align/lexicon.js';

export interface LexiconFiles {
  /** `lex.f2e` */
  readonly targetGivenSource: string;
  /** `lex.e2f` */
  readonly sourceGivenTarget: string;
}

/** What the ids of a lexicon refer to. A `ParallelCorpus` will do. */
export type LexiconWords = Sides<{ readonly vocabulary: VocabularyData }>;

/** The two files of a stem: `lex` names `lex.f2e` and `lex.e2f`. */
export function lexiconFiles(stem: string): LexiconFiles {
  return { targetGivenSource: `${stem}.f2e`, sourceGivenTarget: `${stem}.e2f` };
}

const TABLES: readonly { name: keyof LexiconFiles; predicted: Side }[] = [
  { name: 'targetGivenSource', predicted: 'target' },
  { name: 'sourceGivenTarget', predicted: 'source' },
];

const LOOKS_NULL = /^\\*NULL$/;
const LINE = /^[ \t]*([^ \t]+)[ \t]+([^ \t]+)[ \t]+([^ \t]+)[ \t]*$/;

function spell(vocabulary: Vocabulary, id: number): string {
  if (id === NULL_WORD) return 'NULL';
  const word = vocabulary.wordOf(id);
  return LOOKS_NULL.test(word) ? `\\${word}` : word;
}

function lookUp(vocabulary: Vocabulary, word: string): number {
  if (word === 'NULL') return NULL_WORD;
  return vocabulary.idOf(LOOKS_NULL.test(word) ? word.slice(1) : word.normalize());
}

export async function writeMosesLexicon(files: LexiconFiles, lexicon: LexiconData, words: LexiconWords): Promise<void> {
  const vocabularies = mapSides(words, (side) => new Vocabulary(side.vocabulary));
  for (const { name, predicted } of TABLES) {
    const lines = function* (): Generator<string> {
      for (const [entry, probability] of lexicon[name].entries()) {
        const source = spell(vocabularies.source, lexicon.pairs[2 * entry]);
        const target = spell(vocabularies.target, lexicon.pairs[2 * entry + 1]);
        yield `${predicted === 'target' ? `${target} ${source}` : `${source} ${target}`} ${probability.toFixed(7)}\n`;
      }
    };
    await writeTextFile(files[name], lines());
  }
}

/** Entries for words outside the vocabularies are passed over. A pair that only one file has gets 0 in the other. */
export async function readMosesLexicon(
  files: LexiconFiles,
  words: LexiconWords,
  options: TextOptions = {},
): Promise<LexiconData> {
  const vocabularies = mapSides(words, (side) => new Vocabulary(side.vocabulary));
  const index = new PairIndex();
  const tables = { targetGivenSource: new Float64Array(), sourceGivenTarget: new Float64Array() };
  for (const { name, predicted } of TABLES) {
    const file = inputName(files[name]);
    let line = 0;
    let usable = false;
    for await (const batch of readLineBatches(files[name], options)) {
      for (const text of batch) {
        line++;
        if (text.trim() === '') continue;
        const [, first, second, value] = LINE.exec(text) ?? [];
        const probability = Number(value);
        if (!(probability >= 0 && probability <= 1)) {
          throw new InputError('a lexical table line must hold two words and a probability.', { file, line });
        }
        const source = lookUp(vocabularies.source, predicted === 'source' ? first : second);
        const target = lookUp(vocabularies.target, predicted === 'target' ? first : second);
        if (source === UNKNOWN_WORD || target === UNKNOWN_WORD) continue;
        const entry = index.add(source, target);
        tables[name] = withCapacity(tables[name], index.size);
        tables[name][entry] = probability;
        usable = true;
      }
    }
    if (!usable) {
      throw new InputError(`no entry fits the text. Each line must start with a ${predicted} word.`, { file });
    }
  }
  return packLexicon(
    index,
    withCapacity(tables.targetGivenSource, index.size),
    withCapacity(tables.sourceGivenTarget, index.size),
  );
}
