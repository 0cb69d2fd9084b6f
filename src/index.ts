// The public library: the names that the docs show, and the types in their signatures.
// Everything else under src/ may change between releases.

export { InputError, UsageError } from './core/errors.js';
export type { Reporter } from './core/reporter.js';
export type { Rows } from './core/rows.js';
export type { EncodedText, ParallelCorpus, Sides } from './corpus/corpus.js';
export type { WordLinks } from './corpus/links.js';
export { clusterWords } from './corpus/word-classes.js';
export { Decoder } from './decode/decoder.js';
export type { DecoderModel } from './decode/model.js';
export type { DecoderInput, TranslateOptions, Translation } from './decode/translation.js';
export { type Experiment, loadExperiment } from './experiment/experiment-folder.js';
export type { ExperimentResults } from './experiment/results.js';
export { type ExperimentRequest, runExperiment } from './experiment/run-experiment.js';
export { writeArpa } from './formats/arpa/writer.js';
export { pharaohLines } from './formats/bitext/pharaoh.js';
export { formatTerms, type TermFormat } from './formats/bitext/terms.js';
export { readMosesModel } from './formats/moses/model.js';
export { readMosesTables } from './formats/moses/table-reader.js';
export { streamMosesTables, writeMosesTables } from './formats/moses/table-writer.js';
export { formatPenn } from './formats/trees/penn.js';
export { type DrawingOptions, drawLinkedPair } from './formats/trees/tree-drawing.js';
export { importTrees, readTreeFile, type TreeFileOptions } from './formats/trees/tree-files.js';
export { readGlossary } from './inputs/glossary.js';
export { type LoadedCorpus, loadCorpus } from './inputs/load-corpus.js';
export type { CorpusRequest } from './inputs/open-corpus.js';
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
export { type CheckOptions, type CheckReport, checkCorpus } from './jobs/check-corpus.js';
export { type DemoResult, runDemo } from './jobs/demo.js';
export { type ExportRequest, exportFolder } from './jobs/export.js';
export { type FilledDocument, fillDocument, type TranslateTexts, translateHtml } from './jobs/fill-document.js';
export {
  type LanguageModelRequest,
  loadLanguageModel,
  saveLanguageModel,
  trainLanguageModel,
} from './jobs/language-models.js';
export { type LearnRequest, type LearnResult, learn } from './jobs/learn.js';
export { type LinkedWords, linkWords, loadAligner, saveAligner, type WordLinkRequest } from './jobs/link-words.js';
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
export type { LearntPair } from './learning/learnt-pair.js';
export { estimateLanguageModel, type LanguageModelOptions } from './lm/kneser-ney.js';
export { LanguageModel, type LanguageModelData, type TextLanguageModel } from './lm/language-model.js';
export { type SentenceProbability, SentenceScorer, type TextProbability } from './lm/perplexity.js';
export type { Match } from './memory/similarity.js';
export { buildPhraseTable } from './phrases/build-table.js';
export type { PhraseInputs, PhraseOptions } from './phrases/options.js';
export { type PhrasePair, PhraseTable, type PhraseTableData } from './phrases/phrase-table.js';
export { NO_PHRASE, ROOT_PHRASE } from './phrases/source-trie.js';
export { type PairStatistics, pairStatistics } from './phrases/statistics.js';
export { type Runtime, type RuntimeOptions, withRuntime } from './runtime/runtime.js';
export { type ServeOptions, serveWorkbench, type WorkbenchServer } from './server/serve.js';
export type { SavedAligner } from './store/formats.js';
export type { Forgetting } from './store/learner.js';
export { loadLiveModel as loadModel } from './store/live-model.js';
export { loadParser, saveParser } from './store/parser-model.js';
export { readTreebank, type TreebankFormat, type TreebankReadOptions, writeTreebank } from './store/treebank-files.js';
export { loadTreebank } from './store/treebank-folder.js';
export type { BracketStyle } from './syntax/brackets.js';
export type { DependencyWord } from './syntax/dependencies.js';
export { type ParseOptions, parseText } from './syntax/parse-text.js';
export type { ParserScores } from './syntax/parser/evaluate.js';
export type { ParserData } from './syntax/parser/model.js';
export { Parser } from './syntax/parser/parser.js';
export type { ParsedSentence, Tree, Trees } from './syntax/trees.js';
export { rankTerms, type Term, type TermOptions } from './terms/rank-terms.js';
export { isProtectedToken } from './text/codes.js';
export { detokenize } from './text/detokenizer.js';
export { type Token, tokenize } from './text/tokenizer.js';
export { Vocabulary } from './text/vocabulary.js';
export { RECIPES, type Recipe, type RecipeName } from './train/recipes.js';
export type { TuneResult } from './train/tuning.js';
export type { LineOptions, LineTranslation } from './translate/line-translation.js';
export type { TranslationModel } from './translate/model.js';
export type { Draft } from './translate/segment.js';
export { Translator, type TranslatorSettings } from './translate/translator.js';
export { type LinkingInput, type LinkingOptions, linkTrees } from './tree-align/link-trees.js';
export { type LinkedPair, linkedPairs } from './tree-align/linked-pairs.js';
export type { LinkScorer } from './tree-align/scored/scorer.js';
export { linksConflict } from './tree-align/well-formed.js';
export { findPhraseExamples, type PhraseExamples } from './treebank/search/phrase-examples.js';
export type { SearchOptions, SearchResult, TreebankQuery } from './treebank/search/query.js';
export { searchTreebank } from './treebank/search/treebank-search.js';
export type { LinkedTreebank, ParallelTreebank } from './treebank/treebank.js';
export { trainTruecaser } from './truecase/train-truecaser.js';
export { Truecaser, type TruecaserData } from './truecase/truecaser.js';
export { type TuningFold, type TuningOptions, type TuningResult, tuneWeights } from './tune/tune.js';
export { type LinkPosteriors, linksAbove } from './word-align/alignment.js';
export { evaluateWordLinks, type GoldLinks, type WordLinkEvaluation } from './word-align/evaluate.js';
export { buildLexicon, Lexicon, type LexiconData } from './word-align/lexicon.js';
export { type DirectionalLinks, type Heuristic, symmetrize } from './word-align/symmetrize.js';
