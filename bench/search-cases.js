// A large treebank made from a small one, and the searches that bench/http.js times on it.

import { countValues } from '../dist/core/disk-array.js';
import { rowCount, selectRows } from '../dist/core/rows.js';
import { mapSides, pairCount, selectPairs } from '../dist/corpus/corpus.js';
import { selectOrigins } from '../dist/corpus/origins.js';
import { WORD_FEATURES, WORD_FIELDS, WORD_FINE_TAG, WORD_LEMMA } from '../dist/syntax/annotation.js';
import { selectTrees } from '../dist/syntax/trees.js';
import { Vocabulary, VocabularyBuilder } from '../dist/text/vocabulary.js';

const FINE_TAGS = 50;
const FEATURES = { Case: 7, Definite: 2, Gender: 3, Mood: 4, Number: 2, Person: 3, Tense: 3 };

/** Each copy spells the rarest words in its own way, so that the vocabulary is at least as large as in new text. */
function respelt({ vocabulary, sentences }, distinct) {
  const { offsets, values } = sentences;
  const words = new VocabularyBuilder(vocabulary);
  const counts = countValues(values.subarray(0, offsets[distinct]), words.size);
  for (let pair = distinct; pair < rowCount(sentences); pair++) {
    const ending = Math.floor(pair / distinct).toString(36);
    for (let at = offsets[pair]; at < offsets[pair + 1]; at++) {
      if (counts[values[at]] === 1) values[at] = words.add(words.wordOf(values[at]) + ending);
    }
  }
  return { vocabulary: words.build(), sentences };
}

/** As if the trees came from CoNLL-U. Each word is its own lemma, with a fine tag and one of 3,024 lists of features. */
function madeUpAnnotation({ vocabulary, sentences: { offsets, values } }) {
  const strings = new VocabularyBuilder(vocabulary);
  const blank = strings.add('_');
  const fields = new Vocabulary(vocabulary).words().map((_, word) => {
    let rest = word;
    const features = Object.entries(FEATURES).map(([name, count]) => {
      const value = rest % count;
      rest = Math.floor(rest / count);
      return `${name}=V${value}`;
    });
    return { tag: strings.add(`T${word % FINE_TAGS}`), features: strings.add(features.join('|')) };
  });
  const words = new Int32Array(values.length * WORD_FIELDS).fill(blank);
  const spans = new Uint16Array(values.length * 2);
  for (let pair = 0; pair + 1 < offsets.length; pair++) {
    for (let at = offsets[pair]; at < offsets[pair + 1]; at++) {
      words[at * WORD_FIELDS + WORD_LEMMA] = values[at];
      words[at * WORD_FIELDS + WORD_FINE_TAG] = fields[values[at]].tag;
      words[at * WORD_FIELDS + WORD_FEATURES] = fields[values[at]].features;
      spans[2 * at] = at - offsets[pair];
      spans[2 * at + 1] = at - offsets[pair] + 1;
    }
  }
  const none = { offsets: new Uint32Array(offsets.length), values: new Int32Array() };
  return {
    strings: strings.build(),
    words: { offsets: offsets.map((offset) => offset * WORD_FIELDS), values: words },
    tokenWords: { offsets: offsets.map((offset) => offset * 2), values: spans },
    otherLines: none,
    nodes: none,
  };
}

/** A search reads every pair, so repeated pairs cost what new ones would. */
export function enlarged(treebank, count) {
  const distinct = Math.min(count, pairCount(treebank.corpus));
  const pairs = Uint32Array.from({ length: count }, (_, pair) => pair % distinct);
  const corpus = mapSides(selectPairs(treebank.corpus, pairs), (text) => respelt(text, distinct));
  const { links, confidence } = treebank.treeLinks;
  return {
    languages: treebank.languages,
    corpus,
    origins: selectOrigins(treebank.origins, pairs),
    trees: mapSides(treebank.trees, (trees, side) => ({
      ...selectTrees(trees, pairs),
      ...(!trees.annotation && { annotation: madeUpAnnotation(corpus[side]) }),
    })),
    wordLinks: selectRows(treebank.wordLinks, pairs),
    treeLinks: {
      links: selectRows(links, pairs),
      confidence: selectRows({ ...links, values: confidence }, pairs).values,
    },
  };
}

/** Different patterns of three common letters and four stars. */
const globs = (count) =>
  Array.from({ length: count }, (_, at) => `*${[at % 5, (at >> 2) % 5, at >> 4].map((n) => 'enrst'[n]).join('*')}*`);

function onBothSides(conditions) {
  const named = ['source', 'target'].flatMap((side) =>
    Object.entries(conditions).map(([name, pattern]) => [side + name.replace('Words', ''), pattern]),
  );
  return `search?${new URLSearchParams(named)}&order=confidence`;
}

/** Paths under /api/, by name. `tokens` are those of one pair. */
export function searchesOf(tokens) {
  const [opening, longOpening] = [2, 7].map((length) => encodeURIComponent(tokens.source.slice(0, length).join(' ')));
  const common = { Words: '*', Label: '*', Tag: '*', Relation: '*', Lemma: '*', Feature: '!Foreign' };
  const wildcards = globs(60).join('|');
  return {
    'every pair': 'search',
    'least confident first': 'search?order=confidence&status=unapproved',
    'NP linked to PP': 'search?sourceLabel=NP&targetLabel=PP',
    'word linked to phrase, a late page': 'search?shape=word-phrase&offset=1000',
    'two words': `search?source=${opening}`,
    'wildcards on both sides, in any phrase': 'search?source=*e*&target=*e*&shape=phrase-phrase&order=confidence',
    'subjects that become obliques': 'search?sourceRelation=nsubj&targetRelation=obl',
    'what every relation turns into': 'search?count=relations',
    'verbs with an object that become verbs with none':
      'search?sourceTag=VERB&sourceChild=relation:obj&targetTag=VERB&targetChild=!relation:obj',
    'every node with no link': 'search?unlinked=target&order=confidence',
    'every condition on both sides, each met by most nodes': onBothSides({
      ...common,
      Parent: 'tag:*',
      Child: '!relation:dep',
    }),
    'the same, with 60 wildcard patterns in each of six conditions on lemmas': onBothSides({
      ...common,
      Words: '*e*',
      Lemma: `!${wildcards}`,
      Parent: `!lemma:${wildcards}`,
      Child: `!lemma:${wildcards}`,
    }),
    'the same, with 30 patterns in each of six conditions on features': onBothSides({
      ...common,
      Feature: globs(30).join(' '),
      Parent: `!feature:${globs(30).join(' ')}`,
      Child: `!feature:${globs(30).join(' ')}`,
    }),
    '32 wildcard words on both sides': onBothSides({ Words: globs(32).join(' ').replaceAll('e', 'é') }),
    'sentences behind a comma': 'examples?source=,&target=,',
    'sentences behind two full stops': 'examples?source=.&target=.',
    'sentences behind two common words that are seldom linked': 'examples?source=,&target=the',
    'sentences behind common words that are never adjacent': 'examples?source=.+,+.&target=,',
    'sentences behind a phrase pair that has none': `examples?source=${longOpening}+xyzzy&target=the`,
  };
}
