import { describe, expect, test } from 'vitest';
import { readProse, translateHtml } from '../../src/jobs/fill-document.js';
import { fill, shout, textsOf } from './support.js';

describe('HTML', () => {
  test.each([
    ['<h1>Menu</h1>\n<p>Hot\n  <b>soup</b> &amp; bread</p>', '<h1>MENU</h1>\n<p>HOT <b>SOUP</b> &amp; BREAD</p>'],
    ['<ul><li>one<li>two</ul></p>tail', '<ul><li>ONE<li>TWO</ul></p>TAIL'],
    [
      '<title>a</title><script>if (a<b) c()</script><pre>x</pre>',
      '<title>A</title><script>if (a<b) c()</script><pre>x</pre>',
    ],
    ['Run <code>ls <i>x</i></code> now', 'RUN <code>ls <i>x</i></code> NOW'],
    ['<p translate="no">a <b translate="yes">b</b><p>c', '<p translate="no">a <b translate="yes">B</b><p>C'],
    [`A <img src=a.png alt=pot title='a "pan"'> b`, `A <img src=a.png alt="POT" title='A "PAN"'> B`],
    [
      '<meta name="description" content="soup"><meta name="x" content="y">',
      '<meta name="description" content="SOUP"><meta name="x" content="y">',
    ],
    ['<input type="submit" value="go"><input value="x">', '<input type="submit" value="GO"><input value="x">'],
    ['a&nbsp;b <!-- c > d --> e</i> <B >f</B > g<br/>h', 'A&nbsp;B <!-- c > d --> E</i> <B >F</B > G<br/>H'],
    ['a <svg><path d="m"/><text>x</text></svg> b <a href="', 'A <svg><path d="m"/><text>x</text></svg> B <a href="'],
  ])('%s', async (html, expected) => {
    expect(await translateHtml(html, { source: 'en', target: 'de' }, async (texts) => texts.map(shout))).toBe(expected);
  });

  test('a sentence goes on through inline elements, which follow their words', async () => {
    const translations = { 'A <t1>red</t1> {t2} wine': 'Un vin {t2} <t1>rouge</t1>' };
    const { text } = await fill('a.html', '<p><i>A <a href="r">red </a><kbd>X</kbd> wine</i></p>', translations);
    expect(text).toBe('<p><i>Un vin <kbd>X</kbd> <a href="r">rouge</a></i></p>');
  });

  test('a lost tag is kept, with a warning', async () => {
    const { text, warnings } = await fill('a.html', '\n<p>A <b>b</b> <img src=c> d</p>', () => 'x </t1>y');
    expect(text).toBe('\n<p>x y<b></b><img src=c></p>');
    expect(warnings).toMatchObject([{ kind: 'markup', line: 2 }]);
  });

  test('a page keeps its old encoding', async () => {
    const page = (text) => Buffer.from(`<meta charset="iso-8859-1"><p>${text}</p>`, 'latin1');
    expect((await fill('a.html', page('café'), { café: 'é ж' })).bytes).toEqual(page('é &#x436;'));
  });
});

