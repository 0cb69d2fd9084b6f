import { detokenize } from '../../text/detokenizer.js';
import { splitTokens } from '../../text/whitespace.js';
import type { JobCommand } from '../job-command.js';
import { defineLineCommand } from '../line-command.js';

export function define(command: JobCommand): void {
  defineLineCommand(command, (line, { lang, json }) => {
    const text = detokenize(splitTokens(line), lang);
    return json ? JSON.stringify({ text }) : text;
  }).examples('twinbank detokenize --lang en output.tok.en --out output.en');
}
