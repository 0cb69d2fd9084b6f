/** JSON files of messages: flat or nested, with i18next's plural suffixes or ICU's syntax. Comments are allowed. */
import { parse as parseIcu } from '@formatjs/icu-messageformat-parser';
import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { InputError } from '../../core/errors.js';
import { MAX_JSON_DEPTH } from '../../core/limits.js';
import { groupBy } from '../../core/maps.js';
import type { Span } from '../../core/rows.js';
import { type PluralCategory, pluralRulesOf } from '../../message/plurals.js';
import type { FillTargets } from '../bitext/corpus-format.js';
import { visibleText } from './inline.js';
import type { KeyedFormat, Member, PluralForm } from './keyed-file.js';
import { fillKeyed } from './keyed-fill.js';
import { lineCounter, type Passage } from './passages.js';

const PLURAL_KEY = /^(.*?(_ordinal)?_|)(zero|one|two|few|many|other)$/s;
/** In browser extensions' and FormatJS's files, each message is an object. Its other members are for translators. */
const MESSAGE_KEY = /^(?:message|defaultMessage)$/;
/** A schema's address, and ARB's notes on a message. */
const METADATA_KEY = /^(?:\$schema$|@[@\w]\w*$)/;

const ICU_ARGUMENT = /[^{]\{\s*\w+\s*[,}]/;
/** In ICU this apostrophe would turn the argument or tag after it into text, as in `l'{name}`. */
const QUOTING_APOSTROPHE = /(?<!')'(?=\{\w|<\/?\w)/g;

const spanOf = ({ offset, length }: Node): Span => ({ start: offset, end: offset + length });
const propertiesOf = ({ type, children = [] }: Node): Node[][] =>
  type === 'object' ? children.map((property) => property.children ?? []) : [];

function isIcu(message: string): boolean {
  try {
    return Boolean(parseIcu(message, { shouldParseSkeletons: false }));
  } catch {
    return false;
  }
}

function stringPassage(node: Node, hasIcu: boolean): Passage {
  const source: string = node.value;
  const isMessage = (): boolean => hasIcu && isIcu(source);
  const mended = (translation: string): string =>
    isMessage() && source.search(QUOTING_APOSTROPHE) < 0 ? translation.replace(QUOTING_APOSTROPHE, '’') : translation;
  return {
    ...spanOf(node),
    content: [source],
    reject: (translation) =>
      isMessage() && !isIcu(mended(translation)) ? 'The translation is not a valid ICU message' : undefined,
    write: (content) => [JSON.stringify(mended(visibleText(content)))],
  };
}

function formOf(key: Node, text: string): PluralForm | undefined {
  const [, stem, ordinal, category] = PLURAL_KEY.exec(key.value) ?? [];
  const end = key.offset + key.length - 1;
  if (!category || !text.endsWith(category, end)) return undefined;
  return {
    stem,
    category: category as PluralCategory,
    span: { start: end - category.length, end },
    type: ordinal ? 'ordinal' : 'cardinal',
  };
}

/** `step_one` and `step_two` are no plural, and neither is a `kind_other` that stands alone. */
function withTruePlurals(members: readonly Member[], language: string): Member[] {
  const byStem = groupBy(members, ({ form }) => form?.stem);
  const isPlural = ({ stem, type }: PluralForm): boolean => {
    const forms = byStem.get(stem) ?? [];
    const categories = forms.map(({ form }) => form?.category ?? 'other');
    const known = pluralRulesOf(language, type)?.resolvedOptions().pluralCategories ?? categories;
    if (
      !categories.includes('other') ||
      categories.some((category) => category !== 'zero' && !known.includes(category))
    )
      return false;
    if (stem === '' && forms.length < members.length) return false;
    return forms.length > 1 || /\{\s*count\b/.test(visibleText(forms[0].passage?.content ?? []));
  };
  return members.map((member) => (member.form && !isPlural(member.form) ? { ...member, form: undefined } : member));
}

function parse(text: string, file: string): Node {
  const errors: ParseError[] = [];
  try {
    const root = parseTree(text, errors, { allowTrailingComma: true });
    if (root && errors.length === 0) return root;
  } catch {
    throw new InputError('this JSON is nested too deeply.', { file });
  }
  const cause = printParseErrorCode(errors[0].error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  const line = lineCounter(text)(errors[0].offset);
  throw new InputError(`this is not valid JSON: ${cause}. Mend the file.`, { file, line });
}

async function read(text: string, file: string, language?: string): Promise<Member> {
  const root = parse(text, file);
  const hasIcu = ICU_ARGUMENT.test(text);
  const holdsMessage = (node: Node): boolean =>
    propertiesOf(node).some(([key, { type }]) => MESSAGE_KEY.test(key.value) && type === 'string');
  const hasMessageObjects = propertiesOf(root).every(([, value]) => holdsMessage(value));
  const memberOf = (name: string, node: Node, depth: number): Member => {
    const span = spanOf(node);
    if (depth > MAX_JSON_DEPTH)
      throw new InputError(`this JSON is nested deeper than the limit of ${MAX_JSON_DEPTH}.`, { file });
    if (node.type === 'string') return { ...span, name, passage: stringPassage(node, hasIcu) };
    // Some tools write null for a key that awaits translation.
    if (!node.children) return { ...span, name, members: node.type === 'null' ? [] : undefined };
    const inside = { start: span.start + 1, end: span.end - 1 };
    if (node.type === 'array')
      return { ...span, name, inside, members: node.children.map((item, at) => memberOf(`${at}`, item, depth + 1)) };
    const members = propertiesOf(node).map(([key, value]): Member => {
      const whole = { name: key.value, start: key.offset, end: value.offset + value.length };
      if (METADATA_KEY.test(key.value) && (value.type === 'object' || /^(?:\$|@@)/.test(key.value)))
        return { ...whole, isFixed: true };
      if (hasMessageObjects && depth === 1 && !MESSAGE_KEY.test(key.value)) return whole;
      const form = language && value.type === 'string' ? formOf(key, text) : undefined;
      return { ...memberOf(key.value, value, depth + 1), ...whole, form };
    });
    return { ...span, name, inside, members: language ? withTruePlurals(members, language) : members };
  };
  return memberOf('', root, 0);
}

export const keyed: KeyedFormat = { separator: ',', alwaysHasZero: true, read };

export const fillTargets: FillTargets = (text, file, options, translate) =>
  fillKeyed(keyed, text, file, options, translate);
