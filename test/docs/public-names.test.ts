import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const namesIn = (list: string) => list.match(/(?:type )?\w+/g) ?? [];

const EXPORTS = [...read('src/index.ts').matchAll(/export (type )?\{([^}]*)\} from '\.\/(.*)\.js'/g)].flatMap(
  ([, allTypes, list, module]) =>
    [...list.matchAll(/(type )?(\w+)(?: as (\w+))?/g)].map(([, ownType, declared, name = declared]) => ({
      name,
      declared,
      isType: Boolean(allTypes ?? ownType),
      module,
    })),
);
const EXPORTED = new Set(EXPORTS.map(({ name }) => name));

const pages = readdirSync(new URL('../../docs', import.meta.url)).filter((name) => name.endsWith('.md'));
const MANUAL = ['README.md', ...pages.map((name) => `docs/${name}`)]
  .filter((path) => path !== 'docs/architecture.md')
  .map(read)
  .join('\n');

/** What the docs of release 0.1.0 show. Programs rely on these. */
const RELEASED = namesIn(`
  Decoder ExperimentResults InputError LanguageModel Lexicon NO_PHRASE Parser PhraseTable RECIPES ROOT_PHRASE
  Runtime Scores SentenceScorer Translator Tree Truecaser UsageError Vocabulary alignTrees buildLexicon
  buildPhraseTable buildTreebank checkCorpus clusterWords detokenize drawLinkedPair estimateLanguageModel
  evaluateParser evaluateTreeAligner evaluateWordLinks exportFolder extractTerms fillDocument findPhraseExamples
  formatPenn formatTerms importTrees isProtectedToken linkTrees linkWords linkedPairs linksAbove linksConflict
  loadAligner loadCorpus loadExperiment loadLanguageModel loadModel loadParser loadPhraseInputs loadTranslator
  loadTreebank pairStatistics parseFile parseText pharaohLines rankTerms readGlossary readMosesModel readMosesTables
  readScoreFiles readTreeFile readTreebank runDemo runExperiment saveAligner saveLanguageModel saveParser
  scoreTranslations searchTreebank serveWorkbench streamMosesTables symmetrize tokenize train trainLanguageModel
  trainParser trainTreeScorer trainTruecaser tuneModel tuneWeights withRuntime writeArpa writeMosesTables
  writeTreebank
`);

test('every name that a release has documented is still exported', () => {
  expect(RELEASED.filter((name) => !EXPORTED.has(name))).toEqual([]);
});

test('every name that the docs import is exported', () => {
  const imported = [...MANUAL.matchAll(/import (?:type )?\{([^}]*)\} from 'twinbank'/g)].flatMap(([, list]) =>
    namesIn(list),
  );
  expect(imported).toContain('loadTranslator');
  expect(imported.filter((name) => !EXPORTED.has(name.replace('type ', '')))).toEqual([]);
});

test('the docs show every exported function, class and constant', () => {
  const shown = new Set(
    MANUAL.match(/```.*?```|`[^`\n]+`/gs)
      .join(' ')
      .match(/\w+/g),
  );
  expect(EXPORTS.filter(({ name, isType }) => !isType && !shown.has(name))).toEqual([]);
});

test('every exported name has a doc comment', () => {
  const hasComment = ({ declared, module }) =>
    new RegExp(`\\*/\\nexport (async )?(function\\*?|class|const|interface|type) ${declared}\\b`).test(
      read(`src/${module}.ts`),
    );
  expect(EXPORTS.filter((entry) => !hasComment(entry))).toEqual([]);
});
