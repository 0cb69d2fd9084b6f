import type { Command } from 'commander';
import { detokenize } from '../../text/detokenizer.js';
import { splitTokens } from '../../text/whitespace.js';
import { defineLineCommand } from '../line-command.js';
import { addExamples } from '../options.js';

export function define(command: Command): void {
  defineLineCommand(command, (line, { lang, json }) => {
    const text = detokenize(splitTokens(line), lang);
    return json ? JSON.stringify({ text }) : text;
  });
  addExamples(command, 'twinbank detokenize --lang en output.tok.en --out output.en');
}
