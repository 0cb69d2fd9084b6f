/** V8's defaults suit programs that run for hours. Here each thread compiles the code anew, often for a job of seconds. */
import { setFlagsFromString } from 'node:v8';

const FLAGS = [
  // The inlined `map` makes another kind of array than the ordinary one, so each newly compiled function would make
  // every thread throw away and recompile that function's consumers. The hot loops use no such methods.
  '--no-turbo-inline-array-builtins',
  // These two make less code to optimise, and it runs as fast.
  '--no-turbo-loop-peeling',
  '--max-inlined-bytecode-size-cumulative=500',
  // In megabytes. A worker would reach this size anyway, after many needless collections.
  '--min-semi-space-size=16',
];

/** Node 20 has only the slowest of V8's optimisers, so code should run for longer before it is given to that. */
const NODE_20_FLAGS = ['--interrupt-budget=300000'];

export function setEngineFlags(): void {
  for (const flag of [...FLAGS, ...(process.versions.node.startsWith('20.') ? NODE_20_FLAGS : [])])
    setFlagsFromString(flag);
}
