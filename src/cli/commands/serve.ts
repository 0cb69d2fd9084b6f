import type { Command } from 'commander';
import { writeStandardOutput } from '../../io/text-output.js';
import { openFolder } from '../../pipeline/folders/folder.js';
import { readGlossary } from '../../pipeline/inputs/glossary.js';
import { DEFAULT_PORT, serveWorkbench } from '../../server/serve.js';
import { addExamples, addSharedOptions, type SharedFlags, wholeNumber } from '../options.js';
import { TerminalReporter } from '../terminal-reporter.js';

interface Flags extends SharedFlags {
  readonly port?: number;
  readonly glossary?: string;
}

export function define(command: Command): void {
  command
    .argument('<dir>', 'a folder that "train", "treebank", "experiment" or "demo" wrote')
    .option(
      '--port <n>',
      `port on 127.0.0.1; 0 takes any free one (default: ${DEFAULT_PORT} if it is free)`,
      wholeNumber(0, 65535),
    )
    .option('--glossary <file>', 'terms that translations must use: CSV, TSV or TBX')
    .action(async (dir: string, flags: Flags) => {
      const reporter = new TerminalReporter(flags.quiet ?? false);
      const { languages } = await openFolder(dir);
      const glossary = flags.glossary ? await readGlossary(flags.glossary, { ...flags, languages, reporter }) : [];
      const { url } = await serveWorkbench(dir, { ...flags, glossary, reporter });
      await writeStandardOutput(`${flags.json ? JSON.stringify({ url }) : url}\n`);
      reporter.note(
        'Open that address in your browser. Corrections are saved as you make them; Ctrl-C stops the server.',
      );
    });
  addSharedOptions(command);
  addExamples(
    command,
    'twinbank serve model',
    `curl http://127.0.0.1:${DEFAULT_PORT}/api/translate -d '{"text": "Die Suppe ist heiß."}'`,
  );
}
