import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { runStages, stagesOver } from '../../src/runtime/stage-runner.js';

/** Stages that join their inputs' names, take some turns of the event loop, and log their start and end. */
function loggingStages() {
  const log: string[] = [];
  const stage = (name, inputs, { turns = 1, fails = false, ...options } = {}) =>
    stagesOver()(
      name,
      inputs,
      async (...values) => {
        log.push(`+${name}`);
        for (let turn = 0; turn < turns; turn++) await setImmediate();
        log.push(`-${name}`);
        if (fails) throw new Error(name);
        return `${name}(${values.slice(0, -1).join()})`;
      },
      options,
    );
  return { stage, logged: () => log.join(' ') };
}

test('only the stages that lead to what is wanted run, and only what is wanted is kept', async () => {
  const { stage, logged } = loggingStages();
  const stages = [
    stage('a', []),
    stage('b', ['a']),
    stage('unwanted', ['a']),
    stage('skipped', ['unwanted'], { when: ({ a }) => a === 'other' }),
    stage('c', ['b', 'skipped']),
  ];
  expect(await runStages({ stages, wanted: ['c'] }, { a: 'given' }, {})).toStrictEqual({ c: 'c(b(given),)' });
  expect(logged()).toBe('+b -b +c -c');
});

test.each([
  [false, '+slow +a -a +c -c -slow +b -b'],
  [true, '+slow +a -a -slow +b -b +c -c'],
])('with savesMemory %s, the order beside a background stage is %s', async (savesMemory, order) => {
  const { stage, logged } = loggingStages();
  const stages = [
    stage('slow', [], { inBackground: true, turns: 9 }),
    stage('a', []),
    stage('b', ['slow']),
    stage('c', []),
  ];
  await runStages({ stages, wanted: ['a', 'b', 'c'], savesMemory }, {}, {});
  expect(logged()).toBe(order);
});

test('a failure starts nothing more, and waits for what is running', async () => {
  const { stage, logged } = loggingStages();
  const stages = [stage('slow', [], { inBackground: true, turns: 9 }), stage('a', [], { fails: true }), stage('b', [])];
  await expect(runStages({ stages, wanted: ['slow', 'a', 'b'] }, {}, {})).rejects.toThrow('a');
  expect(logged()).toBe('+slow +a -a -slow');
});
