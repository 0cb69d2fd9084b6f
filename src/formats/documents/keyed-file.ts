/** What JSON and Android files share: a tree of named members, whose leaves are strings of one language. */
import type { Span } from '../../core/rows.js';
import type { PluralCategory } from '../../message/plurals.js';
import type { Passage } from './passages.js';

export interface PluralForm {
  /** The member's name without its category. The forms of one plural have the same. */
  readonly stem: string;
  readonly category: PluralCategory;
  /** Where the category is written. */
  readonly span: Span;
  readonly type: Intl.PluralRuleType;
}

/** Its span is the whole of it, with its name. */
export interface Member extends Span {
  /** Tells it from its siblings. */
  readonly name: string;
  /** Set on a string. */
  readonly passage?: Passage;
  /** Set on a group, such as an object or an array. */
  readonly members?: readonly Member[];
  /** Where a group's members lie. */
  readonly inside?: Span;
  readonly form?: PluralForm;
  /** It is the same in every language, so a translation's file does not need it. */
  readonly isFixed?: boolean;
}

export interface KeyedFormat {
  /** What stands between two members, besides spaces. */
  readonly separator: string;
  /** Whether the form `zero` serves 0 in every language. */
  readonly alwaysHasZero: boolean;
  /** `language` is that of the text, if its plurals are to be told from keys that only look like theirs. */
  read(text: string, file: string, language?: string): Promise<Member>;
  /** Makes a translation's file ready to take members of the source's. */
  prepare?(target: string, source: string, file: string): Promise<string>;
}

export const pathTo = (parent: string, name: string): string => parent + JSON.stringify(name);

/** Every string, with its path. */
export function stringsOf({ members = [] }: Member, parent = ''): [string, Passage][] {
  return members.flatMap((member): [string, Passage][] => {
    const path = pathTo(parent, member.name);
    return member.passage ? [[path, member.passage]] : stringsOf(member, path);
  });
}

/** The spaces before an offset, from the last line end among them. */
export function indentAt(text: string, offset: number): string {
  return /(?:\r\n?|\n)?[ \t]*$/.exec(text.slice(Math.max(0, offset - 200), offset))?.[0] ?? '';
}
