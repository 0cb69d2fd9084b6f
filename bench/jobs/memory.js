// The commands that keep a large corpus on disk, on copies of Hansards. Each runs once.
import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { corpusFlags, counted, FRENCH_ENGLISH, readLines } from '../inputs.js';
import { atMost } from '../report.js';

/** Runs a command on that many copies. With `newWords`, each copy's words have an ending of their own. */
async function onCopies({ inputs, stopwatch, threads }, copies, [command, ...args], { newWords, keep } = {}) {
  const stem = join(inputs.work, 'copies');
  for (const language of ['fr', 'en']) {
    const text = readFileSync(inputs.hansards(language), 'utf8');
    for (let copy = 0; copy < copies; copy++) {
      appendFileSync(`${stem}.${language}`, newWords ? text.replace(/\S+/g, `$&${copy}`) : text);
    }
  }
  const all = [command, stem, ...corpusFlags(FRENCH_ENGLISH), ...args];
  const ours = await stopwatch.command(all, threads, { repeat: 1, keep }).finally(() => {
    for (const language of ['fr', 'en']) rmSync(`${stem}.${language}`);
  });
  const pairs = copies * inputs.once('hansards pairs', () => readLines(inputs.hansards('fr')).length);
  return { job: `\`${command}\`, ${counted(pairs, 'pairs')}${newWords ? ', each copy with new words' : ''}`, ours };
}

export async function* wordLinksMemory(bench) {
  const args = ['align-words', '--out', 'links'];
  const one = await onCopies(bench, 1, args);
  yield one;
  const ten = await onCopies(bench, 10, args);
  const note = `a pair takes ${(ten.ours.seconds / 10 / one.ours.seconds).toFixed(2)} times as long as in one copy`;
  yield { ...ten, goal: () => atMost(ten.ours.megabytes / 1024, ' GB', 3, 1.5), note };
  yield await onCopies(bench, 2, args, { newWords: true });
}

export async function* treebankMemory(bench) {
  const built = await onCopies(bench, 3, ['treebank', '--out', 'bank'], { keep: true });
  yield { ...built, goal: () => atMost(built.ours.megabytes / 1024, ' GB', 3) };
  const search = ['search', join(built.ours.folder, 'bank'), '--source-label', 'NP', '--limit', '1'];
  yield { job: '`search` in that treebank', ours: await bench.stopwatch.command(search, bench.threads, { repeat: 1 }) };
  rmSync(built.ours.folder, { recursive: true });
}
