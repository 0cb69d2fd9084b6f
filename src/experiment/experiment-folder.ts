import type { ContainerFormat } from '../store/container-reader.js';
import { loadPart, openFolder } from '../store/folder.js';
import { CONFIGURATION_NAMES, type ConfigurationName } from './configurations.js';
import type { ExperimentResults } from './results.js';

export const RESULTS_FILE = 'results.json';
export const REPORT_FILE = 'report.html';

/** The test sentences of one direction with their ids or places, and each system's translations of them. */
export type DirectionTexts = Readonly<Record<'origin' | 'source' | 'reference' | ConfigurationName, readonly string[]>>;

/** An experiment's results, and each system's translations. */
export interface Experiment {
  readonly results: ExperimentResults;
  /** In the order of `results.directions`. */
  readonly texts: readonly DirectionTexts[];
}

/** What twinbank reads back. The plain files are for people, who may edit or delete them. */
export const EXPERIMENT_FORMAT: ContainerFormat<Experiment> = { kind: 'experiment', version: 1 };

const TEXT_NAMES = ['origin', 'source', 'reference', ...CONFIGURATION_NAMES] as const;

/** The contents of results.json and of the text files, by name. */
export function experimentFiles({ results, texts }: Experiment): Record<string, string> {
  const files = results.directions.flatMap(({ name }, index) =>
    TEXT_NAMES.map((text) => [`${name}/${text}.txt`, texts[index][text].map((line) => `${line}\n`).join('')]),
  );
  return { ...Object.fromEntries(files), [RESULTS_FILE]: `${JSON.stringify(results, null, 2)}\n` };
}

/** Opens a folder that `runExperiment` wrote. */
export async function loadExperiment(path: string): Promise<Experiment> {
  return loadPart(await openFolder(path), EXPERIMENT_FORMAT);
}
