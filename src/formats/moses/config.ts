/** What a moses.ini asks for. Whatever would make Moses score differently from this decoder is refused by name. */
import { InputError } from '../../core/errors.js';
import { MAX_DISTORTION_LIMIT } from '../../decode/coverage.js';
import { MAX_BEAM_SIZE, type SearchSettings } from '../../decode/model.js';
import { type IniLine, type IniSection, parseMosesIni } from './ini.js';

export type MosesFeatureKind =
  | 'PhraseDictionaryMemory'
  | 'LexicalReordering'
  | 'KENLM'
  | 'Distortion'
  | 'WordPenalty'
  | 'PhrasePenalty'
  | 'UnknownWordPenalty';

export interface MosesFeature {
  readonly kind: MosesFeatureKind;
  readonly name: string;
  /** Empty for a feature that has no file. */
  readonly path: string;
  readonly weights: readonly number[];
  readonly line: number;
}

export interface MosesConfig {
  readonly features: readonly MosesFeature[];
  readonly search: Partial<SearchSettings>;
}

const ANY = /^/;
const FIRST_FACTOR = /^0$/;
const WHOLE_NUMBER = /^\d{1,9}$/;
const TABLE = { path: ANY, 'input-factor': FIRST_FACTOR, 'output-factor': FIRST_FACTOR };

/** The arguments that each feature may have beside `name` and `tuneable`, with their allowed values. */
const ARGUMENTS: Readonly<Record<MosesFeatureKind, Readonly<Record<string, RegExp>>>> = {
  PhraseDictionaryMemory: { ...TABLE, 'num-features': WHOLE_NUMBER, 'table-limit': WHOLE_NUMBER },
  LexicalReordering: { ...TABLE, 'num-features': /^6$/, type: /^((wbe|phrase)-)?msd-bidirectional-fe(-allff)?$/ },
  KENLM: { path: ANY, factor: FIRST_FACTOR, order: WHOLE_NUMBER, lazyken: ANY, load: ANY, 'num-features': /^1$/ },
  Distortion: {},
  WordPenalty: {},
  PhrasePenalty: {},
  UnknownWordPenalty: {},
};

/** Sections that do not change a translation's score, with their allowed values. */
const OTHER_SECTIONS: Readonly<Record<string, RegExp>> = {
  'input-factors': FIRST_FACTOR,
  'output-factors': FIRST_FACTOR,
  inputtype: /^0$/,
  mapping: /^(0\s+)?T\s+0$/,
  'search-algorithm': /^[01]$/,
  'beam-threshold': ANY,
  'cube-pruning-diversity': ANY,
  threads: ANY,
  verbose: ANY,
  v: ANY,
};

const READ_SECTIONS = ['feature', 'weight', 'distortion-limit', 'max-phrase-length', 'stack', 'cube-pruning-pop-limit'];

/** A beam of this decoder searches at least as well as this many of Moses's cube-pruning pops for each place in it. */
const POPS_PER_PLACE = 8;

class ConfigReader {
  private readonly sections: Map<string, IniSection>;
  private tableLimit: number | undefined;

  constructor(
    lines: readonly string[],
    private readonly file: string,
  ) {
    this.sections = parseMosesIni(lines, file);
  }

  read(): MosesConfig {
    this.checkSections();
    const features = this.features();
    const distortionLimit = this.wholeNumber('distortion-limit', 0, MAX_DISTORTION_LIMIT);
    if (distortionLimit === undefined) {
      throw this.fault('without [distortion-limit], reordering is unlimited, which is not supported. Set it to 6.');
    }
    const cubePruning = this.valuesOf('search-algorithm')[0]?.text === '1';
    const pops = this.wholeNumber('cube-pruning-pop-limit', 1, MAX_BEAM_SIZE);
    const stack = this.wholeNumber('stack', 1, MAX_BEAM_SIZE);
    const beamSize = cubePruning ? pops && Math.ceil(pops / POPS_PER_PLACE) : stack;
    const maxPhraseLength = this.wholeNumber('max-phrase-length', 1, 1e9);
    return { features, search: { distortionLimit, tableLimit: this.tableLimit, maxPhraseLength, beamSize } };
  }

