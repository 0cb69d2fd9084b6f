import { testOptions } from '../../vitest.config.js';

export default { test: { ...testOptions, include: ['test/slurm/*.slurm.ts'] } };
