import type { TracedPhrase } from './line-translation.js';

/** Inline tags must stay nested, and `%s` or `{}` takes its value from its place among the others. */
const ORDERED_KINDS: readonly RegExp[] = [/^<.+>$/, /%(?!\d+\$|\()[^%]*[a-zA-Z@]|\{\}/];

/** Puts the tokens whose order carries meaning back in source order, in the places that the decoder chose for them. */
export function restoreMarkupOrder(tokens: string[], phrases: TracedPhrase[]): void {
  for (const pattern of ORDERED_KINDS) {
    const slots = [...phrases.keys()].filter(
      (at) => phrases[at].kind === 'protected' && pattern.test(tokens[phrases[at].target.start]),
    );
    const inSourceOrder = slots
      .map((at) => ({ ...phrases[at], token: tokens[phrases[at].target.start] }))
      .sort((first, second) => first.source.start - second.source.start);
    for (const [rank, at] of slots.entries()) {
      const { token, source, sourcePositions } = inSourceOrder[rank];
      tokens[phrases[at].target.start] = token;
      phrases[at] = { ...phrases[at], source, sourcePositions };
    }
  }
}
