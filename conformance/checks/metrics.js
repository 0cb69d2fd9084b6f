// The stored scores of multi-bleu, sacreBLEU 2.6.0 and mteval-v13a, and live runs of the last two when they are given.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { po } from 'gettext-parser';
import { twinbank } from '../twinbank.js';

/** For reference/de-en/test.1best. */
const STORED = { bleu: 16.3012, chrf: 43.4228, ter: 66.0229, nist: 5.1344, 'chrf++': 41.6461 };
/** For the texts of `unspacedTexts`, with sacreBLEU's tokeniser for each. */
const STORED_UNSPACED = {
  Chinese: { tokenizer: 'zh', scores: { bleu: 57.9665, 'chrf++': 37.2465 } },
  Japanese: { tokenizer: 'char', scores: { bleu: 58.8459, 'chrf++': 39.1603 } },
};
const ALL_METRICS = ['--metrics', 'bleu,nist,chrf,chrf++,ter'];

/** Hypothesis and reference, for the corners of the tokenisers and of TER's band. */
const AWKWARD = [
  ['', 'Nothing was translated.'],
  ['Yes', 'Yes, of course!'],
  ['It costs $3.50, or 1,200-1,300 yen (approx.)...', 'It costs $ 3.50 , i.e. 1,200 - 1,300 yen (roughly).'],
  ['ÉCOLE «Ürün» Straße\u00a0№5 ± 𝄞 x', 'école « ürün » STRASSE №5 ±𝄞 y'],
  ['0 degrees and 0 wind &amp; "no" rain', '0 degrees and 0 wind & &quot;no&quot; snow'],
  ['.5 (hi) "so," !! …a a… 𝄞. 3.', ' ,5 (hi ) " so , " ! ! …a 𝄞 . 3. '],
  ['他说：“５０％—𠀀𠀁好”＆amp;ok。', '他说:"50%－𠀀𠀁好"&amp; ok.'],
  ['a b', `${'c a '.repeat(70)}b`],
  [`${'one two three four '.repeat(25)}five`, `five ${'two one four six three '.repeat(12)}`],
];
/** A hypothesis and its three references. mteval stops at an empty one, so only sacreBLEU gets this. */
const EMPTY_REFERENCE = ['A line.', '', 'A line that is a good deal longer than that.', ''];

const linesOf = (path) => readFileSync(path, 'utf8').replace(/\n$/, '').split('\n');
const score = (hypotheses, references, ...flags) =>
  JSON.parse(twinbank(['score', hypotheses, '--json', ...flags, '--ref', ...references]));

function compare(name, ours, theirs, decimals = 4) {
  const pairs = Object.keys(theirs).map((key) => [key, ours[key].toFixed(decimals), theirs[key].toFixed(decimals)]);
  return {
    name: `metrics: ${name}`,
    passed: pairs.every(([, a, b]) => a === b),
    detail: pairs.map(([key, a, b]) => `${key} ${a}${a === b ? '' : `, not ${b}`}`).join('; '),
  };
}

/** A system's output and three references; the second and third are other lines of its n-best list. */
function liveTexts(reference) {
  const candidates = [];
  for (const line of linesOf(join(reference, 'test.10best'))) {
    const [id, text] = line.split(' ||| ');
    candidates[id] = [...(candidates[id] ?? []), text.trim()];
  }
  const truth = linesOf(join(reference, 'test.en'));
  const shortened = (text) => text.split(' ').slice(2).reverse().join(' ');
  return [
    [...linesOf(join(reference, 'test.1best')), ...AWKWARD.map(([hypothesis]) => hypothesis)],
    [...truth, ...AWKWARD.map(([, line]) => line)],
    [...candidates.map((texts) => `${texts.at(-1)} indeed`), ...AWKWARD.map(([line]) => `well, ${line}`)],
    [...candidates.map((texts) => shortened(texts[0])), ...AWKWARD.map(([, line]) => shortened(line))],
  ];
}

