// A floor under the default recipe's BLEU on real text, so that no change costs quality unnoticed.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { twinbank } from '../twinbank.js';

const TRAINING_PAIRS = 2000;
/** A little under the 19.2 that was measured. Raise it when the score rises. */
const LEAST_BLEU = 18.9;

export default function* ({ data, work }) {
  const folder = join(data, 'europarl', 'en-es');
  const [corpus, model] = [join(work, 'europarl'), join(work, 'europarl-model')];
  for (const language of ['es', 'en']) {
    const lines = readFileSync(join(folder, `train.${language}`), 'utf8').split('\n');
    writeFileSync(`${corpus}.${language}`, `${lines.slice(0, TRAINING_PAIRS).join('\n')}\n`);
  }
  twinbank(['train', corpus, '--from', 'es', '--to', 'en', '--out', model]);
  const output = twinbank(['translate', model, join(folder, 'dev.es')]);
  const { bleu } = JSON.parse(
    twinbank(['score', '--ref', join(folder, 'dev.en'), '--metrics', 'bleu', '--json'], output),
  );
  yield {
    name: `quality: es to en from ${TRAINING_PAIRS} Europarl pairs`,
    passed: bleu >= LEAST_BLEU,
    detail: `BLEU ${bleu.toFixed(2)} on the development set; the floor is ${LEAST_BLEU}`,
  };
}
