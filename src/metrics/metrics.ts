import { concatArrays } from '../core/columns.js';
import { collect, type Executor, shardSpans, type Task } from '../core/executor.js';
import { bleu } from './bleu.js';
import { chrf, chrfPlusPlus } from './chrf.js';
import { meteor } from './meteor.js';
import { type Metric, type MetricSettings, measure, type Segment } from './metric.js';
import { nist } from './nist.js';
import { ter } from './ter.js';

export const METRIC_NAMES = ['bleu', 'nist', 'meteor', 'chrf', 'chrf++', 'ter'] as const;
export type MetricName = (typeof METRIC_NAMES)[number];

/** Those that are reported when none is asked for. */
export const DEFAULT_METRICS = ['bleu', 'nist', 'meteor', 'chrf', 'ter'] as const;
export type DefaultMetric = (typeof DEFAULT_METRICS)[number];

export const METRICS: Readonly<Record<MetricName, Metric>> = { bleu, nist, meteor, chrf, 'chrf++': chrfPlusPlus, ter };

/** NIST weighs n-grams by the whole test set, and METEOR's stages are functions, so those two stay on this thread. */
const SHARDED: readonly MetricName[] = ['bleu', 'chrf', 'chrf++', 'ter'];
/** Fewer are scored before threads could start. */
const SHARD_SEGMENTS = 10_000;

export const measuringTask: Task<MetricSettings & { names: MetricName[] }, readonly Segment[], Float64Array[]> = {
  label: 'Scoring',
  local: true,
  prepare: (settings) => (segments) => settings.names.map((name) => measure(METRICS[name], segments, settings)),
};

/** The rows of each of the named metrics. */
export async function measureAll(
  names: readonly MetricName[],
  segments: readonly Segment[],
  settings: MetricSettings,
  executor: Executor,
): Promise<Float64Array[]> {
  const shards = shardSpans(segments.length, SHARD_SEGMENTS).map(({ start, end }) => segments.slice(start, end));
  const sharded = names.filter((name) => SHARDED.includes(name));
  const parts = await collect(executor.map(measuringTask, { ...settings, matchStages: [], names: sharded }, shards));
  return names.map((name) =>
    sharded.includes(name)
      ? concatArrays(Float64Array, parts, (rows) => rows[sharded.indexOf(name)])
      : measure(METRICS[name], segments, settings),
  );
}
