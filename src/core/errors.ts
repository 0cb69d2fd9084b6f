/** Where in a user's input a fault lies. Lines count from 1. */
export interface Place {
  readonly file?: string;
  readonly line?: number;
}

export function describePlace({ file, line }: Place): string {
  return [file, line === undefined ? undefined : `line ${line}`].filter(Boolean).join(', ');
}

/** Bad input or a failed run. The message says what is wrong, where, and what to do. Exit status 1. */
export class InputError extends Error {
  override readonly name: string = 'InputError';

  constructor(message: string, place: Place = {}) {
    const where = describePlace(place);
    super(where ? `${where}: ${message}` : message);
  }
}

/** Options that are missing, malformed or do not go together. Exit status 2. */
export class UsageError extends Error {
  override readonly name: string = 'UsageError';
}
