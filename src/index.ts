// The public library. Everything else under src/ may change between releases.

export { InputError, UsageError } from './core/errors.js';
export type { Reporter } from './core/reporter.js';
export { type Rows, row, rowCount, type Span } from './core/rows.js';
export { decodeText, type EncodedText, encodeText, type ParallelCorpus, type Sides } from './corpus/corpus.js';
export { type FilterOptions, filterPairs, usablePairs } from './corpus/filter.js';
export { linkSource, linkTarget, type WordLinks } from './corpus/links.js';
export type { TextPair } from './corpus/text-pair.js';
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
export { readArpa } from './formats/arpa-reader.js';
export { writeArpa } from './formats/arpa-writer.js';
export { formatConllu, readConllu } from './formats/conllu.js';
export { linkScorerText, readLinkScorer } from './formats/link-scorer.js';
export { lexiconFiles, readMosesLexicon, writeMosesLexicon } from './formats/moses-lexicon.js';
export { exportMoses, readMosesModel } from './formats/moses-model.js';
export { readMosesTables } from './formats/moses-table-reader.js';
export { streamMosesTables, writeMosesTables } from './formats/moses-table-writer.js';
export { featureGrouper, formatNBest, type NBestEntry, readNBest } from './formats/n-best.js';
export { formatPenn, readPenn } from './formats/penn.js';
export { pharaohLines, readGoldLinks, readPharaoh } from './formats/pharaoh.js';
export { formatTerms, type TermFormat } from './formats/terms.js';
export { readTiger, tigerPieces } from './formats/tiger.js';
export { type DrawingOptions, drawLinkedPair } from './formats/tree-drawing.js';
export { importTrees, readTreeFile, type TreeFileOptions } from './formats/tree-files.js';
export { type OutputOptions, withOutputs } from './io/output/output-step.js';
export { estimateLanguageModel, type LanguageModelOptions } from './lm/kneser-ney.js';
export { EMPTY_STATE, LanguageModel, type LanguageModelData, type TextLanguageModel } from './lm/language-model.js';
export { type SentenceProbability, SentenceScorer, type TextProbability } from './lm/perplexity.js';
export type { Warning } from './meaning/warnings.js';
export type { MetricName } from './metrics/metrics.js';
export { buildPhraseTable } from './phrases/build-table.js';
export type { PairKind, PhraseInputs, PhraseOptions } from './phrases/options.js';
export { NO_PHRASE, type PhrasePair, PhraseTable, type PhraseTableData, ROOT_PHRASE } from './phrases/phrase-table.js';
export { type PairStatistics, pairStatistics } from './phrases/statistics.js';
export {
  alignTrees,
  evaluateTreeAligner,
  type TreeAlignerEvaluation,
  type TreeAlignRequest,
  trainTreeScorer,
} from './pipeline/align-trees.js';
export { buildTreebank, type TreebankRequest } from './pipeline/build-treebank.js';
export { type CheckOptions, type CheckReport, checkCorpus, type Problem } from './pipeline/check-corpus.js';
export { type DemoResult, runDemo } from './pipeline/demo.js';
export type { SlurmOptions } from './pipeline/executors/slurm-executor.js';
export { type Experiment, loadExperiment } from './pipeline/experiment/experiment-folder.js';
export type { ExperimentResults } from './pipeline/experiment/results.js';
export { type ExperimentRequest, runExperiment } from './pipeline/experiment/run-experiment.js';
export { type ExportFormat, type ExportRequest, exportFolder } from './pipeline/export.js';
export { type FilledDocument, fillDocument, isDocument } from './pipeline/fill-document.js';
export { loadModel } from './pipeline/folders/model-folder.js';
export { loadTreebank } from './pipeline/folders/treebank-folder.js';
export { readGlossary } from './pipeline/inputs/glossary.js';
export { type LoadedCorpus, loadCorpus } from './pipeline/inputs/load-corpus.js';
export { type CorpusRequest, openCorpus } from './pipeline/inputs/open-corpus.js';
export { readScoreFiles, type ScoreFiles } from './pipeline/inputs/score-files.js';
export {
  type LanguageModelRequest,
  loadLanguageModel,
  saveLanguageModel,
  trainLanguageModel,
} from './pipeline/language-models.js';
export {
  type LinkedWords,
  linkWords,
  loadAligner,
  type SavedAligner,
  saveAligner,
  symmetrizeFiles,
  type WordLinkRequest,
} from './pipeline/link-words.js';
export { type ParseFileOptions, parseFile } from './pipeline/parse-file.js';
export { hasParser, loadParser, saveParser } from './pipeline/parser-model.js';
export { loadPhraseInputs, type PhraseRequest } from './pipeline/phrases.js';
export { type Runtime, type RuntimeOptions, withRuntime } from './pipeline/runtime.js';
export { type ScoreRequest, type Scores, scoreTranslations } from './pipeline/score.js';
export { extractTerms, type TermsRequest } from './pipeline/terms.js';
export { type TrainRequest, type TrainResult, train } from './pipeline/train.js';
export {
  type EvaluateParserOptions,
  evaluateParser,
  type TrainParserOptions,
  trainParser,
} from './pipeline/train-parser.js';
export { RECIPES, type Recipe, type RecipeName } from './pipeline/training/recipes.js';
export { loadTranslator, type TranslatorPool } from './pipeline/translate.js';
export {
  readTreebank,
  TREEBANK_FORMATS,
  type TreebankFormat,
  type TreebankReadOptions,
  writeTreebank,
} from './pipeline/treebank-files.js';
export { type TuneRequest, type TuneResult, tuneModel } from './pipeline/tune-model.js';
export { writeCorpus } from './pipeline/write-corpus.js';
export { findPhraseExamples, type PhraseExample, type PhraseExamples } from './search/phrase-examples.js';
export type { SearchHit, SearchOptions, SearchResult, TreebankQuery } from './search/query.js';
export { searchTreebank } from './search/treebank-search.js';
export { type ServeOptions, serveWorkbench, type WorkbenchServer } from './server/serve.js';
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
export { trainTruecaser } from './text/train-truecaser.js';
export { Truecaser, type TruecaserData } from './text/truecaser.js';
export { Vocabulary } from './text/vocabulary.js';
export { clusterWords } from './text/word-classes.js';
export type { LineOptions, LineTranslation, TracedPhrase } from './translate/line-translation.js';
export type { TranslationModel } from './translate/model.js';
export type { Draft, Segment } from './translate/segment.js';
export { Translator, type TranslatorSettings } from './translate/translator.js';
export { type LinkingInput, type LinkingOptions, linkTrees } from './tree-align/link-trees.js';
export { type LinkedPair, linkedPairs } from './tree-align/linked-pairs.js';
export type { LinkScorer } from './tree-align/scored/scorer.js';
export type { LinkedTreebank, ParallelTreebank, TreeLinks } from './tree-align/treebank.js';
export { linksConflict } from './tree-align/well-formed.js';
export { type TuningFold, type TuningOptions, type TuningResult, tuneWeights } from './tune/tune.js';
export { alignWords, applyAligner, type WordAlignerData, type WordAlignOptions } from './word-align/align-words.js';
export { type LinkPosteriors, linksAbove, type WordAlignment } from './word-align/alignment.js';
export { evaluateWordLinks, type GoldLinks, type WordLinkEvaluation } from './word-align/evaluate.js';
export { buildLexicon, Lexicon, type LexiconData, NULL_WORD } from './word-align/lexicon.js';
export { type DirectionalLinks, type Heuristic, symmetrize } from './word-align/symmetrize.js';
