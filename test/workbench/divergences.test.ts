import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rowsOf } from '../../src/core/rows.js';
import { encodeText, mapSides } from '../../src/corpus/corpus.js';
import { packLink } from '../../src/corpus/links.js';
import { AnnotatedTreesBuilder } from '../../src/syntax/annotated-trees.js';
import { bracketDependencies } from '../../src/syntax/brackets.js';
import { depthsOf } from '../../src/syntax/dependencies.js';
import { preOrder } from '../../src/syntax/trees.js';
import { textList } from '../../src/treebank/search/globs.js';
import { matchFeatures } from '../../src/treebank/search/matchers.js';
import { searchTreebank } from '../../src/treebank/search/treebank-search.js';
import { twinbank } from '../support/cli.js';
import { scratch } from '../support/files.js';
import { serveHere } from '../support/server.js';
import { anyHeads } from '../syntax/support.js';
import { annotatedFolder } from './annotated.js';
import { SOUP, saveTreebank, treebankOf } from './treebanks.js';

const table = async (url, query) =>
  parse(await (await fetch(`${url}api/search?${query}&format=csv`)).text(), { columns: true });

test('links and unlinked nodes are found by their annotation', async () => {
  const { url } = await serveHere((await annotatedFolder()).path('bank'));
  const cases = {
    'sourceRelation=nsubj&targetRelation=obl': ['10␣000 E - Mails = at mail'],
    'sourceRelation=nsubj&targetRelation=!nsubj|obl': ['die Suppe = the soup', 'Suppe = soup'],
    'sourceFeature=Case=Dat&targetRelation=nsubj': ['Mir = I'],
    'sourceLemma=gefallen': ['gefällt = like'],
    'sourceLemma=der': ['zum = to'],
    'sourceTag=VVFIN&targetTag=verb': ['gefällt = like', 'geht = goes'],
    'sourceParent=lemma:gehen&targetLabel=PP': ['zum Markt = to market'],
    'targetParent=PP': ['zum = to'],
    'sourceChild=!relation:obj&targetChild=relation:obj': ['gefällt = like'],
    'sourceChild=NUM': ['10␣000 E - Mails = at mail'],
    'unlinked=target&targetLabel=PRON': [' = he'],
    'unlinked=source&sourceLabel=DET&target=soup': ['die = '],
  };
  const found = {};
  for (const query in cases)
    found[query] = (await table(url, query)).map((row) => `${row['source words']} = ${row['target words']}`);
  expect(found).toEqual(cases);
});

test('what a relation turns into is counted once for two head words, the same over HTTP and by the command', async () => {
  const { path } = await annotatedFolder();
  const { url, call } = await serveHere(path('bank'));
  const { body } = await call('GET', 'search?sourceRelation=nsubj');
  expect(body).toMatchObject({ pairCount: 3, linkCount: 4 });
  const counts = ['nsubj obj 1', 'nsubj nsubj 1', 'nsubj:pass obl 1'].sort();
  const listed = (rows) => rows.map((row) => Object.values(row).join(' ')).sort();
  expect(listed(body.relationPairs)).toEqual(counts);
  expect(listed(await table(url, 'sourceRelation=nsubj&count=relations'))).toEqual(counts);
  const hits = await table(url, 'sourceRelation=nsubj');

  const search = (...flags) => twinbank(['search', path('bank'), '--source-relation', 'nsubj', ...flags]);
  expect(JSON.parse(search('--json').stdout)).toEqual(body);
  expect(search('--target-relation', 'obl').stdout).toBe(`1 pair, 1 link

Pair 3 (text.de, line 3)
  de: 10␣000 E - Mails werden gelesen
  en: People look at mail
    [NP nsubj:pass] 10␣000 E - Mails  ↔  [PP obl] at mail  (0.50)
`);
  search('--out', path('hits.csv'));
  expect(parse(readFileSync(path('hits.csv')), { columns: true, bom: true })).toEqual(hits);
});

test('a table holds every hit, and keeps formulas as text; what cannot be answered is refused', async () => {
  const bank = await saveTreebank(
    scratch()('bank'),
    treebankOf(Array(600).fill({ ...SOUP, source: SOUP.source.replace('Die', '=1+1') })),
  );
  const { url, call } = await serveHere(bank);
  const rows = await table(url, 'sourceLabel=NP');
  expect([rows.length, rows[599].pair, rows[0]['source words']]).toEqual([600, '600', "'=1+1 Suppe"]);
  for (const [query, error] of [
    ['sourceLemma=x', /de trees have no lemmas/],
    ['targetChild=relation:obj', /en trees have no relations/],
    ['unlinked=source&targetLabel=NP', /no partner/],
    ['limit=600', /limit/],
  ] as const) {
    expect(await call('GET', `search?${query}`)).toMatchObject({
      status: 400,
      body: { error: expect.stringMatching(error) },
    });
  }
});

