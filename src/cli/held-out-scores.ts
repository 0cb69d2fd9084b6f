import type { HeldOutScores } from '../train/tuning.js';

export function describeHeldOut({ sentences, chrf, bleu, bleuMargin, tokenizer, unknownWords }: HeldOutScores): string {
  const margin = bleuMargin === undefined ? '' : ` ± ${bleuMargin.toFixed(1)}`;
  const signature = tokenizer ? ` (tok:${tokenizer})` : '';
  const scores = `chrF ${chrf.toFixed(1)}, BLEU ${bleu.toFixed(1)}${margin}${signature}, unknown words ${unknownWords.toFixed(1)}%`;
  return [
    `On the ${sentences} sentences held out for tuning: ${scores}.`,
    'New text like them will score a little lower, and text from another domain may score far lower.',
  ].join('\n');
}
