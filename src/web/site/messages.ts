/** What the page and its worker tell each other. */
import type { SiteFacts } from '../../formats/site.js';
import type { Draft } from '../../translate/segment.js';

export type Request = { readonly type: 'translate'; readonly text: string } | { readonly type: 'update' };

/** The worker sends the fields that have changed. */
export interface TranslatorState {
  /** Of the model in use. */
  readonly model?: SiteFacts;
  /** Whether that model is kept on this device. */
  readonly isSaved?: boolean;
  readonly download?: { readonly facts: SiteFacts; readonly received: number };
  /** Why the site's current model could not be had. */
  readonly failure?: string;
  /** `lines` stops short until `isComplete`. */
  readonly draft?: { readonly text: string; readonly lines: readonly Draft[]; readonly isComplete: boolean };
}
