/** Each run of `length` characters in a word that has a space at both ends. A shorter word is one run. */
export function letterRuns(word: string, length: number): string[] {
  const letters = [' ', ...word, ' '];
  const count = Math.max(1, letters.length - length + 1);
  return Array.from({ length: count }, (_, at) => letters.slice(at, at + length).join(''));
}
