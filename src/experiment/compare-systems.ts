import type { Sides } from '../corpus/corpus.js';
import { Scorer } from '../jobs/score.js';
import { confidenceInterval, difference, pairedPValue, type Resampled, resample } from '../metrics/bootstrap.js';
import { DEFAULT_METRICS, type DefaultMetric } from '../metrics/metrics.js';
import type { Runtime } from '../runtime/runtime.js';
import { BASELINE, COMPARISONS, CONFIGURATION_NAMES, type ConfigurationName } from './configurations.js';
import type { DirectionTexts } from './experiment-folder.js';
import type { DirectionResults, SystemResults } from './results.js';

function recordOf<Key extends string, Value>(keys: readonly Key[], of: (key: Key, index: number) => Value) {
  return Object.fromEntries(keys.map((key, index) => [key, of(key, index)])) as Record<Key, Value>;
}

/** Scores the five systems' outputs, lower-cased, and tests their differences. */
export async function compareSystems(
  texts: DirectionTexts,
  languages: Sides<string>,
  runtime: Runtime,
): Promise<DirectionResults> {
  const scorer = await Scorer.open([texts.reference], { language: languages.target, lowercase: true, normalize: true });
  const measured = [];
  for (const name of CONFIGURATION_NAMES) measured.push(...(await scorer.measure(texts[name], runtime)));
  const resampled = resample(measured, runtime.seed);
  const bySystem = recordOf(CONFIGURATION_NAMES, (_, system) =>
    recordOf(DEFAULT_METRICS, (_, metric) => resampled[system * DEFAULT_METRICS.length + metric]),
  );
  const compare = <T>(
    system: ConfigurationName,
    against: ConfigurationName,
    how: (first: Resampled, second: Resampled) => T,
  ): Record<DefaultMetric, T> =>
    recordOf(DEFAULT_METRICS, (name) => how(bySystem[system][name], bySystem[against][name]));

  const systemResults = (system: ConfigurationName): SystemResults => ({
    ...recordOf(DEFAULT_METRICS, (name) => bySystem[system][name].score),
    intervals: recordOf(DEFAULT_METRICS, (name) => confidenceInterval(bySystem[system][name])),
    gainIntervals: compare(system, BASELINE, (first, second) => confidenceInterval(difference(first, second))),
  });
  return {
    name: `${languages.source}-${languages.target}`,
    languages,
    signatures: scorer.signatures() as Record<DefaultMetric, string>,
    systems: recordOf(CONFIGURATION_NAMES, systemResults),
    comparisons: COMPARISONS.map((comparison) => ({
      ...comparison,
      differences: compare(comparison.system, comparison.against, (first, second) => first.score - second.score),
      pValues: compare(comparison.system, comparison.against, pairedPValue),
    })),
  };
}
