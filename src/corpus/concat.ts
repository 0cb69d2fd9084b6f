import { mapSides, type ParallelCorpus } from './corpus.js';
import { TextMerger } from './encode-lines.js';

export function concatCorpora(parts: readonly ParallelCorpus[]): ParallelCorpus {
  if (parts.length === 1) return parts[0];
  return mapSides(parts[0], (_, side) => {
    const merger = new TextMerger();
    // The merger renumbers in place.
    for (const { [side]: text } of parts) {
      merger.add({ ...text, sentences: { ...text.sentences, values: text.sentences.values.slice() } });
    }
    return merger.build();
  });
}
