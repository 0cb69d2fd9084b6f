import { readFileSync, renameSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/core/errors.js';
import { Decoder } from '../../src/decode/decoder.js';
import { parseMosesConfig } from '../../src/formats/moses/config.js';
import { exportMoses, readMosesModel } from '../../src/formats/moses/model.js';
import { featureGrouper, formatNBest } from '../../src/formats/moses/n-best.js';
import { scratch } from '../support/files.js';
import { RESERVED } from '../support/text.js';
import { kitchen, modelOf, words } from './models.js';

const INI = `# a model
[input-factors]
0
[mapping]
0 T 0
[distortion-limit]
4
[feature]
UnknownWordPenalty
WordPenalty
PhraseDictionaryMemory name=TranslationModel0 num-features=2 path=table input-factor=0 output-factor=0
Distortion
[weight]
WordPenalty0= -1
TranslationModel0= 0.5 0.25
Distortion0= 0.3
`;
const TABLE = 'haus ||| house ||| 0.5 0.25\nhaus ||| cook &apos;s ||| 0.001 0.001\n';
const parse = (text: string) => parseMosesConfig(text.split('\n'), 'moses.ini');

/** The text with a run of characters replaced. */
const damaged = (text: string) =>
  fc
    .tuple(fc.nat(text.length), fc.nat(12), fc.oneof(fc.string(), fc.constantFrom('\n', '__proto__', '|||', '=')))
    .map(([at, length, junk]) => text.slice(0, at) + junk + text.slice(at + length));

function givesValueOrInputError(read: () => unknown) {
  try {
    expect(read()).toBeTypeOf('object');
  } catch (error) {
    expect(error).toBeInstanceOf(InputError);
  }
}

describe('moses.ini', () => {
  it('loads a model with its weights, with no weight for a feature that it lacks', async () => {
    const path = scratch({ 'moses.ini': `\uFEFF${INI.replaceAll('\n', '\r\n')}`, table: TABLE });
    const model = await readMosesModel(path('moses.ini'));
    const [best, second] = new Decoder(model).translate({ tokens: ['haus'] }, { nBest: 2 });
    expect(best.score).toBeCloseTo(1 + 0.5 * Math.log(0.5) + 0.25 * Math.log(0.25), 5);
    expect([second.tokens, model.search?.distortionLimit]).toEqual([['cook', "'s"], 4]);
  });

  it('leaves entities as they are for text that is tokenised already', async () => {
    const model = await readMosesModel(scratch({ 'moses.ini': INI, table: TABLE })('moses.ini'), { tokenized: true });
    expect(new Decoder(model).translate({ tokens: ['haus'] }, { nBest: 2 })[1].tokens).toEqual(['cook', '&apos;s']);
  });

  it('finds reordering scores in any order of lines, and gives zeros to a pair that has none', async () => {
    const feature = 'LexicalReordering num-features=6 type=wbe-msd-bidirectional-fe-allff path=order\n[weight]';
    const path = scratch({
      'moses.ini': `${INI.replace('[weight]', feature)}LexicalReordering0= 1 1 1 1 1 1\n`,
      table: TABLE,
      order: 'haus ||| cook &apos;s ||| 0.5 0.25 0.25 0.5 0.25 0.25\n',
    });
    const decoder = new Decoder(await readMosesModel(path('moses.ini')));
    const monotone = decoder.scoreNames.indexOf('previousMonotone');
    const found = decoder.translate({ tokens: ['haus'] }, { nBest: 2 }).map(({ values }) => Math.exp(values[monotone]));
    expect(found).toEqual([1, expect.closeTo(0.5, 5)]);
  });

  it.each([
    ['Distortion\n', 'OpSequenceModel name=OSM0 path=osm\n', /line 12: the feature OpSequenceModel is not supported/],
    ['Distortion\n', 'LexicalReordering type=hier-mslr-bidirectional-fe-allff path=r\n', /type=hier-mslr/],
    ['Distortion\n', 'WordPenalty name=Other\n', /a second WordPenalty/],
    ['output-factor=0', 'output-factor=0,1', /output-factor=0,1/],
    ['[mapping]', '[drop-unknown]', /\[drop-unknown\]/],
    ['0 T 0', '0 T 0\n0 G 0', /\[mapping\] 0 G 0/],
    ['limit]\n4', 'limit]\n-1', /\[distortion-limit\] -1/],
    ['[distortion-limit]\n4', '', /\[distortion-limit\]/],
    ['0.5 0.25', '0.5', /TranslationModel0 has 2 scores/],
    ['Distortion0= 0.3', 'Distortion0= 0.3\nLM0= 0.5', /LM0 has weights, but/],
    ['# a model', 'haus ||| house', /not a moses.ini/],
  ])('refuses %j changed to %j by name', (before, after, message) => {
    expect(() => parse(INI.replace(before, after))).toThrow(message);
  });

  it('names a missing file, and a table with other columns', async () => {
    await expect(readMosesModel(scratch({ 'moses.ini': INI })('moses.ini'))).rejects.toThrow(
      /line 11: .* no file table/,
    );
    const path = scratch({ 'moses.ini': INI, table: 'haus ||| house ||| 0.5\n' });
    await expect(readMosesModel(path('moses.ini'))).rejects.toThrow(/num-features is 2/);
  });

  it('reads damaged text as a value or a clear error', () => {
    fc.assert(
      fc.property(damaged(INI), (text) => givesValueOrInputError(() => parse(text))),
      { numRuns: 500 },
    );
  });
});

describe('export to Moses', () => {
  it('gives a model that scores the same, with reserved text, also after it is moved', async () => {
    const pairs = RESERVED.map((word, i) => ({ source: word, target: `${word} ${RESERVED.at(i - 1)}` }));
    const base = await modelOf(pairs, [RESERVED.join(' ')], 'word');
    const model = { ...base, weights: { lm: 0.125, nextSwap: -0.5 }, search: { distortionLimit: 3 } };
    const path = scratch();
    await exportMoses(model, path('first'));
    renameSync(path('first'), path('second'));
    const [original] = new Decoder(model).translate({ tokens: RESERVED });
    const [reloaded] = new Decoder(await readMosesModel(path('second/moses.ini'), { tokenized: true })).translate({
      tokens: RESERVED,
    });
    expect(reloaded.tokens).toEqual(original.tokens);
    expect(reloaded.score).toBeCloseTo(original.score, 3);
    expect(readFileSync(path('second/moses.ini'), 'utf8')).toContain('LexicalReordering0= 0.3 0.3 0.3 0.3 -0.5 0.3');
  });

  it('refuses a feature that Moses lacks, by name', async () => {
    const model = await kitchen();
    const features = [...model.features, { type: 'punctuation' } as const];
    await expect(exportMoses({ ...model, features }, scratch()())).rejects.toThrow(/punctuationJumped/);
  });
});

describe('n-best lists', () => {
  it("name and order the features as Moses does, without the copied words' score", async () => {
    const model = await kitchen('word');
    const [best] = new Decoder(model).translate({ tokens: words('suppe') });
    expect(formatNBest({ ...best, sentence: 0, features: featureGrouper(model)(best.values) })).toMatch(
      /^0 \|\|\| soup \|\|\| LexicalReordering0= -0.5 0 0 0 0 0 Distortion0= 0 LM0= \S+ WordPenalty0= -1 PhrasePenalty0= 1 TranslationModel0= -1 -1 -1 -1 \|\|\| \S+ \|\|\| 0=0\n$/,
    );
  });
});