test.each([
  ['Case=Dat|Number=Plur', 'case=dat|gender=fem|number=plur', true],
  ['Case=Dat|Number=Plur', 'case=dat|number=sing', false],
  ['Case=Dat|Case=Acc', 'case=acc', true],
  ['Case=Dat,Acc', 'case=acc', true],
  ['PronType=Rel', 'prontype=int,rel', true],
  ['Number=Plur', 'number[psor]=plur', false],
  ['Reflex', 'reflex=yes', true],
  ['Dat Pl', 'morph=dat.pl.fem', true],
  ['Dat Sg', 'morph=dat.pl.fem', false],
])('that %s fits the features %s is %s', (pattern, features, fits) =>
  expect(matchFeatures(pattern, textList([features]))[0]).toBe(Number(fits)),
);

test('relations, governors, dependents and their counts agree with a search over unpacked trees', () => {
  const relation = fc.constantFrom('nsubj', 'obj', 'det');
  const sentence = anyHeads.chain((heads) =>
    fc.tuple(...heads.map((head) => fc.record({ form: fc.constant('a'), head: fc.constant(head), relation }))),
  );
  const pair = fc.record({
    source: sentence,
    target: sentence,
    links: fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 30 }),
  });
  const negatable = (prefix) =>
    fc.option(
      fc.tuple(fc.constantFrom('', '!'), relation).map(([not, name]) => not + prefix + name),
      { nil: undefined, freq: 2 },
    );
  const check = fc.property(
    fc.array(pair, { minLength: 2, maxLength: 4 }),
    negatable(''),
    negatable('relation:'),
    negatable('relation:'),
    (pairs, own, parent, child) => {
      const analysed = pairs.map((its) =>
        mapSides(its, (words) => {
          const tree = bracketDependencies(words, 'layered');
          const depths = depthsOf(words.map(({ head }) => head));
          const heads = preOrder(tree).map(({ start, end }) =>
            depths.indexOf(Math.min(...depths.slice(start, end)), start),
          );
          return { tree, dependencies: words, heads };
        }),
      );
      const links = pairs.map((its, at) => {
        const { source, target } = analysed[at];
        return [...new Set(its.links.map(([s, t]) => packLink(s % source.heads.length, t % target.heads.length)))].sort(
          (a, b) => a - b,
        );
      });
      const bare = treebankOf(pairs.map(() => SOUP));
      const treebank = {
        ...bare,
        corpus: mapSides(bare.corpus, (_, side) => encodeText(pairs.map((its) => its[side].map(({ form }) => form)))),
        trees: mapSides(bare.trees, (_, side) => {
          const builder = new AnnotatedTreesBuilder();
          for (const its of analysed) builder.add(its[side]);
          return builder.build();
        }),
        treeLinks: { links: rowsOf(Uint32Array, links), confidence: new Float32Array(links.flat().length) },
      };
      const holds = (pattern, words) =>
        !pattern || words.some((word) => word && pattern.endsWith(word.relation)) !== pattern.startsWith('!');
      const matches = analysed.flatMap(({ source, target }, at) =>
        links[at]
          .map((link) => [source.heads[link >>> 16], target.heads[link & 0xffff]])
          .filter(
            ([s, t]) =>
              holds(own, [source.dependencies[s]]) &&
              holds(parent, [source.dependencies[source.dependencies[s].head]]) &&
              holds(
                child,
                target.dependencies.filter(({ head }) => head === t),
              ),
          )
          .map(([s, t]) => `${source.dependencies[s].relation} ${target.dependencies[t].relation}, ${at} ${s} ${t}`),
      );
      const result = searchTreebank(treebank, {
        relations: { source: own },
        parents: { source: parent },
        children: { target: child },
      });
      expect(result.linkCount).toBe(matches.length);
      expect(
        result.relationPairs.flatMap(({ source, target, count }) => Array(count).fill(`${source} ${target}`)).sort(),
      ).toEqual([...new Set(matches)].map((match) => match.split(',')[0]).sort());
    },
  );
  fc.assert(check, { numRuns: 60 });
});
