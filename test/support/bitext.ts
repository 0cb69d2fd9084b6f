import { collect } from '../../src/core/executor.js';
import { silentReporter } from '../../src/core/reporter.js';
import { openCorpus } from '../../src/inputs/open-corpus.js';
import { fillDocument } from '../../src/jobs/fill-document.js';
import { scratch } from './files.js';

/** Reads a file as a corpus. `texts` has each pair as `source = target`, and `notes` what was skipped. */
export async function readBitext(name, contents, options = { from: 'en', to: 'de' }) {
  const notes = [];
  const reporter = { ...silentReporter, note: (note) => notes.push(note) };
  const corpus = await openCorpus({ inputs: [scratch({ [name]: contents })(name)], ...options }, reporter);
  const pairs = (await collect(corpus.pairs())).flat();
  const texts = pairs.map(({ source, target }) => `${source} = ${target}`);
  return { languages: corpus.languages, pairs, texts, notes: notes.join() };
}

/** Fills a file from English, with a function from a segment to its translation. */
export async function fillBitext(name, contents, translate, target = 'de') {
  const path = scratch({ [name]: contents })(name);
  const result = await fillDocument(path, { languages: { source: 'en', target } }, async (_, segments) =>
    segments.map(translate),
  );
  return { ...result, bytes: Buffer.from(result.bytes), text: Buffer.from(result.bytes).toString() };
}
