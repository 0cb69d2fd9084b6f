import type { HeldOutScores } from '../pipeline/training/tuning.js';

export function describeHeldOut({ sentences, chrf, bleu, unknownWords }: HeldOutScores): string {
  const scores = `chrF ${chrf.toFixed(1)}, BLEU ${bleu.toFixed(1)}, unknown words ${unknownWords.toFixed(1)}%`;
  return `On the ${sentences} sentences held out for tuning: ${scores}.`;
}
