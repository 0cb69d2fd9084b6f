/** Pairs the files of two folders by name. */
import { readdir, stat } from 'node:fs/promises';
import { extname, join, resolve, sep } from 'node:path';
import { InputError } from '../core/errors.js';
import { groupBy } from '../core/maps.js';
import type { Reporter } from '../core/reporter.js';
import { SIDES, type Side, type Sides } from '../corpus/corpus.js';
import { hasTargets } from '../formats/bitext/detect-format.js';
import { isDocument } from '../formats/documents/document-format.js';

export interface FilePair extends Sides<string> {
  /** What the two files' names share: their path inside the folders, without language code or extension. */
  readonly name: string;
}

/** Plain text, and Android's files, which `isDocument` cannot tell by name. */
const OTHER_EXTENSIONS = ['.txt', '.text', '.xml'];
/** Hidden files and folders, and the lock files of Word. */
const HIDDEN = /^(?:\.|~\$)/;
const NAMES_SHOWN = 5;

interface Candidate {
  readonly path: string;
  readonly name: string;
  readonly extension: string;
  /** The side whose language code ends the name. */
  readonly marked?: Side;
}

/** `report.de`, `report.de.md` and `report_de.txt.gz` are all named `report`; `de.json` has the empty name. */
function candidateOf(folder: string, file: string, languages: Sides<string>): Candidate {
  const unzipped = file.replace(/\.gz$/i, '');
  const ending = extname(unzipped).toLowerCase();
  const isKnown = OTHER_EXTENSIONS.includes(ending) || (isDocument(file) && !hasTargets(file));
  const extension = isKnown ? ending : '';
  const stem = unzipped.slice(0, unzipped.length - extension.length);
  const comparable = (text: string): string => text.toLowerCase().replace(/[._\\/]/g, '-');
  const marked = SIDES.find((side) => comparable(`-${stem}`).endsWith(comparable(`-${languages[side]}`)));
  const name = marked ? stem.slice(0, -languages[marked].length - 1) : stem;
  return { path: join(folder, file), name: name.normalize(), extension, marked };
}

async function candidatesIn(folder: string, languages: Sides<string>): Promise<Candidate[]> {
  const candidates: Candidate[] = [];
  for (const file of (await readdir(folder, { recursive: true })).sort()) {
    if (file.split(sep).some((part) => HIDDEN.test(part)) || !(await stat(join(folder, file))).isFile()) continue;
    candidates.push(candidateOf(folder, file, languages));
  }
  // Pictures and the like lie beside documents. A folder with no known kind of file is taken to hold plain text.
  const documents = candidates.filter(({ extension, marked }) => extension !== '' || marked);
  return documents.length > 0 ? documents : candidates;
}

/** A side's files by name. Its own language code outranks none, which outranks the other side's. */
function filesByName(candidates: readonly Candidate[], side: Side): Map<string, Candidate[]> {
  const byName = groupBy(candidates, ({ name }) => name);
  for (const [name, files] of byName) {
    const own = files.filter(({ marked }) => marked === side);
    const unmarked = files.filter(({ marked }) => !marked);
    byName.set(name, [own, unmarked].find(({ length }) => length > 0) ?? files);
  }
  return byName;
}

/** Where several files differ only in their extensions, these must match, and stay in the name. */
function pairsNamed(name: string, sources: readonly Candidate[], targets: readonly Candidate[]): FilePair[] {
  const isClear = sources.length === 1 && targets.length === 1;
  return sources.flatMap((source) => {
    const target = targets.find(({ extension }) => isClear || extension === source.extension);
    if (!target || resolve(target.path) === resolve(source.path)) return [];
    return { name: (name || 'document') + (isClear ? '' : source.extension), source: source.path, target: target.path };
  });
}

/** The two folders may be the same, if the names end in the language codes. */
export async function pairFiles(
  folders: Sides<string>,
  languages: Sides<string>,
  reporter: Reporter,
): Promise<FilePair[]> {
  const sources = filesByName(await candidatesIn(folders.source, languages), 'source');
  const targets = filesByName(await candidatesIn(folders.target, languages), 'target');
  const pairs = [...sources].flatMap(([name, files]) => pairsNamed(name, files, targets.get(name) ?? []));
  if (pairs.length === 0) {
    const example = `such as report.txt in both, or report.${languages.source} and report.${languages.target}`;
    throw new InputError(`no file in ${folders.source} has a partner of its name in ${folders.target}, ${example}.`);
  }
  const used = new Set(pairs.flatMap(({ source, target }) => [source, target]));
  const all = new Set([...sources.values(), ...targets.values()].flat().map(({ path }) => path));
  const alone = [...all].filter((path) => !used.has(path));
  if (alone.length > 0) {
    const more = alone.length > NAMES_SHOWN ? ` and ${alone.length - NAMES_SHOWN} more` : '';
    reporter.warn(`left out for want of a partner of the same name: ${alone.slice(0, NAMES_SHOWN).join(', ')}${more}.`);
  }
  return pairs;
}
