// Results from bench/http.js, whose server and command always use every core.
import { readLines } from '../inputs.js';
import { besideBench } from '../measure.js';

function find(output, pattern) {
  const found = output.match(pattern);
  if (!found) throw new Error(`bench/http.js printed nothing like ${pattern}:\n${output}`);
  return found.slice(1);
}

export async function* http({ inputs, stopwatch }) {
  const [{ model }, text] = [await inputs.trained('best'), inputs.europarl('test.de')];
  const run = (args, reported) => stopwatch.run(process.execPath, [besideBench('http.js'), ...args], { reported });

  const served = await run(['--model', model, '--text', text, '--tokenized'], (output) => {
    const [clients, rate, share] = find(output, /HTTP, (\d+ clients).*: (\d+) a second, (\d+%)/);
    const note = `${rate} sentences a second, ${share} of the command's rate; ${find(output, /(latency: .*)/)}`;
    return { seconds: readLines(text).length / rate, cpu: undefined, clients, note };
  });
  const job = `Translate over HTTP, \`best\` recipe, ${served.clients}, one sentence a request, every core`;
  yield { job, ours: served, note: served.note };

  const searched = await run(['--treebank', model], (output) => {
    const times = Array.from(output.matchAll(/slowest (\d+) ms/g), ([, ms]) => ms / 1000);
    const [pairs] = find(output, /Searching (\d+ pairs \(.*?\))/);
    return { seconds: Math.max(...times), cpu: undefined, pairs, kinds: times.length };
  });
  yield {
    job: `Search over HTTP, ${searched.pairs}`,
    ours: searched,
    note: `the slowest run of ${searched.kinds} queries, the first included`,
  };
}
