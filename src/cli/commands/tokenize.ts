import type { Command } from 'commander';
import { tokenize } from '../../text/tokenizer.js';
import { defineLineCommand } from '../line-command.js';
import { addExamples } from '../options.js';

export function define(command: Command): void {
  defineLineCommand(command, (line, { lang, tokenized, json }) => {
    const tokens = tokenize(line, lang, tokenized);
    return json ? JSON.stringify({ tokens }) : tokens.map((token) => token.text).join(' ');
  });
  addExamples(
    command,
    'twinbank tokenize --lang de train.de --out train.tok.de',
    'twinbank tokenize --lang en --json notes.txt     # each token with its offsets',
  );
}
