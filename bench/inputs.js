// The files and models that jobs share. Each is made once, when a job first asks for it.
import { execFileSync } from 'node:child_process';
import { closeSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

export const GERMAN_ENGLISH = { from: 'de', to: 'en', tokenized: true };
export const FRENCH_ENGLISH = { from: 'fr', to: 'en', tokenized: true };

export const corpusFlags = ({ from, to }) => ['--from', from, '--to', to, '--tokenized'];
export const linesOf = (text) => text.replace(/\n$/, '').split('\n');
export const wordsOf = (line) => line.match(/\S+/g) ?? [];
export const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
export const counted = (count, things) => `${Math.round(count).toLocaleString('en')} ${things}`;

export function readLines(path) {
  const bytes = readFileSync(path);
  return linesOf(String(path.endsWith('.gz') ? gunzipSync(bytes) : bytes));
}

export const sizeOf = (path, things) => counted(readLines(path).length, things);

export class Inputs {
  #made = new Map();

  constructor(data, work, stopwatch, threads) {
    Object.assign(this, { data, work, stopwatch, threads });
  }

  /** What `make` gave when it was first asked for by this name. */
  once(name, make) {
    if (!this.#made.has(name)) this.#made.set(name, make());
    return this.#made.get(name);
  }

  /** Cased and tokenised. */
  europarl(name) {
    return join(this.data, 'europarl', 'en-de', name);
  }

  /** The same sentences in lower case, and what the peers made of them. */
  reference(name) {
    return join(this.data, 'reference', 'de-en', name);
  }

  write(name, lines) {
    const path = join(this.work, name);
    writeFileSync(path, `${lines.join('\n')}\n`);
    return path;
  }

  hansards(language) {
    return this.once(`hansards.${language}`, () => {
      const path = join(this.work, `hansards.${language}`);
      const file = openSync(path, 'w');
      const packed = join(this.data, 'hansards', 'en-fr', `train.${language}.xz`);
      execFileSync('xz', ['-dc', packed], { stdio: ['ignore', file, 'inherit'] });
      closeSync(file);
      return path;
    });
  }

  /** The stem of the first `count` pairs of Hansards. */
  hansardsExcerpt(count) {
    const name = `excerpt-${count}`;
    return this.once(name, () => {
      for (const language of ['fr', 'en'])
        this.write(`${name}.${language}`, readLines(this.hansards(language)).slice(0, count));
      return join(this.work, name);
    });
  }

  /** The timed training of a recipe on Europarl, with `model`, its folder. */
  trained(recipe) {
    return this.once(`model ${recipe}`, async () => {
      const args = ['train', this.europarl('train'), ...corpusFlags(GERMAN_ENGLISH), '--recipe', recipe];
      const run = await this.stopwatch.command([...args, '--out', 'model'], this.threads, { keep: true });
      return { ...run, model: join(run.folder, 'model') };
    });
  }

  /**
   * Files of `count` pairs that training did not see: `source` and `reference`.
   * Repeating a small test set instead would flatter every tool that caches.
   */
  unseenPairs(count) {
    return this.once(`unseen pairs ${count}`, () => {
      const seen = new Set(readLines(this.europarl('train.de')));
      const [german, english] = ['large.de', 'large.en'].map((name) => readLines(this.europarl(name)));
      const pairs = [...german.keys()].filter((pair) => !seen.has(german[pair])).slice(0, count);
      const select = (lines) => pairs.map((pair) => lines[pair]);
      return {
        source: this.write(`unseen-${count}.de`, select(german)),
        reference: this.write(`unseen-${count}.en`, select(english)),
      };
    });
  }

  /** The same, with the `moses` model's `hypotheses`. */
  unseen(count) {
    return this.once(`unseen ${count}`, async () => {
      const files = this.unseenPairs(count);
      const args = ['translate', (await this.trained('moses')).model, files.source, '--tokenized'];
      const { output } = await this.stopwatch.command(args, this.threads, { repeat: 1 });
      return { ...files, hypotheses: this.write(`unseen-${count}.out`, linesOf(output)) };
    });
  }
}
