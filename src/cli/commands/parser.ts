import { InvalidArgumentError } from 'commander';
import { UsageError } from '../../core/errors.js';
import { collect } from '../../core/executor.js';
import { readAnnotatedSentences } from '../../formats/trees/tree-files.js';
import {
  type EvaluateParserOptions,
  evaluateParser,
  type TrainParserOptions,
  trainParser,
} from '../../jobs/train-parser.js';
import { PARSER_FORMAT } from '../../store/formats.js';
import { loadParser, saveParser } from '../../store/parser-model.js';
import type { ParserScores } from '../../syntax/parser/evaluate.js';
import { TRAINING_DEFAULTS } from '../../syntax/parser/train.js';
import { formatColumns } from '../columns.js';
import type { CommandContext } from '../context.js';
import type { JobCommand } from '../job-command.js';
import { languageCode, repeated, type SharedFlags, wholeNumber } from '../options.js';

interface TrainFlags extends SharedFlags, TrainParserOptions {
  readonly out: string;
  readonly lang?: string;

  readonly dev?: string;
}

interface EvaluateFlags extends SharedFlags, EvaluateParserOptions {
  readonly lang?: string;
  readonly model?: string;
}

const SCORE_NAMES: Readonly<Record<string, string>> = {
  tags: 'Tags',
  uas: 'Unlabelled attachment (UAS)',
  las: 'Labelled attachment (LAS)',
  precision: 'Bracket precision',
  recall: 'Bracket recall',
  f1: 'Bracket F1',
  unlabelledF1: 'Unlabelled bracket F1',
};

const RAW_SCORE_NAMES: Readonly<Record<string, string>> = {
  wordF1: 'Raw text: word F1',
  tags: 'Raw text: tags',
  uas: 'Raw text: UAS',
  las: 'Raw text: LAS',
};

function scoreRows(
  scores: Readonly<Record<string, number | undefined>>,
  names: Readonly<Record<string, string>>,
): string[][] {
  return Object.entries(scores).flatMap(([key, value]) =>
    value === undefined ? [] : [[names[key], value.toFixed(2)]],
  );
}

function describeScores(scores: ParserScores, json?: boolean): string {
  if (json) return `${JSON.stringify(scores)}\n`;
  const { sentences, tokens, raw, ...percentages } = scores;
  const rows = [...scoreRows(percentages, SCORE_NAMES), ...scoreRows({ ...raw }, RAW_SCORE_NAMES)];
  return formatColumns([['Sentences', `${sentences}`], ['Tokens', `${tokens}`], ...rows], (column) => column === 1);
}

function fraction(text: string): number {
  if (/^0?\.\d+$|^0$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to below 1, such as 0.3.');
}

async function train(treebanks: string[], { out, ...flags }: TrainFlags, context: CommandContext): Promise<void> {
  const { print, reporter, noteWhenDone } = context;
  // Training takes minutes, so what can fail afterwards is tried first.
  if (flags.dev) await collect(readAnnotatedSentences(flags.dev, { encoding: flags.encoding }));
  const model = await trainParser(treebanks, { ...flags, language: flags.lang, reporter });
  await saveParser(out, model);
  noteWhenDone(`Wrote a ${model.grammar} parser to ${out}.`);
  if (flags.dev) await print(describeScores(await evaluateParser(model, flags.dev, flags), flags.json));
}

async function evaluate(treebank: string, flags: EvaluateFlags, { print }: CommandContext): Promise<void> {
  const model = flags.model ?? flags.lang;
  if (model === undefined) throw new UsageError('name the parser with --lang or --model.');

  const parser = await loadParser(model, flags.lang);
  await print(describeScores(await evaluateParser(parser, treebank, { ...flags, language: flags.lang }), flags.json));
}

export function define(command: JobCommand): void {
  const { epochs, width, dropout } = TRAINING_DEFAULTS;
  command
    .command('train')
    .description('train a tagger and parser')
    .argument('<treebank...>', 'CoNLL-U, Penn or TIGER-XML files; tags, heads or relations may be missing')
    .requiredOption('--out <file>', 'where to write the model')
    .writes({ kind: PARSER_FORMAT.kind })
    .option('--lang <language>', 'language of the text, which the parser remembers', languageCode)
    .option('--text <file>', 'plain text to learn words from, one sentence a line; may be repeated', repeated)
    .option('--dev <treebank>', 'print the scores on this treebank afterwards')
    .option('--epochs <n>', 'passes over the treebanks', wholeNumber(1, 1000), epochs)
    .option('--width <n>', 'size of the network; time grows with its square', wholeNumber(8, 512), width)
    .option('--dropout <share>', 'higher suits a small treebank and many epochs', fraction, dropout)
    .examples(
      'twinbank parser train nl-train.conllu --lang nl --text news.nl --dev nl-dev.conllu --out dutch.twb',
      'twinbank parser train tiger.xml --lang de --out tiger.twb',
    )
    .job(train);

  command
    .command('evaluate')
    .description("score a parser on a treebank's own words, with predicted tags, and on its raw text")
    .argument('<treebank>', 'a CoNLL-U, Penn or TIGER-XML file')
    .option('--lang <language>', 'score the parser that ships for this language', languageCode)
    .option('--model <file>', 'a parser from "twinbank parser train"')
    .option('--whole-contractions', 'keep tokens such as "del" and "zum" whole, as running text has them')
    .outputOption()
    .examples(
      'twinbank parser evaluate es-test.conllu --lang es --whole-contractions',
      'twinbank parser evaluate test.mrg --model wsj.twb --json',
    )
    .job(evaluate);
}
