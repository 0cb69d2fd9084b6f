import { UsageError } from '../../core/errors.js';
import { STANDARD_INPUT } from '../../io/text-input.js';
import { parseFile } from '../../jobs/parse-file.js';
import { loadParser, PARSER_LANGUAGES } from '../../store/parser-model.js';
import { BRACKET_STYLES, type BracketStyle } from '../../syntax/brackets.js';
import type { CommandContext } from '../context.js';
import type { JobCommand } from '../job-command.js';
import { languageCode, type SharedFlags } from '../options.js';

interface ParseFlags extends SharedFlags {
  readonly lang: string;
  readonly model?: string;
  readonly format: 'brackets' | 'conllu';
  readonly style: BracketStyle;
}

async function parse(
  file: string = STANDARD_INPUT,
  flags: ParseFlags,
  { print, executor }: CommandContext,
): Promise<void> {
  if (flags.json && flags.format === 'conllu') throw new UsageError('--json and --format conllu do not go together.');

  const model = await loadParser(flags.model ?? flags.lang, flags.lang);
  const format = flags.json ? 'json' : flags.format;
  await print(parseFile(model, file, { ...flags, language: flags.lang, format }, executor));
}

export function define(command: JobCommand): void {
  command
    .argument('[file]', 'text with one sentence a line (default: standard input)')
    .requiredOption(
      '--lang <language>',
      `language of the text; parsers ship for ${PARSER_LANGUAGES.join(', ')}`,
      languageCode,
    )
    .option('--model <file>', 'a parser from "twinbank parser train"')
    .choice('--format <format>', 'how trees are written', ['brackets', 'conllu'], 'brackets')
    .choice(
      '--style <style>',
      'flat has one phrase for each head word, and no VP or NP inside a PP',
      BRACKET_STYLES,
      'layered',
    )
    .outputOption()
    .clusterOptions()
    .examples(
      'echo "The cook cuts the bread." | twinbank parse --lang en',
      'twinbank parse --lang de --tokenized train.de --format conllu --out train.de.conllu',
      'twinbank parse --lang nl --model dutch.twb news.nl',
    )
    .job(parse);
}
