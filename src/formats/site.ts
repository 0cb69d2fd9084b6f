/** The files that an exported site has beside its page. The exporter and the page both read this. */
import type { Sides } from '../corpus/corpus.js';

/** Zipped, under a name for which no host adds a `Content-Encoding` of its own. */
export const SITE_MODEL = 'model.twb';
export const SITE_FACTS = 'model.json';
export const SITE_LICENCES = 'licences.txt';

/** Small enough to fetch on every visit, to learn whether there is a new model. */
export interface SiteFacts {
  /** Such as "German to English". */
  readonly title: string;
  readonly languages: Sides<{ readonly tag: string; readonly name: string }>;
  /** Of the model's file. */
  readonly bytes: number;
  /** Of the model's file, in hexadecimal. */
  readonly sha256: string;
}
