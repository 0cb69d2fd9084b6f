/** Translates a JSON or Android file, or adds to an existing translation the keys that it lacks. */
import { InputError } from '../../core/errors.js';
import { isBlank } from '../../text/whitespace.js';
import type { FillOptions, TranslateSegments } from '../bitext/corpus-format.js';
import { applyEdits, insertion, lineEndOf, type TextEdit } from '../text-edits.js';
import { visibleText } from './inline.js';
import { indentAt, type KeyedFormat, type Member, stringsOf } from './keyed-file.js';
import { templateOf } from './keyed-plurals.js';
import { lineCounter, type Passage, translatePassages } from './passages.js';

interface Parsed {
  readonly file: string;
  readonly text: string;
  readonly root: Member;
}

/** Tools write an empty string for a key that awaits translation. */
const isEmpty = (passage: Passage): boolean => isBlank(visibleText(passage.content));

function refuseSingleValue({ name, start }: Member, { file, text }: Parsed): never {
  const message = `"${name}" is a single value here, but holds further strings in the source. Remove or rename it, and they will be drafted.`;
  throw new InputError(message, { file, line: lineCounter(text)(start) });
}

/** Copies each member that the target lacks from the source, to follow the one that it follows there. */
function withMissingMembers(source: Parsed, target: Parsed, separator: string): string {
  const lineEnd = lineEndOf(/[\r\n]/.test(target.text.trim()) ? target.text : source.text);
  const fromSource = (text: string): string => text.replace(/\r\n?|\n/g, lineEnd);
  const copy = ({ start, end }: Member): string => fromSource(source.text.slice(start, end));
  const edits: TextEdit[] = [];
  const merge = (from: Member, { members: present = [], inside }: Member): void => {
    const wanted = from.members?.filter(({ isFixed }) => !isFixed) ?? [];
    if (wanted.length === 0 || !inside) return;
    if (present.length === 0) {
      const texts = wanted.map((member) => fromSource(indentAt(source.text, member.start)) + copy(member));
      const isBare = inside.start === inside.end && from.inside;
      edits.push(
        insertion(inside.start, texts.join(separator) + (isBare ? fromSource(indentAt(source.text, isBare.end)) : '')),
      );
      return;
    }
    const byName = new Map(present.map((member) => [member.name, member]));
    const gap = separator + indentAt(target.text, present[present.length - 1].start);
    let previous: Member | undefined;
    for (const member of wanted) {
      const own = byName.get(member.name);
      if (!own)
        edits.push(
          previous ? insertion(previous.end, gap + copy(member)) : insertion(present[0].start, copy(member) + gap),
        );
      else if (isAwaited(own, member)) edits.push({ start: own.start, end: own.end, text: copy(member) });
      else if (!own.inside && stringsOf(member).length > 0) refuseSingleValue(own, target);
      else merge(member, own);
      previous = own ?? previous;
    }
  };
  merge(source.root, target.root);
  return applyEdits(target.text, edits);
}

/** Whether the target's member holds nothing yet, and the source's does. */
function isAwaited(own: Member, original: Member): boolean {
  if (original.passage && isEmpty(original.passage)) return false;
  return own.passage ? isEmpty(own.passage) : own.members !== undefined && !own.inside;
}

export async function fillKeyed(
  format: KeyedFormat,
  text: string,
  file: string,
  { languages, existing }: FillOptions,
  translate: TranslateSegments,
): Promise<string> {
  const parse = async (text: string, file: string): Promise<Parsed> => ({
    file,
    text,
    root: await format.read(text, file),
  });
  const template = await templateOf(format, text, file, languages);
  let result = await parse(template.text, file);
  const translated = new Set<string>();
  if (existing && !isBlank(existing.text)) {
    const target = await parse(
      (await format.prepare?.(existing.text, text, existing.file)) ?? existing.text,
      existing.file,
    );
    for (const [path, passage] of stringsOf(target.root)) if (!isEmpty(passage)) translated.add(path);
    result = await parse(withMissingMembers(result, target, format.separator), existing.file);
  }
  const passages = stringsOf(result.root).flatMap(([path, passage]) => {
    const original = template.strings.get(path);
    return original && !translated.has(path) ? [{ ...passage, ...original }] : [];
  });
  return translatePassages(result.text, passages, translate);
}
