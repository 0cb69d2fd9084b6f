import { UsageError } from '../../core/errors.js';
import { SIDES } from '../../corpus/corpus.js';
import { formatByExtension } from '../../io/text-input.js';
import { runSearch, SEARCH_CHOICES, SEARCH_PARAMETERS, type SearchParameters } from '../../jobs/search.js';
import { searchReport } from '../../jobs/search-report.js';
import { playCorrections } from '../../store/corrections-file.js';
import { loadUncorrectedTreebank } from '../../store/treebank-folder.js';
import { NODE_CONDITIONS, type NodeCondition } from '../../treebank/search/query.js';
import type { CommandContext } from '../context.js';
import type { JobCommand } from '../job-command.js';
import { type SharedFlags, wholeNumber } from '../options.js';

type Flags = SharedFlags & Partial<Record<keyof SearchParameters, string | number | boolean>>;

const CONDITION_HELP: Record<NodeCondition, string> = {
  label: "the node's label, such as NP, NP|PP, V* or !NP",
  lemma: 'the lemma of its head word',
  tag: 'the tag of its head word',
  feature: 'features of its head word, such as Case=Dat|Number=Plur',
  relation: 'its relation or edge label; nsubj also finds nsubj:pass',
  parent: "its parent's label, or lemma:, tag:, feature: or relation: and a pattern for its governor",
  child: 'the same for one of its children or dependents; after ! for none of them',
};

const CHOICE_HELP: Record<keyof typeof SEARCH_CHOICES, string> = {
  unlinked: 'find the nodes of this side that have no link',
  shape: 'what the linked nodes cover',
  status: 'only pairs in this state of correction',
  order: 'confidence puts the least confident pairs first',
  count: 'list what each label or relation turns into, in place of the hits',
  format: 'default: by the name of --out, or text',
};

function parametersOf(flags: Flags): SearchParameters {
  const given = Object.entries(flags).filter(([name]) => name in SEARCH_PARAMETERS.shape);
  const { data, error } = SEARCH_PARAMETERS.safeParse(
    Object.fromEntries(given.map(([name, value]) => [name, String(value)])),
  );
  if (!data) {
    const [{ path, message }] = error.issues;
    throw new UsageError(
      `--${String(path[0]).replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}: ${message}`,
    );
  }
  if (flags.json && (data.format ?? 'json') !== 'json')
    throw new UsageError(`--json and --format ${data.format} do not go together.`);
  const named = formatByExtension(SEARCH_CHOICES.format, flags.out);
  return { ...data, format: flags.json ? 'json' : (data.format ?? named ?? 'text') };
}

async function search(folder: string, flags: Flags, { print, reporter }: CommandContext): Promise<void> {
  const typed = parametersOf(flags);

  const corrected = await playCorrections(await loadUncorrectedTreebank(folder), folder, reporter);
  await print(searchReport(corrected.treebank, runSearch(corrected, typed), typed), {
    forSpreadsheet: typed.format === 'csv' || typed.format === 'tsv',
  });
}

export function define(command: JobCommand): void {
  command.argument('<folder>', 'a treebank, model or experiment folder');
  for (const side of SIDES) {
    const help = (text: string): string => (side === 'source' ? text : 'as for the source');
    command.option(`--${side} <words>`, help('adjacent words, in any case; * is a wildcard'));
    for (const name of NODE_CONDITIONS) command.option(`--${side}-${name} <pattern>`, help(CONDITION_HELP[name]));
  }
  for (const [name, choices] of Object.entries(SEARCH_CHOICES)) {
    command.choice(`--${name} <name>`, CHOICE_HELP[name as keyof typeof CHOICE_HELP], choices);
  }
  command
    .option('--exact', 'the nodes cover the words and no others')
    .option('--min-confidence <p>', 'only links at least this confident, from 0 to 1')
    .option('--max-confidence <p>', 'only links at most this confident')
    .option('--offset <n>', 'skip this many pairs', wholeNumber(0))
    .option('--limit <n>', 'list this many pairs (default: all of them)', wholeNumber(0))
    .outputOption()
    .examples(
      'twinbank search bank --source-relation nsubj --target-relation obl',
      'twinbank search bank --source-relation nsubj --count relations',
      'twinbank search bank --unlinked target --target-tag PRON --out pronouns.csv',
    )
    .job(search);
}
