import type { Command } from 'commander';
import { UsageError } from '../../core/errors.js';
import { STANDARD_INPUT } from '../../io/text-input.js';
import { parseFile } from '../../jobs/parse-file.js';
import { loadParser, PARSER_LANGUAGES } from '../../store/parser-model.js';
import { BRACKET_STYLES, type BracketStyle } from '../../syntax/brackets.js';
import { runCommand } from '../context.js';
import { languageCode } from '../corpus-options.js';
import { addExecutorOptions } from '../executor-options.js';
import { addExamples, addOutputOption, addSharedOptions, choice, type SharedFlags } from '../options.js';

interface ParseFlags extends SharedFlags {
  readonly lang: string;
  readonly model?: string;
  readonly format: 'brackets' | 'conllu';
  readonly style: BracketStyle;
}

function parse(file: string = STANDARD_INPUT, flags: ParseFlags): Promise<void> {
  if (flags.json && flags.format === 'conllu') throw new UsageError('--json and --format conllu do not go together.');
  return runCommand(
    flags,
    async ({ print, executor }) => {
      const model = await loadParser(flags.model ?? flags.lang, flags.lang);
      const format = flags.json ? 'json' : flags.format;
      await print(parseFile(model, file, { ...flags, language: flags.lang, format }, executor));
    },
    { inputs: [file, flags.model] },
  );
}

export function define(command: Command): void {
  command
    .argument('[file]', 'text with one sentence a line (default: standard input)')
    .requiredOption(
      '--lang <language>',
      `language of the text; parsers ship for ${PARSER_LANGUAGES.join(', ')}`,
      languageCode,
    )
    .option('--model <file>', 'a parser from "twinbank parser train"')
    .addOption(choice('--format <format>', 'how trees are written', ['brackets', 'conllu'], 'brackets'))
    .addOption(
      choice(
        '--style <style>',
        'flat has one phrase for each head word, and no VP or NP inside a PP',
        BRACKET_STYLES,
        'layered',
      ),
    );
  addExamples(
    addExecutorOptions(addSharedOptions(addOutputOption(command))),
    'echo "The cook cuts the bread." | twinbank parse --lang en',
    'twinbank parse --lang de --tokenized train.de --format conllu --out train.de.conllu',
    'twinbank parse --lang nl --model dutch.twb news.nl',
  ).action(parse);
}
