import fc from 'fast-check';

fc.configureGlobal({ seed: 2007, numRuns: 100 });
