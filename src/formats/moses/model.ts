/** A whole Moses model: moses.ini, with the text tables and ARPA files that it names. */
import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../../core/errors.js';
import { collect, type Executor, inlineExecutor, type Task } from '../../core/executor.js';
import type { FeatureData } from '../../decode/features/feature-types.js';
import { BASIC_FEATURES, type DecoderModel, searchSettingsOf, weightsOf } from '../../decode/model.js';
import { inOutputStep, noteInput, type OutputStep } from '../../io/output/output-step.js';
import { readLines } from '../../io/text-input.js';
import { writeTextFile } from '../../io/text-output.js';
import type { TextLanguageModel } from '../../lm/language-model.js';
import { Vocabulary } from '../../text/vocabulary.js';
import { readArpa } from '../arpa/reader.js';
import { writeArpa } from '../arpa/writer.js';
import { type MosesFeature, type MosesFeatureKind, parseMosesConfig } from './config.js';
import { escapeMoses, unescapeMoses } from './escape.js';
import { formatMosesIni } from './ini.js';
import { mosesScoreGroups, type ScoreGroup, scoreGroupsOf, wordModelsOf } from './scores.js';
import {
  joinTables,
  type KeyedPhrases,
  type KeyedReordering,
  readPhraseTable,
  readReorderingTable,
} from './table-reader.js';
import { writeMosesTables } from './table-writer.js';

export interface MosesModelOptions {
  /**
   * The user's text is already as Moses takes it, so words stay as they are spelled. Otherwise the files hold
   * `&apos;` and the like, as Moses's tokeniser writes them, and the model holds the characters.
   */
  readonly tokenized?: boolean;
  readonly executor?: Executor;
}

/** A comment in an exported moses.ini, which says that its entities were not in the user's text. */
const ESCAPED_MARK = '# Words are escaped as by escape-special-chars.perl. Moses needs its input escaped too.';

/** A word that Moses would take for factors, a non-terminal or markup. */
const RESERVED_WORD = /\||^\[.*\]$|^<.*>$/;

interface ModelFile {
  readonly kind: MosesFeatureKind;
  readonly path: string;
}

/** The shared value says whether words are escaped. The results lie in shared memory, so threads return them for free. */
export const loadingTask: Task<boolean, ModelFile, Promise<KeyedPhrases | KeyedReordering | TextLanguageModel>> = {
  label: 'Loading the model',
  local: true,
  prepare:
    (escaped) =>
    ({ kind, path }) => {
      if (kind === 'KENLM') return readArpa(path, { parseWord: escaped ? unescapeMoses : undefined });
      return kind === 'LexicalReordering'
        ? readReorderingTable(path)
        : readPhraseTable({ phrases: path, unescape: escaped });
    },
};

/** Looks from the folder of moses.ini, from the working folder, and last beside moses.ini, where a moved model has it. */
function locate({ path, line }: MosesFeature, file: string): string {
  const folder = dirname(file);
  const places = [resolve(folder, path), resolve(path), join(folder, basename(path))];
  const found = places.flatMap((place) => [place, `${place}.gz`]).find((place) => existsSync(place));
  if (!found) throw new InputError(`there is no file ${path}. Correct its path= here.`, { file, line });
  // Another thread reads it, and knows nothing of this run's outputs.
  noteInput(found);
  return found;
}

/** Reads a moses.ini, with the text tables and ARPA files that it names. */
export async function readMosesModel(file: string, options: MosesModelOptions = {}): Promise<DecoderModel> {
  const lines = await readLines(file);
  const config = parseMosesConfig(lines, file);
  const escaped = !options.tokenized || lines.includes(ESCAPED_MARK);
  const listed = (kind: MosesFeatureKind): MosesFeature[] => config.features.filter((entry) => entry.kind === kind);
  // The largest file goes first, so that the others are read beside it.
  const files = (['PhraseDictionaryMemory', 'KENLM', 'LexicalReordering'] as const)
    .flatMap(listed)
    .map((entry) => ({ kind: entry.kind, path: locate(entry, file) }));
  const loaded = await Promise.all(
    await collect((options.executor ?? inlineExecutor).map(loadingTask, escaped, files)),
  );
  const contentsOf = (kind: MosesFeatureKind): unknown[] => loaded.filter((_, index) => files[index].kind === kind);
  const [phrases] = contentsOf('PhraseDictionaryMemory') as KeyedPhrases[];
  const [reordering] = contentsOf('LexicalReordering') as (KeyedReordering | undefined)[];
  const languageModels = contentsOf('KENLM') as TextLanguageModel[];
  const table = reordering ? joinTables(phrases, reordering) : phrases.table;
  const [{ weights: columns, line }] = listed('PhraseDictionaryMemory');
  if (columns.length !== table.scoreNames.length) {
    const message = `num-features is ${columns.length}, but the phrase table has ${table.scoreNames.length} scores.`;
    throw new InputError(message, { file, line });
  }

  const names = languageModels.map((_, index) => (index === 0 ? 'lm' : `lm${index}`));
  const features: FeatureData[] = [
    ...BASIC_FEATURES,
    ...languageModels.map((text, index): FeatureData => ({ type: 'language-model', name: names[index], ...text })),
  ];
  if (reordering) features.push({ type: 'reordering' });
  const weights: Record<string, number> = {};
  for (const { kind, scoreNames } of mosesScoreGroups(table, names)) {
    const entry = listed(kind)[kind === 'KENLM' ? names.indexOf(scoreNames[0]) : 0];
    for (const [index, name] of scoreNames.entries()) weights[name] = entry?.weights[index] ?? 0;
  }
  return { table, features, weights, search: config.search };
}

