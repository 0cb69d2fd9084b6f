import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';

// The developer's own key is not for the tests' servers.
delete process.env.TWINBANK_KEY;
fc.configureGlobal({ seed: 2007, numRuns: 100 });
// Keeps the notes about written files out of the developer's own cache.
process.env.XDG_CACHE_HOME = join(tmpdir(), 'twinbank-test-cache');
