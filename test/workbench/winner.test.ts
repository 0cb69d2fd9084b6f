import { expect, test } from 'vitest';
import { CONFIGURATION_NAMES } from '../../src/experiment/configurations.js';
import { describeWinner } from '../../src/web/experiment/winner.js';

test.each([
  [[21, 20, 20, 20, 20], 0, 'The best system is “WC,PC” (corpus words and phrases), with BLEU 21.00.'],
  [[20, 19, 21.5, 20, 21], 0.2, '“WC,PT” (corpus words, treebank phrases), with BLEU 21.50. It leads “WC,PC” by 1.50.'],
  [[20, 19, 20, 20.1, 20], -0.2, 'It leads “WC,PC” by 0.10, though the 95% interval of that lead includes zero.'],
  [[20, 19, 21.001, 20, 21], 0, 'The best systems are “WC,PT” and “all”, level at BLEU 21.00.'],
])('the winner by the scores %j is named', (scores, low, words) => {
  const systems = CONFIGURATION_NAMES.map((name, at) => [name, { bleu: scores[at], gainIntervals: { bleu: { low } } }]);
  expect(describeWinner(Object.fromEntries(systems))).toContain(words);
});
