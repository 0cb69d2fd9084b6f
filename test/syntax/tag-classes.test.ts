import { expect, test } from 'vitest';
import { encodeText } from '../../src/corpus/corpus.js';
import { tagClasses, usualTags } from '../../src/syntax/tag-classes.js';
import { phraseNode, TreesBuilder, wordNode } from '../../src/syntax/trees.js';
import { Vocabulary } from '../../src/text/vocabulary.js';

const TAGGED = [
  'la/DET casa/NOUN blanca/ADJ',
  'la/DET mesa/NOUN roja/ADJ',
  'se/PRON casa/VERB',
  'la/DET casa/NOUN',
  'un/DET libro/NOUN rojo/ADJ',
].map((line) => line.split(' ').map((token) => token.split('/')));
const text = encodeText(TAGGED.map((tokens) => tokens.map(([word]) => word)));
const builder = new TreesBuilder();
for (const tokens of TAGGED)
  builder.add(
    phraseNode(
      'S',
      tokens.map(([, tag], at) => wordNode(tag, at)),
    ),
  );
const trees = builder.build();

function groupsOf(classes) {
  const groups = [];
  for (const [id, word] of new Vocabulary(text.vocabulary).words().entries()) {
    groups[classes[id]] = [...(groups[classes[id]] ?? []), word];
  }
  return groups.map((words) => words.join(' ')).sort();
}

test.each([
  [0, 0, ['blanca roja rojo', 'casa mesa libro', 'la un', 'se']],
  [0, 1, ['blanca roja', 'casa mesa', 'la', 'libro', 'rojo', 'se', 'un']],
  [2, 0, ['blanca roja rojo', 'casa', 'la', 'mesa libro', 'se', 'un']],
])(
  'with %i common words and %i last letters, words share a class by their usual tag',
  (ownClasses, endingLetters, groups) => {
    expect(groupsOf(tagClasses(text, usualTags(text, trees), { ownClasses, endingLetters }))).toEqual(groups);
  },
);

test('without trees, the endings alone make the classes', () => {
  const classes = tagClasses(text, usualTags(text, undefined), { ownClasses: 0, endingLetters: 1 });
  expect(groupsOf(classes)).toEqual(['la casa blanca mesa roja', 'libro rojo', 'se', 'un']);
});
