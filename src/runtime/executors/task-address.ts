import type { Task } from '../../core/executor.js';

export type AnyTask = Task<unknown, unknown, unknown>;

/** Enough for another thread or process to find a task. */
export type TaskAddress = Pick<AnyTask, 'module' | 'label'>;

export async function importTask({ module, label }: TaskAddress): Promise<AnyTask> {
  const exports: Record<string, Partial<AnyTask> | undefined> = await import(module);
  const task = Object.values(exports).find((value) => value?.label === label && value.prepare);
  if (!task) throw new Error(`${module} exports no task labelled "${label}"`);
  return task as AnyTask;
}
