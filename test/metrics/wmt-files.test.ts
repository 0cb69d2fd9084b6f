import { expect, test } from 'vitest';
import { readScoreFiles } from '../../src/inputs/score-files.js';
import { scratch } from '../support/files.js';

const text = (tag: string, attributes: string, line: string) =>
  `<${tag} ${attributes}><p><seg id="1">${line}</seg></p></${tag}>`;

const TEST_SET = `<dataset>
<doc id="untranslated">${text('src', 'lang="en"', 'fog')}</doc>
<doc id="a">${text('src', 'lang="en"', 'rope')}${text('ref', 'lang="de" translator="A"', 'Seil')}
${text('hyp', 'lang="de" system="one"', 'Tau')}${text('hyp', 'lang="de" system="two"', 'Strick')}</doc>
<doc id="b">${text('src', 'lang="en"', 'sail')}${text('ref', 'lang="de" translator="B"', 'Segel')}
${text('hyp', 'lang="de" system="one"', 'Tuch')}</doc>
</dataset>`;

const REORDERED = `<tstset trglang="de"><doc docid="b" sysid="x"><seg id="1">Tuch</seg></doc>
<doc docid="a" sysid="x"><seg id="1">Tau</seg></doc></tstset>`;

function read(hypotheses: string, system?: string) {
  const path = scratch({ 'set.xml': TEST_SET, 'out.sgm': REORDERED, all: 'Nebel\nTau\nTuch\n', some: 'Tau\nTuch\n' });
  return readScoreFiles({ hypotheses: path(hypotheses), references: [path('set.xml')], system });
}

test.each([['set.xml', 'one'], ['out.sgm'], ['all'], ['some']])('lines up the output in %s', async (...file) => {
  expect(await read(file[0], file[1])).toEqual({
    hypotheses: ['Tau', 'Tuch'],
    references: [
      ['Seil', undefined],
      [undefined, 'Segel'],
    ],
    language: 'de',
  });
});

test('lists the systems when there are several, and refuses an incomplete one', async () => {
  await expect(read('set.xml')).rejects.toThrow(/--system.*hypothesis "one" de, hypothesis "two" de/);
  await expect(read('set.xml', 'two')).rejects.toThrow('no translation of the segment "b 1"');
});