/** References by language. */
function unspacedTexts(data) {
  const treebank = gunzipSync(readFileSync(join(data, 'treebanks', 'zh-gsd', 'test.conllu.gz'))).toString();
  const { translations } = po.parse(readFileSync(join(data, 'catalogues', 'ja', 'dev.po')));
  const entries = Object.values(translations).flatMap(Object.values);
  return {
    Chinese: treebank.match(/(?<=^# text = ).*/gm),
    Japanese: entries.filter(({ msgid }) => msgid).map(({ msgstr }) => msgstr[0].replace(/\s+/g, ' ')),
  };
}

/** A stand-in for a translation: it lacks every seventh character, and its first four come last. */
function damaged(line) {
  const kept = [...line].filter((_, at) => at % 7 !== 6);
  return [...kept.slice(4), ...kept.slice(0, 4)].join('');
}

function sacrebleu(program, hypotheses, references, flags) {
  const run = (...metrics) =>
    execFileSync(program, [...references, '-i', hypotheses, '-b', '-w', '4', '--force', ...flags, '-m', ...metrics])
      .toString()
      .match(/[\d.]+/g)
      .map(Number);
  const [bleu, chrf, ter] = run('bleu', 'chrf', 'ter');
  return { bleu, chrf, ter, 'chrf++': run('chrf', '--chrf-word-order', '2')[0] };
}

/** twinbank is told neither the language nor the tokeniser. */
function* checkUnspaced(data, work, peers) {
  const [hypotheses, reference] = [join(work, 'hypotheses'), join(work, 'reference')];
  for (const [language, lines] of Object.entries(unspacedTexts(data))) {
    const { tokenizer, scores } = STORED_UNSPACED[language];
    writeFileSync(hypotheses, `${lines.map(damaged).join('\n')}\n`);
    writeFileSync(reference, `${lines.join('\n')}\n`);
    const ours = score(hypotheses, [reference], '--metrics', 'bleu,chrf,chrf++');
    yield compare(`${language}, stored scores`, ours, scores);
    if (!peers.sacrebleu) continue;
    const { ter: _, ...expected } = sacrebleu(peers.sacrebleu, hypotheses, [reference], ['-tok', tokenizer]);
    yield compare(`sacreBLEU, ${language}`, ours, expected);
  }
}

function mteval(script, work, hypotheses, references) {
  const write = (kind, texts) => {
    const escaped = (line) => line.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
    const sets = texts.map((lines, n) => {
      const segments = lines.map((line, i) => `<seg id="${i + 1}">${escaped(line)}</seg>\n`).join('');
      const names = `setid="s" srclang="de" trglang="en" sysid="${kind}${n}" refid="${kind}${n}"`;
      return `<${kind}set ${names}>\n<doc docid="d" sysid="${kind}${n}">\n${segments}</doc>\n</${kind}set>\n`;
    });
    const path = join(work, `${kind}.xml`);
    writeFileSync(path, `<?xml version="1.0" encoding="UTF-8"?>\n<mteval>\n${sets.join('')}</mteval>\n`);
    return path;
  };
  const args = [
    '-n',
    '-s',
    write('src', [hypotheses]),
    '-t',
    write('tst', [hypotheses]),
    '-r',
    write('ref', references),
  ];
  return { nist: Number(/NIST score = (\S+)/.exec(execFileSync('perl', [script, ...args], { encoding: 'utf8' }))[1]) };
}

export default function* ({ data, reference, work, peers }) {
  const scoreSet = (folder, ...flags) => score(join(folder, 'test.1best'), [join(folder, 'test.en')], ...flags);
  yield compare('stored scores', scoreSet(join(data, 'reference', 'de-en'), ...ALL_METRICS), STORED);
  const multiBleu = Number(/BLEU = ([\d.]+)/.exec(readFileSync(join(reference, 'test.bleu'), 'utf8'))[1]);
  yield compare('multi-bleu', scoreSet(reference, '--tokenized', '--metrics', 'bleu'), { bleu: multiBleu }, 2);

  const texts = liveTexts(reference);
  const write = (lastLines) =>
    texts.map((lines, n) => {
      writeFileSync(join(work, `text${n}`), `${[...lines, ...lastLines.slice(n, n + 1)].join('\n')}\n`);
      return join(work, `text${n}`);
    });
  const cases = [
    ['one reference', 1, [], []],
    ['three references', 3, [], []],
    ['lower-cased, intl', 2, ['--lowercase', '--tokenizer', 'intl'], ['-lc', '--chrf-lowercase', '-tok', 'intl']],
    ['characters', 1, ['--tokenizer', 'char'], ['-tok', 'char']],
    ['zh', 2, ['--tokenizer', 'zh'], ['-tok', 'zh']],
  ];
  if (!peers.sacrebleu) yield { name: 'metrics: sacreBLEU, live', skipped: 'needs --sacrebleu' };
  for (const [name, count, ours, theirs] of peers.sacrebleu ? cases : []) {
    const [hypotheses, ...references] = write(EMPTY_REFERENCE).slice(0, 1 + count);
    const expected = sacrebleu(peers.sacrebleu, hypotheses, references, theirs);
    yield compare(`sacreBLEU, ${name}`, score(hypotheses, references, ...ALL_METRICS, ...ours), expected);
  }
  yield* checkUnspaced(data, work, peers);
  if (!peers.mteval) yield { name: 'metrics: mteval-v13a, live', skipped: 'needs --mteval' };
  for (const [name, count] of peers.mteval ? cases.slice(0, 2) : []) {
    const [hypotheses, ...references] = write([]).slice(0, 1 + count);
    const expected = mteval(peers.mteval, work, texts[0], texts.slice(1, 1 + count));
    yield compare(`mteval-v13a, ${name}`, score(hypotheses, references, '--metrics', 'nist'), expected);
  }
}
