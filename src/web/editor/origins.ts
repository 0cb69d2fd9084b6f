import type { TracedPhrase } from '../../translate/line-translation.js';

/** Each way in which a phrase can come about. The keys are also class names. */
export const ORIGINS = {
  corpus: { name: 'corpus', meaning: 'Learnt from the word links.' },
  treebank: { name: 'treebank', meaning: 'Learnt from linked trees alone.' },
  both: { name: 'both', meaning: 'Learnt from the word links and from linked trees.' },
  unknown: { name: 'unknown', meaning: 'Training never showed this word, so it was copied.' },
  guess: { name: 'unknown, guessed', meaning: 'Training never showed this word; this is a guess from its spelling.' },
  memory: { name: 'memory', meaning: 'This is from a stored sentence that is the same, or nearly.' },
  learnt: { name: 'learnt', meaning: 'This is from a translation that was confirmed since training.' },
  glossary: { name: 'glossary', meaning: 'The glossary asks for this term.' },
  name: { name: 'name', meaning: 'This was taken for a name, so it was copied.' },
  protected: { name: 'kept', meaning: 'Numbers, codes and markup are kept as they are.' },
  prefix: { name: 'yours', meaning: 'You wrote this, and the model has no phrase for it.' },
};

export function originOf({ kind, origin }: TracedPhrase): keyof typeof ORIGINS {
  return kind === 'table' ? (origin ?? 'corpus') : kind;
}
