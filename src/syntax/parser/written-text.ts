import { isUnspaced } from '../../text/scripts.js';
import type { SegmentedText } from '../../text/segmenter/train.js';
import type { TreebankSentence } from './examples.js';

/**
 * A treebank's sentence as running text has it, with contractions whole. Where the treebank says nothing of spaces,
 * as brackets never do, there is one between any two words of a script that has them.
 */
export function writtenText(sentence: TreebankSentence): SegmentedText {
  const tokens = 'words' in sentence ? sentence.surface : sentence.tokens.map((form) => ({ form, spaceAfter: true }));
  const marksSpaces = tokens.some((token) => !token.spaceAfter);
  let text = '';
  const wordEnds = tokens.map(({ form }, at) => {
    const before = tokens[at - 1];
    if (before?.spaceAfter && (marksSpaces || !(isUnspaced(before.form) || isUnspaced(form)))) text += ' ';
    text += form;
    return text.length;
  });
  return { text, wordEnds };
}
