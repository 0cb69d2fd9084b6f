import type { Command } from 'commander';
import { tokenize, tokenizingOf } from '../../text/tokenizer.js';
import { defineLineCommand } from '../line-command.js';
import { addExamples } from '../options.js';

export function define(command: Command): void {
  defineLineCommand(command, (line, flags) => {
    const tokens = tokenize(line, flags.lang, tokenizingOf(flags, flags.lang));
    return flags.json ? JSON.stringify({ tokens }) : tokens.map((token) => token.text).join(' ');
  });
  addExamples(
    command,
    'twinbank tokenize --lang de train.de --out train.tok.de',
    'twinbank tokenize --lang en --json notes.txt     # each token with its offsets',
  );
}