describe('Markdown', () => {
  const CASES = [
    ['---\ntitle: a\n---\n# b #\n\nc\n===\n', '---\ntitle: a\n---\n# B #\n\nC\n===\n'],
    ['- [x] a\n1. b\n\n       code\n\n```\ncode\n```\n', '- [x] A\n1. B\n\n       code\n\n```\ncode\n```\n'],
    ['a **b _c_** `d` [e](f "g") ![h](i) <j@k.org>', 'A **B _C_** `d` [E](f "g") ![H](i) <j@k.org>'],
    ['[a] and [b][a] and [c]\n\n[a]: /url\n', '[A][a] AND [B][a] AND [C]\n\n[a]: /url\n'],
    ['| a | b \\| c |\n|---|:-:| \n| d | |\n', '| A | B \\| C |\n|---|:-:| \n| D | |\n'],
    ['> a  \n> b\\\n> c', '> A  \n> B\\\n> C'],
    ['> [!NOTE]\n> a[^1] {{ b }} $c_d$\n\n[^1]: e f\n', '> [!NOTE]\n> A[^1] {{ b }} $c_d$\n\n[^1]: E F\n'],
    [':::tip\na\n:::\n\n## b {#c}', ':::tip\nA\n:::\n\n## B {#c}'],
    [
      '<div title="a">\nb\n</div>\n\nc <kbd>d</kbd> <img alt="e">',
      '<div title="A">\nB\n</div>\n\nC <kbd>d</kbd> <img alt="E">',
    ],
    ['\\*a\\* snake_case &copy; 2 * 3', '\\*A\\* SNAKE_CASE © 2 \\* 3'],
  ];
  test.each(CASES)('%j, with either line end', async (source, expected) => {
    for (const end of ['\n', '\r\n'])
      expect((await fill('a.md', source.replaceAll('\n', end), shout)).text).toBe(expected.replaceAll('\n', end));
  });

  test('a wrapped paragraph is translated whole and wrapped again', async () => {
    const source = '> The soup of the day is always served in\n> Paris with bread.';
    expect(await textsOf('a.md', source)).toEqual(['The soup of the day is always served in Paris with bread.']);
    const { text } = await fill('a.md', source, () => 'Die Tagessuppe wird in Paris immer mit - 1. Brot serviert.');
    expect(text).toBe('> Die Tagessuppe wird in Paris immer\n> mit - 1. Brot serviert.');
  });

  test.each([
    ['a', '1. Mai', '1\\. Mai'],
    ['a', '# *b* <i>', '\\# \\*b\\* \\<i>'],
    ['a [b](c)', 'Los!<t1>d</t1>', 'Los\\![d](c)'],
    ['a _b_', 'これは<t1>本</t1>です', 'これは<em>本</em>です'],
    ['a\\\nb', 'c', 'c<br>'],
  ])('%j as %j stays what it is', async (source, translation, expected) => {
    expect((await fill('a.md', source, () => translation)).text).toBe(expected);
  });

  test('its prose has no markup', async () => {
    const bytes = Buffer.from('# Menu\n\nHot **soup**\nand `bread`.\n');
    expect(await readProse({ name: 'a.md', bytes }, 'en')).toEqual([
      { text: 'Menu', line: 1 },
      { text: 'Hot soup and bread.', line: 3 },
    ]);
  });
});

describe('subtitles', () => {
  const TIME = '00:00:01,000 --> 00:00:02,000';

  test('SubRip keeps its numbers, times, tags and line ends', async () => {
    const file = (say) =>
      `1\r\n${TIME}\r\n{\\an8}<i>${say('hot\r\nsoup')}</i>\r\n2\r\n${TIME}\r\n\r\n${TIME}\r\n${say('- tea')}`;
    expect(await textsOf('a.srt', file(String))).toEqual(['hot\nsoup', '- tea']);
    expect((await fill('a.srt', file(String), shout)).text).toBe(file(shout));
  });

  test('WebVTT keeps its header, notes, styles, names and voices', async () => {
    const file = (say) =>
      `WEBVTT menu\n\nNOTE soup\n\nSTYLE\n::cue { color: red }\n\nfirst\n00:01.000 --> 00:02.000 align:end\n<v Cook>${say('tea')} &amp; <00:01.500><c.red>${say('cake')}</c>\n`;
    expect((await fill('a.vtt', file(String), shout)).text).toBe(file(shout));
  });

  test('a translation cannot end a cue or start one', async () => {
    const { text } = await fill('a.srt', `${TIME}\na\n`, () => `<b>x\n\n${TIME}`);
    expect(text).toBe(`${TIME}\n‹b›x\n00:00:01,000 → 00:00:02,000\n`);
  });

  test('a file with no timing is refused', () => expect(fill('a.srt', 'Soup', shout)).rejects.toThrow(/timing/));
});

test.each(['->', '- ->', '—>', '→'])('a timing with the arrow %s is refused, with its line', async (arrow) => {
  const cues = `1\r\n00:00:01,000 --> 00:00:02,000\r\nOne\r\n\r\n2\r\n00:00:03,000 ${arrow} 00:00:04,000\r\nTwo\r\n`;
  await expect(fill('a.srt', cues, (text) => text)).rejects.toThrow('a.srt, line 6: this timing needs -->');
});
