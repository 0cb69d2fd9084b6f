import { pairCount } from '../../corpus/corpus.js';
import { drawLinkedPair } from '../../formats/trees/tree-drawing.js';
import { type DemoResult, runDemo } from '../../jobs/demo.js';
import type { CommandContext } from '../context.js';
import type { JobCommand } from '../job-command.js';
import { commandLine, nextSteps } from '../next-steps.js';

const SHOWN_TRANSLATIONS = 6;

function describe({ treebank, example, translations, scores }: DemoResult, out: string): string {
  const { stdout } = process;
  const shown = translations
    .slice(0, SHOWN_TRANSLATIONS)
    .map(({ source, translation, reference }) =>
      [`  German     ${source}`, `  twinbank   ${translation}`, `  reference  ${reference}`, ''].join('\n'),
    );
  return [
    `From ${pairCount(treebank.corpus)} model-written German-English sentence pairs about cooking, twinbank made a`,
    `parallel treebank with ${treebank.treeLinks.confidence.length} links. Here is one pair:\n`,
    drawLinkedPair(example, { width: stdout.columns, color: stdout.isTTY && stdout.hasColors() }),
    'It then trained a translation model, and translated sentences that it had not seen:\n',
    ...shown,
    `On all ${translations.length}: BLEU ${scores.bleu.toFixed(1)}, chrF ${scores.chrf.toFixed(1)}.`,
    'They keep to the words of the example, so expect far lower scores on real text.\n',
    nextSteps([
      [`echo "Die Suppe ist zu heiß." | ${commandLine('translate', out)}`, 'translate'],
      [commandLine('train', '--help'), 'train on your own corpus'],
      [commandLine('serve', out), 'open the result in your browser'],
    ]),
    '',
  ].join('\n');
}

async function demo({ out }: { readonly out: string }, context: CommandContext): Promise<void> {
  const result = await runDemo(out, context);
  await context.report({ out, translations: result.translations, scores: result.scores }, describe(result, out));
}

export function define(command: JobCommand): void {
  command.option('--out <folder>', 'the model folder to write', 'twinbank-demo').job(demo);
}
