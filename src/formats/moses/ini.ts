/** The syntax of moses.ini: `[section]` headings, each followed by its values, one to a line. `#` starts a comment. */
import { InputError } from '../../core/errors.js';

export interface IniLine {
  readonly text: string;
  readonly line: number;
}

export interface IniSection {
  readonly name: string;
  readonly line: number;
  readonly values: IniLine[];
}

/** A heading that comes twice continues its section. */
export function parseMosesIni(lines: readonly string[], file: string): Map<string, IniSection> {
  const sections = new Map<string, IniSection>();
  let section: IniSection | undefined;
  for (const [index, raw] of lines.entries()) {
    const line = index + 1;
    const text = raw.split('#', 1)[0].trim();
    if (text === '') continue;
    if (text.startsWith('[') && text.endsWith(']')) {
      const name = text.slice(1, -1).trim().toLowerCase();
      section = sections.get(name) ?? { name, line, values: [] };
      sections.set(name, section);
    } else if (section) section.values.push({ text, line });
    else
      throw new InputError('this is not a moses.ini: it must start with a heading such as [feature].', { file, line });
  }
  return sections;
}

export function formatMosesIni(sections: Readonly<Record<string, readonly (string | number)[]>>): string {
  return Object.entries(sections)
    .map(([name, values]) => `[${name}]\n${values.join('\n')}\n`)
    .join('\n');
}
