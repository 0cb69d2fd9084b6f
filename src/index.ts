// The public library. Everything else under src/ may change between releases.

export { InputError, UsageError } from './core/errors.js';
export type { Reporter } from './core/reporter.js';
export { type Rows, row, rowCount, type Span } from './core/rows.js';
export { decodeText, type EncodedText, encodeText, type ParallelCorpus, type Sides } from './corpus/corpus.js';
export { type FilterOptions, filterPairs, usablePairs } from './corpus/filter.js';
export { linkSource, linkTarget, type WordLinks } from './corpus/links.js';
export type { TextPair } from './corpus/text-pair.js';
export { clusterWords } from './corpus/word-classes.js';
export { Decoder } from './decode/decoder.js';
export type { FeatureData } from './decode/features/feature-types.js';
export { BASIC_FEATURES, type DecoderModel, type SearchSettings, type Weights, weightsOf } from './decode/model.js';
export type {
  DecoderInput,
  ExtraOption,
  TranslatedPhrase,
  TranslateOptions,
  Translation,
} from './decode/translation.js';
export { type Experiment, loadExperiment } from './experiment/experiment-folder.js';
export type { ExperimentResults } from './experiment/results.js';
export { type ExperimentRequest, runExperiment } from './experiment/run-experiment.js';
export { readArpa } from './formats/arpa/reader.js';
export { writeArpa } from './formats/arpa/writer.js';
export { pharaohLines, readGoldLinks, readPharaoh } from './formats/bitext/pharaoh.js';
export type { AlignedGroup } from './formats/bitext/sentence-groups.js';
export { formatTerms, type TermFormat } from './formats/bitext/terms.js';
export { lexiconFiles, readMosesLexicon, writeMosesLexicon } from './formats/moses/lexicon.js';
export { exportMoses, readMosesModel } from './formats/moses/model.js';
export { featureGrouper, formatNBest, type NBestEntry } from './formats/moses/n-best.js';
export { readMosesTables } from './formats/moses/table-reader.js';
export { streamMosesTables, writeMosesTables } from './formats/moses/table-writer.js';
export { readConllu } from './formats/trees/conllu.js';
export { formatConllu } from './formats/trees/conllu-writer.js';
export { linkScorerText, readLinkScorer } from './formats/trees/link-scorer.js';
export { formatPenn, readPenn } from './formats/trees/penn.js';
export { readTiger } from './formats/trees/tiger.js';
export { tigerPieces } from './formats/trees/tiger-writer.js';
export { type DrawingOptions, drawLinkedPair } from './formats/trees/tree-drawing.js';
export { importTrees, readTreeFile, type TreeFileOptions } from './formats/trees/tree-files.js';
export { readGlossary } from './inputs/glossary.js';
export { type LoadedCorpus, loadCorpus } from './inputs/load-corpus.js';
export { type CorpusRequest, openCorpus } from './inputs/open-corpus.js';
export { readScoreFiles, type ScoreFiles } from './inputs/score-files.js';
export { type OutputOptions, withOutputs } from './io/output/output-step.js';
export { type AlignedDocuments, alignSentences, type SentenceAlignRequest } from './jobs/align-sentences.js';
export {
  alignTrees,
  evaluateTreeAligner,
  type TreeAlignerEvaluation,
  type TreeAlignRequest,
  trainTreeScorer,
} from './jobs/align-trees.js';
export { buildTreebank, type TreebankRequest } from './jobs/build-treebank.js';
export { type CheckOptions, type CheckReport, checkCorpus, type Problem } from './jobs/check-corpus.js';
export { type DemoResult, runDemo } from './jobs/demo.js';
export { type ExportFormat, type ExportRequest, exportFolder } from './jobs/export.js';
export { type FilledDocument, fillDocument, isDocument, translateHtml } from './jobs/fill-document.js';
export {
  type LanguageModelRequest,
  loadLanguageModel,
  saveLanguageModel,
  trainLanguageModel,
} from './jobs/language-models.js';
export {
  type LinkedWords,
  linkWords,
  loadAligner,
  saveAligner,
  symmetrizeFiles,
  type WordLinkRequest,
} from './jobs/link-words.js';
export { type ParseFileOptions, parseFile } from './jobs/parse-file.js';
export { loadPhraseInputs, type PhraseRequest } from './jobs/phrases.js';
export { type ProjectRequest, projectCorpus } from './jobs/project.js';
export { type ScoreRequest, type Scores, scoreTranslations } from './jobs/score.js';
export { extractTerms, type TermsRequest } from './jobs/terms.js';
export { type TrainRequest, type TrainResult, train } from './jobs/train.js';
export {
  type EvaluateParserOptions,
  evaluateParser,
  type TrainParserOptions,
  trainParser,
} from './jobs/train-parser.js';
export { loadTranslator, type TranslatorPool } from './jobs/translate.js';
export { type TuneRequest, tuneModel } from './jobs/tune-model.js';
export { writeCorpus } from './jobs/write-corpus.js';
export { estimateLanguageModel, type LanguageModelOptions } from './lm/kneser-ney.js';
export { EMPTY_STATE, LanguageModel, type LanguageModelData, type TextLanguageModel } from './lm/language-model.js';
export { type SentenceProbability, SentenceScorer, type TextProbability } from './lm/perplexity.js';
export type { Warning } from './meaning/warnings.js';
export type { MetricName } from './metrics/metrics.js';
export { buildPhraseTable } from './phrases/build-table.js';
export type { PairKind, PhraseInputs, PhraseOptions } from './phrases/options.js';
export { NO_PHRASE, type PhrasePair, PhraseTable, type PhraseTableData, ROOT_PHRASE } from './phrases/phrase-table.js';
export { type PairStatistics, pairStatistics } from './phrases/statistics.js';
export type { SlurmOptions } from './runtime/executors/slurm-executor.js';
export { type Runtime, type RuntimeOptions, withRuntime } from './runtime/runtime.js';
export { type ServeOptions, serveWorkbench, type WorkbenchServer } from './server/serve.js';
export type { SavedAligner } from './store/formats.js';
export { loadModel } from './store/model-folder.js';
export { hasParser, loadParser, saveParser } from './store/parser-model.js';
export {
  readTreebank,
  TREEBANK_FORMATS,
  type TreebankFormat,
  type TreebankReadOptions,
  writeTreebank,
} from './store/treebank-files.js';
export { loadTreebank } from './store/treebank-folder.js';
export { type BracketStyle, bracketDependencies } from './syntax/brackets.js';
export type { DependencyWord } from './syntax/dependencies.js';
export { type ParseOptions, parseText } from './syntax/parse-text.js';
export type { ParserScores } from './syntax/parser/evaluate.js';
export type { ParserData } from './syntax/parser/model.js';
export { Parser } from './syntax/parser/parser.js';
export { type ParsedSentence, type Tree, type Trees, unpackNodes } from './syntax/trees.js';
export { rankTerms, type Term, type TermOptions } from './terms/rank-terms.js';
export { isProtectedToken } from './text/codes.js';
export { detokenize } from './text/detokenizer.js';
export { splitSentences } from './text/sentences.js';
export { type Token, tokenize } from './text/tokenizer.js';
export { Vocabulary } from './text/vocabulary.js';
export { RECIPES, type Recipe, type RecipeName } from './train/recipes.js';
export type { Tuned } from './train/tuning.js';
export type { LineOptions, LineTranslation, TracedPhrase } from './translate/line-translation.js';
export type { TranslationModel } from './translate/model.js';
export type { Draft, Segment } from './translate/segment.js';
export { Translator, type TranslatorSettings } from './translate/translator.js';
export { type LinkingInput, type LinkingOptions, linkTrees } from './tree-align/link-trees.js';
export { type LinkedPair, linkedPairs } from './tree-align/linked-pairs.js';
export type { LinkScorer } from './tree-align/scored/scorer.js';
export { linksConflict } from './tree-align/well-formed.js';
export { findPhraseExamples, type PhraseExample, type PhraseExamples } from './treebank/search/phrase-examples.js';
export type { SearchHit, SearchOptions, SearchResult, TreebankQuery } from './treebank/search/query.js';
export { searchTreebank } from './treebank/search/treebank-search.js';
export type { LinkedTreebank, ParallelTreebank, TreeLinks } from './treebank/treebank.js';
export { trainTruecaser } from './truecase/train-truecaser.js';
export { Truecaser, type TruecaserData } from './truecase/truecaser.js';
export { type TuningFold, type TuningOptions, type TuningResult, tuneWeights } from './tune/tune.js';
export { alignWords, applyAligner, type WordAlignerData, type WordAlignOptions } from './word-align/align-words.js';
export { type LinkPosteriors, linksAbove, type WordAlignment } from './word-align/alignment.js';
export { evaluateWordLinks, type GoldLinks, type WordLinkEvaluation } from './word-align/evaluate.js';
export { buildLexicon, Lexicon, type LexiconData, NULL_WORD } from './word-align/lexicon.js';
export { type DirectionalLinks, type Heuristic, symmetrize } from './word-align/symmetrize.js';
