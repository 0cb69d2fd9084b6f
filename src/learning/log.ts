/** The text of a model's log of learnt pairs: a JSON object on each line, and never rewritten. */
import { SIDES, type Sides } from '../corpus/corpus.js';
import { isSameLanguage } from '../text/languages.js';
import { type LearntPair, tidyPair } from './learnt-pair.js';

export interface LogEntry extends LearntPair {
  /** Takes the pair out again. */
  readonly forget?: boolean;
}

/** A log up to some line, in memory that threads share. */
export interface LogSnapshot {
  /** Rises when the file was replaced, and not only added to. */
  readonly generation: number;
  readonly bytes: Uint8Array;
}

/** Every entry starts so, and no string can hold it, since a string's quotes are escaped. */
const ENTRY_START = '{"source":';

/** Each entry names its languages, since a folder may be retrained for others. */
export function logLine(entry: LogEntry, languages: Sides<string>): string {
  const { source: from, target: to } = languages;
  return `${JSON.stringify({ ...tidyPair(entry), from, to, forget: entry.forget })}\n`;
}

const isText = (value: unknown): value is string => typeof value === 'string';

function parseLine(line: string): (LogEntry & { from?: string; to?: string }) | undefined {
  try {
    // Another writer may have been killed in the middle of its line, just before this entry was added.
    const entry = JSON.parse(line.slice(Math.max(0, line.lastIndexOf(ENTRY_START))));
    const { source, target, context = '', from = '', to = '', formats = [], count = 0 } = entry;
    return [source, target, context, from, to, ...formats].every(isText) && Number.isFinite(count) ? entry : undefined;
  } catch {
    return undefined;
  }
}

/** The entries for these languages. A line that was cut short was never acknowledged, and is passed over. */
export function parseLog(bytes: Uint8Array, languages: Sides<string>): LogEntry[] {
  // A decoder takes no shared memory in a browser.
  const lines = new TextDecoder().decode(new Uint8Array(bytes)).split('\n');
  return lines.flatMap((line) => {
    const entry = line === '' ? undefined : parseLine(line);
    const named = { source: entry?.from ?? languages.source, target: entry?.to ?? languages.target };
    const fits = SIDES.every((side) => named[side] === languages[side] || isSameLanguage(named[side], languages[side]));
    return entry && fits ? { ...tidyPair(entry), forget: entry.forget } : [];
  });
}
