import base from '../../vitest.config.js';

export default {
  test: {
    ...base.test,
    include: ['test/browser/*.browser.ts'],
    fileParallelism: false,
    expect: { poll: { timeout: 10_000 } },
  },
};
