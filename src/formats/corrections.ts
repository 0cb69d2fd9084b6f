/**
 * `corrections.jsonl`: one JSON object a line, only ever appended to. It is a person's own work, so every release
 * must read every earlier version, and one bad line must not cost the others.
 */
import { z } from 'zod';
import { InputError } from '../core/errors.js';
import { jsonOrNothing } from '../core/json.js';
import { type Correction, isEdit } from '../treebank/corrections/correction.js';

/** Version 2 has word links, which a reader of version 1 would take for tree links. Other lines stay at 1. */
const VERSION = 2;

const sides = <T extends z.ZodType>(value: T) => z.object({ source: value, target: value });
const address = z.object({ start: z.int().min(0), end: z.int().min(1), label: z.string(), level: z.int().min(0) });
const correction: z.ZodType<Correction> = z.union([
  z.object({
    id: z.string(),
    time: z.string(),
    languages: sides(z.string()),
    tokens: sides(z.array(z.string())),
    changes: z.array(
      sides(address).extend({
        action: z.enum(['add', 'remove']),
        kind: z.literal('word').optional(),
        keepConflicts: z.boolean().optional(),
      }),
    ),
    approves: z.boolean().optional(),
    redoes: z.string().optional(),
  }),
  z.object({ undoes: z.string(), time: z.string() }),
]);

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
    const { data } = correction.safeParse(value);
    if (data) entries.push(data);
    else unreadableLines.push(index + 1);
  }
  return { entries, unreadableLines };
}
