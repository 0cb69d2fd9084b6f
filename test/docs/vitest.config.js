import { testOptions } from '../../vitest.config.js';

export default { test: { ...testOptions, include: ['test/docs/*.released.ts'] } };
