/**
 * `corrections.jsonl`: one JSON object a line, only ever appended to. It is a person's own work, so every release
 * must read every earlier version, and one bad line must not cost the others.
 */
import { InputError } from '../core/errors.js';
import { jsonOrNothing } from '../core/json.js';
import { type Correction, isEdit } from '../treebank/corrections/correction.js';
import { CORRECTION } from '../treebank/corrections/schemas.js';

/** Version 2 has word links, which a reader of version 1 would take for tree links. Other lines stay at 1. */
const VERSION = 2;

export interface CorrectionLog {
  readonly entries: readonly Correction[];
  /** Lines, from 1, that hold no correction, as when a write was cut short. */
  readonly unreadableLines: readonly number[];
}

export function correctionLine(entry: Correction): string {
  const version = isEdit(entry) && entry.changes.some((change) => change.kind) ? VERSION : 1;
  return `${JSON.stringify({ version, ...entry })}\n`;
}

export function parseCorrections(text: string, file: string): CorrectionLog {
  const entries: Correction[] = [];
  const unreadableLines: number[] = [];
  for (const [index, line] of text.split('\n').entries()) {
    if (line.trim() === '') continue;
    const value = jsonOrNothing<{ readonly version?: unknown }>(line.trim());
    if (typeof value?.version === 'number' && value.version > VERSION) {
      const message = `this correction has the newer format ${value.version}, but ${VERSION} is supported.`;
      throw new InputError(`${message} Upgrade twinbank.`, { file, line: index + 1 });
    }
    const { data } = CORRECTION.safeParse(value);
    if (data) entries.push(data);
    else unreadableLines.push(index + 1);
  }
  return { entries, unreadableLines };
}
