import { expect, test } from 'vitest';
import { readProse } from '../../src/jobs/fill-document.js';
import { fill, shout, textsOf } from './support.js';
import { archive, bodyOf, filesIn, paragraph, part, run, wordFile } from './word-files.js';

const BOLD = '<w:b/>';
const link = (text) => `<w:hyperlink r:id="rId1">${run(text, '<w:rStyle w:val="Hyperlink"/>')}</w:hyperlink>`;
const lone = (element) => `<w:r>${element}</w:r>`;
const fieldChar = (type) => lone(`<w:fldChar w:fldCharType="${type}"/>`);
const field = (instruction, result) =>
  fieldChar('begin') +
  lone(`<w:instrText>${instruction}</w:instrText>`) +
  fieldChar('separate') +
  result +
  fieldChar('end');
const NOTE = lone('<w:footnoteReference w:id="1"/>');
const CURSOR = '<w:bookmarkStart w:id="0" w:name="_GoBack"/><w:bookmarkEnd w:id="0"/>';
const DELETED = '<w:del w:id="1"><w:r><w:delText>cold</w:delText></w:r></w:del>';

test.each([
  [
    'runs that look alike are one sentence',
    [run('The so'), '<w:proofErr w:type="spellStart"/>', CURSOR, run('up is', '<w:lang w:val="en-GB"/>'), run(' hot')],
    'The soup is hot',
    'Die Suppe ist heiß',
    [CURSOR, run('Die Suppe ist heiß')],
  ],
  [
    'bold and a link follow their words',
    [run('Red ', BOLD), run('wine in '), link('the cellar')],
    '<t1>Red</t1> wine in <t2>the cellar</t2>',
    '<t2>Im Keller</t2>: Wein, <t1>rot</t1>',
    [link('Im Keller'), run(': Wein, '), run('rot', BOLD)],
  ],
  [
    'formatting of the whole needs no tags',
    [run('Hot ', BOLD), run('soup', BOLD)],
    'Hot soup',
    'A < B & C',
    [run('A &lt; B &amp; C', BOLD)],
  ],
  [
    'notes, tabs and deleted text stay',
    [run('Soup'), NOTE, lone('<w:tab/>'), DELETED, run('hot')],
    'Soup<t1/>\t<t2/>hot',
    'Suppe<t1/>\t<t2/>heiß',
    [run('Suppe'), NOTE, lone('<w:tab/>'), DELETED, run('heiß')],
  ],
  [
    'a field is a word, unless it is a link',
    [run('Page '), field('PAGE', run('3')), run(' of '), field('HYPERLINK "a.html"', run('the menu'))],
    'Page {t1} of <t2>the menu</t2>',
    '<t2>Karte</t2>, Seite {t1}',
    [field('HYPERLINK "a.html"', run('Karte')), run(', Seite '), field('PAGE', run('3'))],
  ],
  [
    'a link is never put inside another',
    [link('Soup'), run(' or '), link('wine')],
    '<t1>Soup</t1> or <t2>wine</t2>',
    '<t1>Suppe<t2>Wein</t2></t1>',
    [link('Suppe'), link('Wein')],
  ],
])('%s', async (_, content, source, translation, expected) => {
  const file = await wordFile(paragraph(...content));
  expect(await textsOf('a.docx', file)).toEqual([source]);
  expect(await bodyOf((await fill('a.docx', file, () => translation)).bytes)).toBe(paragraph(...expected));
});

test('tables, text boxes, notes, headers and comments are translated, and read in order', async () => {
  const build = (say) => {
    const text = (words) => paragraph(run(say(words)));
    const box = `<w:txbxContent>${text('box')}</w:txbxContent>`;
    const drawing = lone(
      `<mc:AlternateContent><mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback></mc:AlternateContent>`,
    );
    return wordFile(`${paragraph(run(say('body')), drawing)}<w:tbl><w:tr><w:tc>${text('cell')}</w:tc></w:tr></w:tbl>`, {
      'word/comments.xml': part('comments', text('comment')),
      'word/header1.xml': part('hdr', text('header')),
      'word/footnotes.xml': part('footnotes', text('note')),
      'word/media/a.png': 'picture',
    });
  };
  const bytes = await build((words) => words);
  expect(await filesIn((await fill('a.docx', bytes, shout)).bytes)).toEqual(await filesIn(await build(shout)));
  const prose = await readProse({ name: 'a.docx', bytes }, 'en');
  expect(prose.map(({ text }) => text)).toEqual(['body', 'box', 'cell', 'note', 'header', 'comment']);
});

/** Changes the unpacked size that the archive's directory gives for its first file. */
function declaring(bytes, size) {
  bytes.writeUInt32LE(size, bytes.indexOf('PK\x01\x02') + 24);
  return bytes;
}

test.each([
  [async () => declaring(await wordFile(''), 2 ** 29), /a\.docx: it unpacks to more than the limit of 256 MiB/],
  [async () => declaring(await wordFile(' '.repeat(1e6)), 100), /not a sound zip archive \(too many bytes/],
  [() => archive({ 'a.txt': 'soup' }), /holds no Word document/],
  [() => 'Plain text', /not a sound zip archive/],
  [() => Buffer.from('d0cf11e0a1b11ae1', 'hex'), /password/],
  [() => wordFile('<w:p>'), /a\.docx, word\/document\.xml, line 2: this is not well-formed XML/],
])('a faulty file is refused: %#', async (make, message) => {
  await expect(fill('a.docx', await make(), shout)).rejects.toThrow(message);
});
