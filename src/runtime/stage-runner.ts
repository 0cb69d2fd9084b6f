/** Runs a list of stages. It alone decides what runs together, and when a result is let go. */
import type { Job } from './stages.js';

export interface StageOptions<Values> {
  /** It keeps only a thread or two busy, so it runs beside the others. */
  readonly inBackground?: boolean;
  /** Asked of the given values. A stage that does not apply has the result `undefined`. */
  readonly when?: (given: Partial<Values>) => unknown;
}

export interface Stage<Values> extends StageOptions<Values> {
  readonly result: keyof Values;
  readonly inputs: readonly (keyof Values)[];
  run(...inputsAndJob: unknown[]): unknown;
}

type ValuesNamed<Values, Names> = { [At in keyof Names]: Values[Names[At] & keyof Values] };

/** Gives a maker of stages whose functions are checked against the types of the `Values` that they name. */
export function stagesOver<Values>() {
  return <Result extends keyof Values, const Inputs extends readonly (keyof Values)[]>(
    result: Result,
    inputs: Inputs,
    run: (...inputsAndJob: [...ValuesNamed<Values, Inputs>, Job]) => Values[Result] | Promise<Values[Result]>,
    options: StageOptions<Values> = {},
  ): Stage<Values> => ({ result, inputs, run: run as Stage<Values>['run'], ...options });
}

export interface Plan<Values, Wanted extends keyof Values> {
  readonly stages: readonly Stage<Values>[];
  readonly wanted: readonly Wanted[];
  /** While a stage waits for the background, no later one goes ahead of it. That is slower, but takes less memory. */
  readonly savesMemory?: boolean;
}

/** The stages that lead from the given values to the wanted ones, in their order. */
function stagesToRun<Values>({ stages, wanted }: Plan<Values, keyof Values>, given: Partial<Values>): Stage<Values>[] {
  const needed = new Set(wanted);
  const chosen = new Set<Stage<Values>>();
  // The loop also visits the names that it adds.
  for (const name of needed) {
    if (name in given) continue;
    const stage = stages.find(({ result }) => result === name);
    if (!stage) throw new Error(`no stage gives "${String(name)}"`);
    const applies = !stage.when || stage.when(given);
    if (applies) {
      chosen.add(stage);
      for (const input of stage.inputs) needed.add(input);
    } else given[name] = undefined;
  }
  return stages.filter((stage) => chosen.has(stage));
}

/**
 * Adds the stages' results to `values`, and takes out each value that no stage still needs, so that its memory is
 * freed. Stages that use every thread run one at a time: always the first in the list whose inputs are ready.
 */
export async function runStages<Values, Wanted extends keyof Values>(
  plan: Plan<Values, Wanted>,
  values: Partial<Values>,
  job: Job,
): Promise<Pick<Values, Wanted>> {
  const waiting = new Set(stagesToRun(plan, values));
  const running = new Map<Stage<Values>, Promise<void>>();
  const isReady = (stage: Stage<Values>): boolean => stage.inputs.every((name) => name in values);
  const isDue = (stage: Stage<Values>): boolean =>
    stage.inputs.every((name) => name in values || [...running.keys()].some(({ result }) => result === name));

  async function run(stage: Stage<Values>): Promise<void> {
    const result = stage.run(...stage.inputs.map((name) => values[name]), job);
    waiting.delete(stage);
    const needed = new Set([...plan.wanted, ...[...waiting].flatMap(({ inputs }) => inputs)]);
    for (const name of stage.inputs) if (!needed.has(name)) delete values[name];
    values[stage.result] = (await result) as Values[keyof Values];
    running.delete(stage);
  }

  try {
    while (waiting.size + running.size > 0) {
      for (const stage of waiting) if (stage.inBackground && isReady(stage)) running.set(stage, run(stage));
      const isBusy = [...running.keys()].some((stage) => !stage.inBackground);
      const next = [...waiting].filter((stage) => !stage.inBackground).find(plan.savesMemory ? isDue : isReady);
      if (!isBusy && next && isReady(next)) running.set(next, run(next));
      if (running.size === 0) throw new Error('the remaining stages wait for each other');
      await Promise.race(running.values());
    }
  } finally {
    // After a failure, nothing may still be writing when the job is cleared up.
    await Promise.allSettled(running.values());
  }
  return values as Pick<Values, Wanted>;
}
