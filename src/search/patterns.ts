/** What users type to search: words and labels, with `*` for any run of characters. Case never matters. */

export function foldCase(text: string): string {
  return text.normalize().toLowerCase();
}

/** `\*` is a star itself. Taking each piece at its first place is enough for globs, so nothing backtracks. */
export function globMatcher(pattern: string): (folded: string) => boolean {
  const pieces = foldCase(pattern)
    .split(/(?<!\\)\*/)
    .map((piece) => piece.replaceAll('\\*', '*'));
  const [first, last] = [pieces[0], pieces[pieces.length - 1]];
  if (pieces.length === 1) return (folded) => folded === first;
  const inner = pieces.slice(1, -1).filter(Boolean);
  return (folded) => {
    if (!folded.startsWith(first) || !folded.endsWith(last)) return false;
    let at = first.length;
    for (const piece of inner) {
      const found = folded.indexOf(piece, at);
      if (found < 0) return false;
      at = found + piece.length;
    }
    return at <= folded.length - last.length;
  };
}

/** 1 for each label that fits `NP`, `NP|PP` or `V*`; after a leading `!`, for each that does not. */
export function labelMask(labels: readonly string[], pattern = ''): Uint8Array {
  const negated = pattern.startsWith('!');
  const choices = pattern.slice(Number(negated)).split('|');
  const matchers = choices.map((choice) => globMatcher(choice.trim()));
  const fits = (label: string): boolean => matchers.some((matches) => matches(foldCase(label))) !== negated;
  return Uint8Array.from(labels, (label) => Number(pattern === '' || label === pattern || fits(label)));
}
