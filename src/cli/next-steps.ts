/** Quotes a word so that a pasted command takes it as it is. */
function quoted(word: string): string {
  if (process.platform === 'win32') return /^[\w.:\\/@+-]+$/.test(word) ? word : `"${word}"`;
  return /^[\w.:/@+-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

/** A command for the user to paste. Under npm, `twinbank` is probably not on their path. */
export function commandLine(...words: readonly string[]): string {
  return [process.env.npm_command ? 'npx twinbank' : 'twinbank', ...words.map(quoted)].join(' ');
}

/** Commands, each with what it does. */
export function nextSteps(steps: readonly (readonly [string, string])[]): string {
  const width = Math.max(...steps.map(([command]) => command.length));
  return ['Next:', ...steps.map(([command, purpose]) => `  ${command.padEnd(width)}  # ${purpose}`)].join('\n');
}
