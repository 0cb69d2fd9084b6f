import { testOptions } from '../../vitest.config.js';

export default {
  test: {
    ...testOptions,
    include: ['test/browser/*.browser.ts'],
    fileParallelism: false,
    expect: { poll: { timeout: 10_000 } },
  },
};
