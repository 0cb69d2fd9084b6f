/** The entries of a log of corrections. Import the types with `import type`, so that only a log's reader loads zod. */
import { z } from 'zod';

const sides = <T extends z.ZodType>(value: T) => z.object({ source: value, target: value });

const NODE_ADDRESS = z.object({
  start: z.int().min(0),
  end: z.int().min(1),
  label: z.string(),
  /** How many nodes with the same span lie below it. */
  level: z.int().min(0),
});

const LINK_CHANGE = sides(NODE_ADDRESS).extend({
  /** Adding a link that is already there confirms it. */
  action: z.enum(['add', 'remove']),
  /** It changes a word link, whose tokens are named by their word nodes. Default: a tree link. */
  kind: z.literal('word').optional(),
  /** An added link displaces the automatic links that conflict with it, unless this is set. */
  keepConflicts: z.boolean().optional(),
});

const EDIT = z.object({
  id: z.string(),
  /** ISO 8601. */
  time: z.string(),
  languages: sides(z.string()),
  tokens: sides(z.array(z.string()).readonly()),
  changes: z.array(LINK_CHANGE).readonly(),
  /** The person has checked the pair, so no automatic tree link stays but those that this edit adds. */
  approves: z.boolean().optional(),
  /** A redo is a new edit, since an undo is for good. This is the id under which the edit was first made. */
  redoes: z.string().optional(),
});

/** An edit, or an undo, which takes back the edit whose id is `undoes`. */
export const CORRECTION = z.union([EDIT, z.object({ undoes: z.string(), time: z.string() })]);

/** Names a node without its number. */
export type NodeAddress = Readonly<z.infer<typeof NODE_ADDRESS>>;
export type LinkChange = Readonly<z.infer<typeof LINK_CHANGE>>;
/**
 * One step of a person's work on one sentence pair. It names the pair by its text and nodes by their spans,
 * because pair and node numbers change when a treebank is built again.
 */
export type Edit = Readonly<z.infer<typeof EDIT>>;
export type Correction = Readonly<z.infer<typeof CORRECTION>>;
