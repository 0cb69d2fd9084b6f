import { formatTerms, TERM_FORMATS, type TermFormat } from '../../formats/bitext/terms.js';
import { formatByExtension } from '../../io/text-input.js';
import { extractTerms } from '../../jobs/terms.js';
import { DEFAULT_MIN_COUNT } from '../../terms/rank-terms.js';
import type { CommandContext } from '../context.js';
import { type CorpusFlags, corpusRequest } from '../corpus-options.js';
import type { JobCommand } from '../job-command.js';
import { wholeNumber } from '../options.js';
import { type AnnotationFlags, addAnnotationOptions, annotationRequest } from '../training-options.js';

interface Flags extends CorpusFlags, AnnotationFlags {
  readonly format?: TermFormat;
  readonly for?: string;
  readonly limit?: number;
  readonly minCount: number;
}

async function run(paths: string[], flags: Flags, context: CommandContext): Promise<void> {
  const { limit, minCount, for: document, format = formatByExtension(TERM_FORMATS, flags.out) ?? 'csv' } = flags;
  const request = { ...corpusRequest(paths, flags), ...annotationRequest(flags), limit, minCount, document };

  const { languages, terms } = await extractTerms(request, context);
  if (flags.json) await context.print(`${JSON.stringify({ languages, terms })}\n`);
  else await context.print(formatTerms(terms, format, languages), { forSpreadsheet: format === 'csv' });
  if (terms.length > 0) context.reporter.note(`${terms.length} ${terms.length === 1 ? 'term' : 'terms'}.`);
  else context.reporter.warn(`no term was found.${minCount > 1 ? ' For a small corpus, try --min-count 1.' : ''}`);
}

export function define(command: JobCommand): void {
  command
    .description('rank linked noun phrases and nouns as bilingual terms, with counts, a score and an example')
    .argument('[input...]', 'a corpus (bilingual files or stems), or a model or treebank folder')
    .choice('--format <format>', 'default: by the name of --out, or csv', TERM_FORMATS)
    .option('--for <file>', 'only the terms in this source text, or XLIFF, PO or CSV file')
    .option('--limit <n>', 'only the best N terms', wholeNumber(1))
    .option('--min-count <n>', 'only terms seen this often', wholeNumber(1), DEFAULT_MIN_COUNT)
    .corpusOptions()
    .outputOption();
  addAnnotationOptions(command)
    .examples(
      'twinbank terms memory.tmx --from de --to en --limit 500 --out terms.tbx',
      'twinbank terms model --for contract.txt --out glossary.csv',
      'twinbank translate model contract.txt --glossary glossary.csv',
    )
    .job(run);
}
