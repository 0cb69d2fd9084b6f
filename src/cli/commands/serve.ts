import { readGlossary } from '../../inputs/glossary.js';
import { writeStandardOutput } from '../../io/text-output.js';
import { DEFAULT_HOST, DEFAULT_PORT, type ServeOptions, serveWorkbench } from '../../server/serve.js';
import { openFolder } from '../../store/folder.js';
import type { JobCommand } from '../job-command.js';
import { type SharedFlags, wholeNumber } from '../options.js';
import { TerminalReporter } from '../terminal-reporter.js';

type Flags = SharedFlags & Pick<ServeOptions, 'port' | 'host' | 'key'> & { readonly glossary?: string };

export function define(command: JobCommand): void {
  command
    .argument('<dir>', 'a folder that "train", "treebank", "experiment" or "demo" wrote')
    .option(
      '--port <n>',
      `port to listen on; 0 takes any free one (default: ${DEFAULT_PORT} if it is free)`,
      wholeNumber(0, 65535),
    )
    .option('--host <address>', `address to listen on; any but loopback needs a key (default: ${DEFAULT_HOST})`)
    .option('--key <key>', 'admits any caller who has it (default: $TWINBANK_KEY)')
    .option('--glossary <file>', 'terms that translations must use: CSV, TSV or TBX')
    .action(async (dir: string, flags: Flags) => {
      // The title takes the place of the command line, which every user of the machine can read.
      if (flags.key !== undefined) process.title = 'twinbank serve';
      const givenKey = flags.key ?? (process.env.TWINBANK_KEY || undefined);
      const reporter = new TerminalReporter(flags.quiet ?? false);
      const { languages } = await openFolder(dir);
      const glossary = flags.glossary ? await readGlossary(flags.glossary, { ...flags, languages, reporter }) : [];
      const { url, key } = await serveWorkbench(dir, { ...flags, key: givenKey, glossary, reporter });
      // The user's own key stays out of logs.
      const madeKey = key === givenKey ? undefined : key;
      const pageUrl = madeKey ? `${url}#key=${madeKey}` : url;
      await writeStandardOutput(`${flags.json ? JSON.stringify({ url, key: madeKey }) : pageUrl}\n`);
      reporter.note(
        'Open that address in your browser. Corrections are saved as you make them; Ctrl-C stops the server.',
      );
    })
    .sharedOptions()
    .examples(
      'twinbank serve model',
      `curl http://127.0.0.1:${DEFAULT_PORT}/api/translate -d '{"text": "Die Suppe ist heiß."}'`,
    );
}
