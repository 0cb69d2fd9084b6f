import { existsSync } from 'node:fs';
import { UsageError } from '../../core/errors.js';
import { arpaText, writeArpa } from '../../formats/arpa/writer.js';
import { faultIn, readLineBatches, STANDARD_INPUT } from '../../io/text-input.js';
import { DEFAULT_ORDER, loadLanguageModel, saveLanguageModel, trainLanguageModel } from '../../jobs/language-models.js';
import { MAX_ORDER } from '../../lm/language-model.js';
import { type SentenceProbability, SentenceScorer, type TextProbability } from '../../lm/perplexity.js';
import { LANGUAGE_MODEL_FORMAT } from '../../store/formats.js';
import { CaseRules } from '../../text/casing.js';
import { tokenizerFor, tokenizingOf } from '../../text/tokenizer.js';
import type { CommandContext } from '../context.js';
import type { JobCommand } from '../job-command.js';
import { languageCode, type SharedFlags, wholeNumber } from '../options.js';

interface TextFlags extends SharedFlags {
  readonly lang: string;
  readonly lowercase?: boolean;
}

interface TrainFlags extends TextFlags {
  readonly order: number;
  readonly prune?: number[];
  readonly format: 'arpa' | 'binary';
}

interface ScoreFlags extends TextFlags {
  readonly summary?: boolean;
}

function addTextOptions(command: JobCommand): JobCommand {
  return command
    .option('--lang <language>', "language of the text, for the tokeniser's rules", languageCode, 'und')
    .option('--lowercase', 'lower-case the text');
}

async function train(files: string[], flags: TrainFlags, context: CommandContext): Promise<void> {
  const { out } = flags;
  if (flags.format === 'binary' && !out) throw new UsageError('--format binary needs --out.');
  if (flags.json && !flags.out) throw new UsageError('--json prints a summary, so the model needs --out.');
  // lmplz takes its pruning counts as separate arguments.
  if (flags.prune && files.some((file) => /^\d+$/.test(file) && !existsSync(file))) {
    throw new UsageError('join the pruning counts with commas: --prune 0,0,1.');
  }
  const inputs = files.length > 0 ? files : [STANDARD_INPUT];

  const trained = await trainLanguageModel({ ...flags, files: inputs, language: flags.lang }, context);
  if (out === undefined) await context.print(arpaText(trained, context));
  else await (flags.format === 'binary' ? saveLanguageModel(out, trained) : writeArpa(out, trained, context));
  const { order, ngramCounts } = trained.model;
  if (flags.json) await context.print(`${JSON.stringify({ order, ngramCounts })}\n`);
  else context.reporter.note(ngramCounts.map((count, n) => `${count} ${n + 1}-grams`).join(', '));
}

function describeSentence({ log10Probability, unknownWords }: SentenceProbability): string {
  return `${log10Probability.toFixed(6)}\t${unknownWords}`;
}

function describeTotal(total: TextProbability): string {
  const { perplexity, perplexityOfKnownWords, unknownWords, tokens } = total;
  const known = `${perplexityOfKnownWords.toFixed(4)} without the ${unknownWords} unknown words`;
  return `Perplexity ${perplexity.toFixed(4)} on ${tokens} tokens; ${known}`;
}

async function score(
  modelPath: string,
  file: string = STANDARD_INPUT,
  flags: ScoreFlags,
  { print, reporter }: CommandContext,
): Promise<void> {
  const scorer = new SentenceScorer(await loadLanguageModel(modelPath, flags));
  const tokenize = tokenizerFor(flags.lang, tokenizingOf(flags, flags.lang));
  const rules = new CaseRules(flags.lang);
  const tokensOf = (line: string): string[] =>
    flags.lowercase ? tokenize(line).map((token) => rules.lower(token)) : tokenize(line);
  async function* output(): AsyncGenerator<string> {
    for await (const lines of readLineBatches(file, flags)) {
      const scores = lines.map((line) => scorer.score(tokensOf(line)));
      if (flags.summary) continue;
      yield scores.map((each) => `${flags.json ? JSON.stringify(each) : describeSentence(each)}\n`).join('');
    }
    const total = scorer.total();
    if (flags.summary) {
      if (total.sentences === 0) throw faultIn(file, 'there is no text to score.');
      yield `${flags.json ? JSON.stringify(total) : describeTotal(total)}\n`;
    } else if (total.sentences > 0) reporter.note(describeTotal(total));
  }
  await print(output());
}

export function define(command: JobCommand): void {
  addTextOptions(command.command('train'))
    .description('estimate a modified Kneser-Ney model, as lmplz does')
    .argument('[file...]', 'text with one sentence a line (default: standard input)')
    .option('--order <n>', 'longest n-gram', wholeNumber(1, MAX_ORDER), DEFAULT_ORDER)
    .option('--prune <counts>', 'by order, drop n-grams seen this often or less; the last count repeats', (text) =>
      text.split(',').map(wholeNumber(0)),
    )
    .choice('--format <format>', 'binary loads at once', ['arpa', 'binary'], 'arpa')
    .option('--out <file>', 'write the result to a file instead of standard output')
    .writes({ kind: LANGUAGE_MODEL_FORMAT.kind })
    .examples(
      'twinbank lm train news.en --lang en --out news.arpa',
      'twinbank lm train big.en.gz --tokenized --prune 0,0,1 --format binary --out big.lm',
    )
    .job(train);

  addTextOptions(command.command('score'))
    .description("print each line's log10 probability and number of unknown words")
    .argument('<model>', 'an ARPA file, plain or gzipped, or a binary model')
    .argument('[file]', 'text with one sentence a line (default: standard input)')
    .option('--summary', 'print only the perplexity of the whole text')
    .outputOption()
    .examples(
      'twinbank lm score news.arpa test.en --lang en',
      'twinbank lm score big.lm test.en --tokenized --summary --json',
    )
    .job(score);
}
