/**
 * Moses's lexical tables. `lex.f2e` holds `target source P(target|source)` lines, and `lex.e2f` the reverse.
 * `NULL` is the empty word, so a real word that is spelt so gets a backslash before it.
 */
import { withCapacity } from '../../core/arrays.js';
import { InputError } from '../../core/errors.js';
import { PairIndex } from '../../core/pair-index.js';
import { mapSides, type Side, type Sides } from '../../corpus/corpus.js';
import { inputName, type TextOptions } from '../../io/text-input.js';
import { writeTextFiles } from '../../io/text-output.js';
import { UNKNOWN_WORD, Vocabulary, type VocabularyData } from '../../text/vocabulary.js';
import { type LexiconData, NULL_WORD, packLexicon } from '../../word-align/lexicon.js';
import { LineScanner } from '../line-scanner.js';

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

const TABLES: readonly { name: keyof LexiconFiles; predicted: Side; given: Side }[] = [
  { name: 'targetGivenSource', predicted: 'target', given: 'source' },
  { name: 'sourceGivenTarget', predicted: 'source', given: 'target' },
];

const LOOKS_NULL = /^\\*NULL$/;

function spell(vocabulary: Vocabulary, id: number): string {
  if (id === NULL_WORD) return 'NULL';
  const word = vocabulary.wordOf(id);
  return LOOKS_NULL.test(word) ? `\\${word}` : word;
}

function nextWord(scanner: LineScanner, vocabulary: Vocabulary): number {
  scanner.nextItem();
  const id = vocabulary.idOf(scanner.text, scanner.start, scanner.end);
  if (id !== UNKNOWN_WORD && scanner.text[scanner.end - 1] !== 'L') return id;
  const word = scanner.item();
  if (word === 'NULL') return NULL_WORD;
  return vocabulary.idOf(LOOKS_NULL.test(word) ? word.slice(1) : word.normalize());
}

export async function writeMosesLexicon(files: LexiconFiles, lexicon: LexiconData, words: LexiconWords): Promise<void> {
  const vocabularies = mapSides(words, (side) => new Vocabulary(side.vocabulary));
  function* lines({ name, predicted }: (typeof TABLES)[number]): Generator<string> {
    for (const [entry, probability] of lexicon[name].entries()) {
      const source = spell(vocabularies.source, lexicon.pairs[2 * entry]);
      const target = spell(vocabularies.target, lexicon.pairs[2 * entry + 1]);
      yield `${predicted === 'target' ? `${target} ${source}` : `${source} ${target}`} ${probability.toFixed(7)}\n`;
    }
  }
  await writeTextFiles(TABLES.map((table) => ({ path: files[table.name], pieces: lines(table) })));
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
  for (const { name, predicted, given } of TABLES) {
    const scanner = new LineScanner(files[name]);
    let usable = false;
    await scanner.eachLine(options, () => {
      const first = nextWord(scanner, vocabularies[predicted]);
      const second = nextWord(scanner, vocabularies[given]);
      const probability = scanner.startItem() ? scanner.number() : Number.NaN;
      if (!(probability >= 0 && probability <= 1) || scanner.startItem()) {
        throw scanner.fault('a lexical table line must hold two words and a probability.');
      }
      if (first === UNKNOWN_WORD || second === UNKNOWN_WORD) return;
      const entry = predicted === 'source' ? index.add(first, second) : index.add(second, first);
      tables[name] = withCapacity(tables[name], index.size);
      tables[name][entry] = probability;
      usable = true;
    });
    if (!usable) {
      const file = inputName(files[name]);
      throw new InputError(`no entry fits the text. Each line must start with a ${predicted} word.`, { file });
    }
  }
  return packLexicon(
    index,
    withCapacity(tables.targetGivenSource, index.size),
    withCapacity(tables.sourceGivenTarget, index.size),
  );
}
