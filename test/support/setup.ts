import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';

fc.configureGlobal({ seed: 2007, numRuns: 100 });
// Keeps the notes about written files out of the developer's own cache.
process.env.XDG_CACHE_HOME = join(tmpdir(), 'twinbank-test-cache');
