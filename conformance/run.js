// Compares twinbank with the reference tools' stored outputs: npm run conformance -- DATA [--set de-en] [--only NAME]
// Each file in checks/ exports a generator that takes the folders and yields { name, passed, detail } or { name, skipped }.
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command } from 'commander';

const command = new Command('conformance')
  .argument('<data>', 'the data folder, which holds reference/')
  .option('--set <name>', 'the folder under reference/', 'de-en-500')
  .option('--only <check>', 'run one file of conformance/checks')
  .option('--moses <program>', 'a Moses decoder, to load exported models with')
  .option('--sacrebleu <program>', 'sacreBLEU, to compare more scores with')
  .option('--mteval <script>', 'mteval-v13a.pl, to compare more scores with')
  .parse();
const { set, only, ...peers } = command.opts();
const data = resolve(command.args[0]);
const work = mkdtempSync(join(tmpdir(), 'twinbank-conformance-'));
const folders = { data, reference: join(data, 'reference', set), set, work, peers };
const counts = { passed: 0, failed: 0, skipped: 0 };

try {
  for (const file of readdirSync(new URL('checks', import.meta.url)).sort()) {
    if (only && file !== `${only}.js`) continue;
    const { default: check } = await import(`./checks/${file}`);
    for await (const { name, passed, detail, skipped } of check(folders)) {
      const outcome = skipped ? 'skipped' : passed ? 'passed' : 'failed';
      counts[outcome]++;
      console.log(`${outcome.padEnd(8)}${name}: ${skipped ?? detail}`);
    }
  }
} finally {
  rmSync(work, { recursive: true, force: true });
}
console.log(`${counts.passed} passed, ${counts.failed} failed, ${counts.skipped} skipped`);
process.exitCode = counts.failed > 0 || counts.passed === 0 ? 1 : 0;