  private checkSections(): void {
    for (const { name, line, values } of this.sections.values()) {
      if (READ_SECTIONS.includes(name)) continue;
      if (!Object.hasOwn(OTHER_SECTIONS, name)) throw this.fault(`the setting [${name}] is not supported.`, line);
      const bad = values.find(({ text }, index) => index > 0 || !OTHER_SECTIONS[name].test(text));
      if (bad) throw this.fault(`[${name}] ${bad.text} is not supported.`, bad.line);
    }
  }

  private features(): MosesFeature[] {
    const weights = this.weights();
    const features: MosesFeature[] = [];
    for (const { text, line } of this.valuesOf('feature')) {
      const [type, ...fields] = text.split(/\s+/);
      if (!Object.hasOwn(ARGUMENTS, type)) {
        throw this.fault(
          `the feature ${type} is not supported. These are: ${Object.keys(ARGUMENTS).join(', ')}.`,
          line,
        );
      }
      const kind = type as MosesFeatureKind;
      const given = this.argumentsOf(kind, fields, line);
      const earlier = features.filter((feature) => feature.kind === kind).length;
      if (earlier > 0 && kind !== 'KENLM') throw this.fault(`a second ${kind} is not supported.`, line);
      const name = given.get('name') ?? `${kind}${earlier}`;
      if (features.some((feature) => feature.name === name)) throw this.fault(`two features are named ${name}.`, line);
      const values = weights.get(name)?.values ?? (kind === 'UnknownWordPenalty' ? [1] : []);
      const expected = Number(given.get('num-features') ?? (kind === 'LexicalReordering' ? 6 : 1));
      if (values.length !== expected) {
        throw this.fault(`${name} has ${expected} scores, but [weight] gives it ${values.length} weights.`, line);
      }
      weights.delete(name);
      if (given.has('table-limit')) this.tableLimit = Number(given.get('table-limit'));
      features.push({ kind, name, path: given.get('path') ?? '', weights: values, line });
    }
    if (!features.some(({ kind }) => kind === 'PhraseDictionaryMemory')) {
      throw this.fault('[feature] names no phrase table (PhraseDictionaryMemory).');
    }
    for (const [name, { line }] of weights) throw this.fault(`${name} has weights, but is not in [feature].`, line);
    return features;
  }

  private argumentsOf(kind: MosesFeatureKind, fields: readonly string[], line: number): Map<string, string> {
    const allowed = new Map(Object.entries({ name: ANY, tuneable: ANY, ...ARGUMENTS[kind] }));
    const given = new Map<string, string>();
    for (const field of fields) {
      const [, key = '', value = ''] = /^([^=]+)=(.+)$/.exec(field) ?? [];
      if (!key && given.has('path'))
        throw this.fault(`"${field}" is no setting. A path here cannot hold a space.`, line);
      if (!allowed.get(key)?.test(value)) throw this.fault(`${kind} with ${field} is not supported.`, line);
      given.set(key, value);
    }
    if (allowed.has('path') && !given.has('path')) throw this.fault(`${kind} needs path=FILE.`, line);
    return given;
  }

  private weights(): Map<string, { values: number[]; line: number }> {
    const weights = new Map<string, { values: number[]; line: number }>();
    for (const { text, line } of this.valuesOf('weight')) {
      const [, name, numbers] = /^([^\s=]+)\s*=\s*(\S.*)$/.exec(text) ?? [];
      const values = numbers?.split(/\s+/).map(Number);
      if (!values?.every(Number.isFinite)) throw this.fault('a weight must read like "LM0= 0.5".', line);
      if (weights.has(name)) throw this.fault(`${name} has weights twice.`, line);
      weights.set(name, { values, line });
    }
    return weights;
  }

  private wholeNumber(section: string, lowest: number, highest: number): number | undefined {
    const values = this.valuesOf(section);
    if (values.length === 0) return undefined;
    const text = values.map((value) => value.text).join(' ');
    if (WHOLE_NUMBER.test(text) && Number(text) >= lowest && Number(text) <= highest) return Number(text);
    throw this.fault(
      `[${section}] ${text} is not supported. Give a number from ${lowest} to ${highest}.`,
      values[0].line,
    );
  }

  private valuesOf(section: string): readonly IniLine[] {
    return this.sections.get(section)?.values ?? [];
  }

  private fault(message: string, line?: number): InputError {
    return new InputError(message, { file: this.file, line });
  }
}

export function parseMosesConfig(lines: readonly string[], file: string): MosesConfig {
  return new ConfigReader(lines, file).read();
}
