import { Column } from '../core/columns.js';
import { type Disk, partOf } from '../core/disk-array.js';
import type { PairStream } from '../corpus/text-pair.js';
import { canReread } from '../io/text-input.js';
import type { OpenCorpus } from './open-corpus.js';

/** A pipe can be read only once, so its pairs are kept for the later readings. The first must reach the end. */
export function rereadable(corpus: OpenCorpus, disk: Disk): OpenCorpus {
  if (corpus.files.every(canReread)) return corpus;
  const batches = new Column(Uint8Array, 0, disk);
  const ends = [0];
  let readings = 0;

  async function* keep(): PairStream {
    for await (const batch of corpus.pairs()) {
      batches.append(Buffer.from(JSON.stringify(batch)));
      ends.push(batches.length);
      yield batch;
    }
  }
  async function* replay(): PairStream {
    const bytes = batches.build();
    for (let at = 1; at < ends.length; at++) {
      yield JSON.parse(Buffer.from(partOf<Uint8Array>(bytes, ends[at - 1], ends[at])).toString());
    }
  }
  return { ...corpus, pairs: () => (readings++ === 0 ? keep() : replay()) };
}
