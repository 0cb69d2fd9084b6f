import type { Reporter } from '../core/reporter.js';
import type { TranslatorPoolOptions } from '../jobs/translate.js';

/** Apart from `app.ts`, because the public types may not name hono, which is bundled and not installed. */
export interface AppOptions extends Pick<TranslatorPoolOptions, 'threads' | 'tokenized' | 'letters' | 'glossary'> {
  /** Hears of requests that failed through no fault of their own. */
  readonly reporter?: Reporter;
}
