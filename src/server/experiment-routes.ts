import { Hono } from 'hono';
import { z } from 'zod';
import { valueIn } from '../core/maps.js';
import { BASELINE, CONFIGURATION_NAMES, type ConfigurationName } from '../experiment/configurations.js';
import type { DirectionTexts, Experiment } from '../experiment/experiment-folder.js';
import { experimentTables } from '../experiment/tables.js';
import { chrf } from '../metrics/chrf.js';
import { measure, sentenceScores } from '../metrics/metric.js';
import type { ComparedSentence, ComparisonReply, ExperimentReply, ScoredOutput } from './api.js';
import { PAGING, readQuery } from './request.js';

const gain = ({ first, second }: ComparedSentence): number => second.score - first.score;

/** What is listed first. Ties follow the test set. */
const ORDERS = {
  difference: (sentence: ComparedSentence): number => -Math.abs(gain(sentence)),
  second: (sentence: ComparedSentence): number => -gain(sentence),
  first: gain,
  line: (): number => 0,
};

/** chrF, because BLEU says little about a single sentence. */
function scored(lines: readonly string[], reference: readonly string[]): ScoredOutput[] {
  const segments = lines.map((hypothesis, at) => ({ hypothesis, references: [reference[at]] }));
  const scores = sentenceScores(chrf, measure(chrf, segments, { lowercase: true, tokenizer: 'none' }));
  return lines.map((text, at) => ({ text, score: scores[at] }));
}

export function experimentRoutes({ results, texts }: Experiment): Hono {
  const directions = results.directions.map(({ name }) => name);
  const query = z.strictObject({
    direction: z.enum(directions).default(directions[0]),
    first: z.enum(CONFIGURATION_NAMES).default(BASELINE),
    second: z.enum(CONFIGURATION_NAMES).default('all'),
    order: z.enum(Object.keys(ORDERS) as (keyof typeof ORDERS)[]).default('difference'),
    better: z.enum(['first', 'second']).optional(),
    ...PAGING,
  });
  const outputs = new Map<readonly string[], ScoredOutput[]>();
  const outputsOf = (direction: DirectionTexts, system: ConfigurationName): ScoredOutput[] =>
    valueIn(outputs, direction[system], () => scored(direction[system], direction.reference));
  return new Hono()
    .get('/experiment', (context) =>
      context.json({ results, tables: experimentTables(results) } satisfies ExperimentReply),
    )
    .get('/experiment/outputs', (context) => {
      const { direction, first, second, order, better, offset, limit } = readQuery(context, query);
      const its = texts[directions.indexOf(direction)];
      const [firsts, seconds] = [outputsOf(its, first), outputsOf(its, second)];
      const differing = its.source
        .map((source, at) => ({
          line: at + 1,
          source,
          reference: its.reference[at],
          first: firsts[at],
          second: seconds[at],
        }))
        .filter((sentence) => sentence.first.text !== sentence.second.text)
        .sort((a, b) => ORDERS[order](a) - ORDERS[order](b));
      const won = {
        first: differing.filter((sentence) => gain(sentence) < 0),
        second: differing.filter((sentence) => gain(sentence) > 0),
      };
      const listed = better ? won[better] : differing;
      return context.json({
        count: listed.length,
        identical: its.source.length - differing.length,
        firstBetter: won.first.length,
        secondBetter: won.second.length,
        sentences: listed.slice(offset, offset + limit),
      } satisfies ComparisonReply);
    });
}
