import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CLI } from '../support/cli.js';
import { KITCHEN, scratch } from '../support/files.js';

const EXAMPLES = [
  ...readFileSync(new URL('../fixtures/released-examples.md', import.meta.url), 'utf8').matchAll(
    /^## (\S+)\n\n```(\w+)\n(.*?)^```/gms,
  ),
].map(([, page, language, code]) => ({ page, language, code }));

/** Two examples use values that their pages only describe. */
const PREAMBLES = {
  'scoring.md': `const [hypotheses, referenceLines] = [['Die Suppe ist heiß.'], ['Die Suppe ist sehr heiß.']];`,
  'text.md': `import { linkWords, loadCorpus, Truecaser, trainTruecaser, withRuntime } from 'twinbank';
    const loaded = await withRuntime({}, (runtime) => loadCorpus({ inputs: ['train'], from: 'en', to: 'de' }, runtime));
    const [{ corpus }, { links }] = [loaded, await withRuntime({}, (runtime) => linkWords(loaded, {}, runtime))];`,
};

const lines = (language, start, end) => readFileSync(`${KITCHEN}.${language}`, 'utf8').split('\n').slice(start, end);
const text = (language, start = 0, end = 40) => `${lines(language, start, end).join('\n')}\n`;

/** Spanish stands in for the languages that the example corpus lacks. */
function tmx() {
  const sides = Object.entries({ de: 'de', en: 'en', fr: 'es', sw: 'es' }).map(([code, own]) =>
    lines(own, 0, 40).map((line) => `<tuv xml:lang="${code}"><seg>${line}</seg></tuv>`),
  );
  const units = sides[0].map((_, at) => `<tu>${sides.map((side) => side[at]).join('')}</tu>`);
  return `<tmx version="1.4"><header srclang="*all*"/><body>${units.join('\n')}</body></tmx>`;
}

const each = (names, contents) => Object.fromEntries(names.split(' ').map((name) => [name, contents]));
const FILES = {
  ...each('corpus.de train.de news.de news.nl notes.txt contract.txt', text('de')),
  ...each('corpus.en train.en news.en', text('en')),
  ...each('test.de a.de b.de output.de input.txt', text('de', 40, 44)),
  ...each('test.en output.en output.tok new.en old.en', text('en', 40, 44)),
  ...each('memory.tmx more.tmx', tmx()),
  ...each('a.links b.links aligned.txt gold.links', '0-0 1-1\n'.repeat(40)),
  'train.es': text('es'),
  'test.es': text('es', 40, 44),
  'big.en.gz': gzipSync(text('en')),
  'messages.po': 'msgid "Die Suppe ist heiß."\nmsgstr ""\n',
  'wmt.xml': `<dataset><doc id="d"><src lang="de"><p><seg id="1">Suppe</seg></p></src>
    <ref lang="en" translator="A"><p><seg id="1">soup</seg></p></ref>
    <hyp system="ours" language="en"><p><seg id="1">soup</seg></p></hyp></doc></dataset>`,
  'bin/twinbank': `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n`,
};

/** Makes the models and annotation that the examples take for granted. */
const SETUP = `
  twinbank train corpus --from de --to en --recipe paper --out model
  twinbank export model --out exported && cp exported/moses.ini .
  twinbank treebank corpus --from de --to en --out bank && cp -r bank twinbank-demo
  twinbank export bank --out trees && cp trees/links.*.xml .
  sed 's/ prob="[^"]*"//' trees/links.xml > links.xml # as if a person had made them
  twinbank export bank --format subtree-input --out pairs && cp pairs/trees.txt pairs.txt
  twinbank align-words corpus --from de --to en --lowercase --lexicon model/lex
  twinbank parse --lang en test.en --format conllu > en.conllu
  twinbank parse --lang de test.de --format conllu | tee nl-train.conllu nl-dev.conllu nl-test.conllu > de.conllu
`;

/** What one example writes and another reads. The writer must not find it there. */
const OUTPUTS = {
  'workbench.md sh': ['twinbank-demo'],
  'tree-links.md ts': ['links.xml', 'links.de.xml', 'links.en.xml'],
};

describe.skipIf(process.platform === 'win32')('the examples of release 0.1.0', () => {
  const prepared = mkdtempSync(join(tmpdir(), 'twinbank-test-'));
  const env = { ...process.env, PATH: `${join(prepared, 'bin')}${delimiter}${process.env.PATH}` };

  function expectToRun(script, cwd) {
    const { status, stderr } = spawnSync('bash', ['--norc', '-exo', 'pipefail', '-c', script], {
      cwd,
      env,
      encoding: 'utf8',
    });
    expect(status, stderr).toBe(0);
  }

  beforeAll(() => {
    for (const folder of ['bin', 'node_modules']) mkdirSync(join(prepared, folder));
    for (const [name, contents] of Object.entries(FILES)) writeFileSync(join(prepared, name), contents);
    chmodSync(join(prepared, 'bin/twinbank'), 0o755);
    symlinkSync(fileURLToPath(new URL('../..', import.meta.url)), join(prepared, 'node_modules/twinbank'));
    expectToRun(SETUP, prepared);
  });
  afterAll(() => rmSync(prepared, { recursive: true, force: true }));

  test.each(EXAMPLES)('$page: $language', ({ page, language, code }) => {
    const path = scratch({ 'example.mjs': `${PREAMBLES[page] ?? ''}\n${code}` });
    cpSync(prepared, path(), { recursive: true });
    for (const name of OUTPUTS[`${page} ${language}`] ?? []) rmSync(path(name), { recursive: true });
    expectToRun(language === 'sh' ? code : `'${process.execPath}' example.mjs`, path());
  });
});
