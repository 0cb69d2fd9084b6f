import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { twinbank } from '../support/cli.js';
import { scratch } from '../support/files.js';

it('export writes a model that translates the same, and its treebank, and spares files of the user', () => {
  const path = scratch({
    'pairs.xa': 'mi kuiras supon\nvi kuiras rizon\nmi manĝas rizon | panon\n',
    'pairs.xb': 'i cook soup\nyou cook rice\ni eat rice | bread\n',
    'mine/moses.ini': 'my own',
  });
  const run = (line: string, input = '') =>
    twinbank([...line.split(' '), '--tokenized', '--threads', '1', '--quiet'], { cwd: path(), input });
  run('train pairs --from xa --to xb --recipe paper --out model');

  expect(run('export model --out moses').status).toBe(0);
  expect(run('translate moses/moses.ini', 'mi manĝas rizon | panon\n').stdout).toBe('i eat rice | bread\n');
  run('export model --format treealigner --out trees');
  expect(readdirSync(path('trees')).sort()).toEqual(['links.xa.xml', 'links.xb.xml', 'links.xml']);
  expect(run('export model --out mine').status).toBe(1);
  expect([readdirSync(path('mine')), readFileSync(path('mine/moses.ini'), 'utf8')]).toEqual([['moses.ini'], 'my own']);
}, 60_000);
