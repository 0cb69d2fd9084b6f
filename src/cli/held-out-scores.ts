import type { HeldOutScores } from '../train/tuning.js';

export function describeHeldOut({ sentences, chrf, bleu, tokenizer, unknownWords }: HeldOutScores): string {
  const signature = tokenizer ? ` (tok:${tokenizer})` : '';
  const scores = `chrF ${chrf.toFixed(1)}, BLEU ${bleu.toFixed(1)}${signature}, unknown words ${unknownWords.toFixed(1)}%`;
  return `On the ${sentences} sentences held out for tuning: ${scores}.`;
}