async function writeMosesModel(
  step: OutputStep,
  model: DecoderModel,
  folder: string,
  options: MosesModelOptions,
): Promise<void> {
  const { tokenized, executor = inlineExecutor } = options;
  const groups = scoreGroupsOf(model);
  const weights = weightsOf(model);
  const foreign = Object.keys(weights).filter((name) => !groups.some(({ scoreNames }) => scoreNames.includes(name)));
  const reordering = model.features.find((feature) => feature.type === 'reordering');
  if (reordering && (reordering.fallback || model.table.reorderingModel !== 'word')) foreign.push('its reordering');
  if (foreign.length > 0) {
    throw new InputError(`Moses cannot score ${foreign.join(', ')}. Export a model of the moses or paper recipe.`);
  }

  step.makeFolder(folder);
  await step.reserve(join(folder, 'moses.ini'));
  const escaped =
    !tokenized ||
    Object.values(model.table.vocabularies).some((data) =>
      new Vocabulary(data).words().some((word) => RESERVED_WORD.test(word)),
    );
  const spellWord = escaped ? escapeMoses : (word: string) => word;
  const tables = { phrases: join(folder, 'phrase-table'), reordering: reordering && join(folder, 'reordering-table') };
  await writeMosesTables(model.table, tables, executor, spellWord);
  const wordModels = wordModelsOf(model);
  for (const [index, { model: ngrams, vocabulary = model.table.vocabularies.target }] of wordModels.entries()) {
    await writeArpa(join(folder, `lm${index}.arpa`), { vocabulary, model: ngrams }, { spellWord, executor });
  }

  // Moses reads paths from its working folder, and has no way to quote one.
  const path = (name: string): string => (/[\s#=]/.test(resolve(folder)) ? name : resolve(folder, name));
  const { distortionLimit, tableLimit, maxPhraseLength } = searchSettingsOf(model);
  const featureLine = ({ kind, name, scoreNames }: ScoreGroup): string => {
    const table = `num-features=${scoreNames.length} input-factor=0 output-factor=0`;
    const index = wordModels.findIndex((entry) => entry.name === scoreNames[0]);
    const details: Partial<Record<MosesFeatureKind, string>> = {
      PhraseDictionaryMemory: ` ${table} table-limit=${tableLimit} path=${path('phrase-table')}`,
      LexicalReordering: ` ${table} type=wbe-msd-bidirectional-fe-allff path=${path('reordering-table')}`,
      KENLM: ` factor=0 order=${wordModels[index]?.model.order} path=${path(`lm${index}.arpa`)}`,
    };
    return `${kind} name=${name}${details[kind] ?? ''}`;
  };
  const sections = {
    'input-factors': [0],
    mapping: ['0 T 0'],
    'distortion-limit': [distortionLimit],
    'max-phrase-length': [maxPhraseLength],
    feature: groups.map(featureLine),
    weight: groups.map(({ name, scoreNames }) => `${name}= ${scoreNames.map((score) => weights[score]).join(' ')}`),
  };
  await writeTextFile(join(folder, 'moses.ini'), (escaped ? `${ESCAPED_MARK}\n\n` : '') + formatMosesIni(sections));
}

/** Writes moses.ini and its files. A model with a feature that Moses would score differently is refused. */
export function exportMoses(model: DecoderModel, folder: string, options: MosesModelOptions = {}): Promise<void> {
  return inOutputStep((step) => writeMosesModel(step, model, folder, options));
}
