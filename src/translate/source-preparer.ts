import type { DecoderInput, ExtraOption } from '../decode/translation.js';
import { isProtectedToken } from '../text/protected-tokens.js';
import type { TranslationModel } from './model.js';

export const PROTECTED_LABEL = 'protected';

export interface PreparedSource {
  readonly input: DecoderInput;
  /** For each of the decoder's tokens, the position of the token that it came from. */
  readonly places: readonly number[];
}

/** Turns a sentence's cased tokens into what the decoder takes, in translating and in tuning alike. */
export class SourcePreparer {
  constructor(private readonly model: TranslationModel) {}

  /** `terms` are forced options over `tokens`. */
  prepare(tokens: readonly string[], terms: readonly ExtraOption[] = []): PreparedSource {
    const { truecaser, unprotected } = this.model;
    const extraOptions = [...terms];
    for (const [start, token] of tokens.entries()) {
      if (unprotected || !isProtectedToken(token)) continue;
      extraOptions.push({ start, end: start + 1, target: [token], forced: true, label: PROTECTED_LABEL });
    }
    const words = truecaser ? tokens.map((token) => token.toLowerCase()) : tokens;
    return { input: { tokens: words, extraOptions }, places: tokens.map((_, place) => place) };
  }
}
