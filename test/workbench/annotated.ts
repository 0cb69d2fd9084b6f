import { rowsOf } from '../../src/core/rows.js';
import { pairTokens } from '../../src/corpus/corpus.js';
import { packLink } from '../../src/corpus/links.js';
import { buildTreebank } from '../../src/jobs/build-treebank.js';
import { withRuntime } from '../../src/runtime/runtime.js';
import { unpackNodes } from '../../src/syntax/trees.js';
import { scratch } from '../support/files.js';
import { saveTreebank } from './treebanks.js';

/** CoNLL-U from lines whose columns are parted by spaces. `~` is a space, and missing columns are `_`. */
export const tabbed = (text: string) =>
  `${text.trim()}\n\n`.replace(/^\d.*$/gm, (line) =>
    [...line.split(' '), ...'________'].slice(0, 10).join('\t').replaceAll('~', ' '),
  );

export const GERMAN = tabbed(`
# newdoc id = küche
# sent_id = de-1
# text = Mir gefällt die Suppe.
1 Mir ich PRON PPER Case=Dat|Number=Sing 2 obl:arg 2:obl:arg
2 gefällt gefallen VERB VVFIN Number=Sing|Person=3 0 root 0:root
3 die der DET ART Case=Nom 4 det 4:det
4 Suppe Suppe NOUN NN Case=Nom|Gender=Fem 2 nsubj 2:nsubj SpaceAfter=No|Gloss=soup
5 . . PUNCT $. _ 2 punct 2:punct

# sent_id = de-2
# text = Sie geht zum Markt, er heim.
1 Sie sie PRON PPER Case=Nom 2 nsubj 2:nsubj
2 geht gehen VERB VVFIN _ 0 root 0:root
3-4 zum
3 zu zu ADP APPR _ 5 case 5:case
4 dem der DET ART Case=Dat 5 det 5:det
5 Markt Markt NOUN NN Case=Dat 2 obl 2:obl SpaceAfter=No
6 , , PUNCT $, _ 7 punct 7.1:punct
7 er er PRON PPER Case=Nom 2 conj 7.1:nsubj
7.1 geht gehen VERB VVFIN _ _ _ 2:conj CopyOf=2
8 heim heim ADV ADV _ 7 orphan 7.1:advmod SpaceAfter=No
9 . . PUNCT $. _ 2 punct 2:punct

# sent_id = de-3
# text = 10 000 E-Mails werden gelesen
1 10~000 10~000 NUM CARD _ 4 nummod 4:nummod
2 E E NOUN NN _ 4 compound 4:compound SpaceAfter=No
3 - - PUNCT $( _ 2 punct 2:punct SpaceAfter=No
4 Mails Mail NOUN NN Case=Nom|Number=Plur 6 nsubj:pass 6:nsubj:pass
5 werden werden AUX VAFIN _ 6 aux:pass 6:aux:pass
6 gelesen lesen VERB VVPP _ 0 root 0:root`);

export const ENGLISH = tabbed(`
# sent_id = en-1
# text = I like the soup.
1 I I PRON PRP Case=Nom 2 nsubj
2 like like VERB VBP _ 0 root
3 the the DET DT _ 4 det
4 soup soup NOUN NN _ 2 obj _ SpaceAfter=No
5 . . PUNCT . _ 2 punct

# sent_id = en-2
# text = She goes to market, he home.
1 She she PRON PRP Case=Nom 2 nsubj
2 goes go VERB VBZ _ 0 root
3 to to ADP IN _ 4 case
4 market market NOUN NN _ 2 obl _ SpaceAfter=No
5 , , PUNCT , _ 6 punct
6 he he PRON PRP Case=Nom 2 conj
7 home home ADV RB _ 6 orphan _ SpaceAfter=No
8 . . PUNCT . _ 2 punct

# sent_id = en-3
# text = People look at mail
1 People people NOUN NNS _ 2 nsubj
2 look look VERB VBP _ 0 root
3 at at ADP IN _ 4 case
4 mail mail NOUN NN _ 2 obl`);

const TREE_LINKS = [
  ['PRON Mir = PRON I', 'VERB gefällt = VERB like', 'NP die Suppe = NP the soup', 'NOUN Suppe = NOUN soup'],
  ['PRON Sie = PRON She', 'VERB geht = VERB goes', 'ADP zum = ADP to', 'PP zum Markt = PP to market'],
  ['NP 10␣000 E - Mails = PP at mail'],
];
const WORD_LINKS = [[packLink(0, 0), packLink(3, 3)], [packLink(2, 2), packLink(3, 3)], []];

export const textOfConllu = (conllu: string) => (conllu.match(/(?<=^# text = ).*\n/gm) ?? []).join('');

export const build = (request) => withRuntime({ threads: 1 }, (runtime) => buildTreebank(request, runtime));

/** A scratch folder with the corpus `text`, both tree files, and the treebank `bank`, whose links are set by hand. */
export async function annotatedFolder() {
  const path = scratch({
    'text.de': textOfConllu(GERMAN),
    'text.en': textOfConllu(ENGLISH),
    'de.conllu': GERMAN,
    'en.conllu': ENGLISH,
  });
  const trees = { sourceTrees: path('de.conllu'), targetTrees: path('en.conllu') };
  const request = { inputs: [path('text')], from: 'de', to: 'en', ...trees };
  const built = await build(request);
  const nodeNamed = (side, pair, name) => {
    const tokens = pairTokens(built.corpus, pair)[side];
    const names = unpackNodes(built.trees[side], pair).map(({ label, start, end }) =>
      [label, ...tokens.slice(start, end)].join(' '),
    );
    return names.indexOf(name);
  };
  const links = rowsOf(
    Uint32Array,
    TREE_LINKS.map((own, pair) =>
      own
        .map((link) => link.split(' = '))
        .map(([source, target]) => packLink(nodeNamed('source', pair, source), nodeNamed('target', pair, target)))
        .sort((a, b) => a - b),
    ),
  );
  const treebank = {
    ...built,
    wordLinks: rowsOf(Uint32Array, WORD_LINKS),
    treeLinks: { links, confidence: new Float32Array(links.values.length).fill(0.5) },
  };
  await saveTreebank(path('bank'), treebank);
  return { path, request, treebank };
}
