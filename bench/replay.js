// Measures learning: npm run replay -- DATA MODELS [LANGUAGE...]
// Each pair of a set is translated and then learnt, in order. MODELS is a folder in which the trained models are kept.
import { resolve } from 'node:path';
import { Translator } from '../dist/index.js';
import { comparable, similarityOf } from '../dist/memory/similarity.js';
import { mean } from './inputs.js';
import { CATALOGUES, chrfOf, LOW_RESOURCE, openSet } from './replay-sets.js';

const BANDS = { 100: 100, '85 to 99': 85, '70 to 84': 70, 'below 70': 0 };

/** By comparing with every one, so that the product's own search is no part of the measure. The newest of equals. */
function nearest(plain, stored, least = { similarity: -1 }) {
  let best = least;
  for (const other of stored) {
    const bound = (100 * Math.min(plain.length, other.plain.length)) / Math.max(plain.length, other.plain.length);
    const similarity = bound < best.similarity ? -1 : similarityOf(plain, other.plain);
    if (similarity >= best.similarity) best = { similarity, target: other.target };
  }
  return best;
}

/** For each pair, the draft and the nearest stored translation, without learning and with it. */
function replay({ model, trained, replayed }, findsNearest) {
  const [fixed, learning] = [new Translator(model), new Translator(model)];
  const plainOf = ({ source, target }) => ({ plain: comparable(source), target });
  const [corpus, learnt] = [trained.map(plainOf), []];
  return replayed.map((pair) => {
    const { source, target, ...options } = pair;
    const inCorpus = findsNearest ? nearest(comparable(source), corpus) : undefined;
    const row = {
      fixed: { target, draft: fixed.translate(source, options).translation, near: inCorpus },
      learning: {
        target,
        draft: learning.translate(source, options).translation,
        near: inCorpus && nearest(comparable(source), learnt, inCorpus),
      },
    };
    learning.learn(pair);
    learnt.push(plainOf(pair));
    return row;
  });
}

const scoreOf = (rows, textOf = (row) => row.draft) => chrfOf(rows.map((row) => [textOf(row), row.target]));

function printBands(rows, title) {
  const bandOf = ({ near }) => Object.keys(BANDS).find((name) => near.similarity >= BANDS[name]);
  console.log(`\n| ${title}: similarity | Entries | Nearest stored | Draft |\n| --- | --- | --- | --- |`);
  for (const band of Object.keys(BANDS)) {
    const within = rows.filter((row) => bandOf(row) === band);
    const scores = [scoreOf(within, ({ near }) => near.target), scoreOf(within)];
    console.log(`| ${band} | ${within.length} | ${scores.map((score) => score.toFixed(1)).join(' | ')} |`);
  }
}

const [data, models, ...chosen] = process.argv.slice(2);
if (!models) throw new Error('Usage: npm run replay -- DATA MODELS [LANGUAGE...]');
const absolute = (path) => resolve(process.env.INIT_CWD ?? '', path);
const [catalogueRows, gains] = [[], []];
console.log('| Target | Pairs | chrF, fixed | chrF, learning | Gain |\n| --- | --- | --- | --- | --- |');
for (const language of chosen.length > 0 ? chosen : [...CATALOGUES, ...LOW_RESOURCE]) {
  const isCatalogue = CATALOGUES.includes(language);
  const rows = replay(await openSet(absolute(data), absolute(models), language), isCatalogue);
  const [before, after] = ['fixed', 'learning'].map((mode) => scoreOf(rows.map((row) => row[mode])));
  console.log(
    `| ${language} | ${rows.length} | ${[before, after, after - before].map((n) => n.toFixed(1)).join(' | ')} |`,
  );
  if (!isCatalogue) continue;
  catalogueRows.push(...rows);
  gains.push(after - before);
}
if (gains.length > 0) {
  console.log(`\nMean gain over the catalogues: ${mean(gains).toFixed(1)} (must ≥ 3, target ≥ 7).`);
  for (const mode of ['fixed', 'learning'])
    printBands(
      catalogueRows.map((row) => row[mode]),
      mode,
    );
}
