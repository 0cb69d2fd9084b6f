import { tokenize, tokenizingOf } from '../../text/tokenizer.js';
import type { JobCommand } from '../job-command.js';
import { defineLineCommand } from '../line-command.js';

export function define(command: JobCommand): void {
  defineLineCommand(command, (line, flags) => {
    const tokens = tokenize(line, flags.lang, tokenizingOf(flags, flags.lang));
    return flags.json ? JSON.stringify({ tokens }) : tokens.map((token) => token.text).join(' ');
  }).examples(
    'twinbank tokenize --lang de train.de --out train.tok.de',
    'twinbank tokenize --lang en --json notes.txt     # each token with its offsets',
  );
}
