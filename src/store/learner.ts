import { UsageError } from '../core/errors.js';
import { checkedPair, type LearntPair, tidyPair } from '../learning/learnt-pair.js';
import { comparable } from '../memory/similarity.js';
import { ANY_CONTEXT, TrainedMemory } from '../memory/trained-memory.js';
import { takeAccessKey } from '../message/access-keys.js';
import { pluralCategory } from '../message/plurals.js';
import { tokenizerFor } from '../text/tokenizer.js';
import type { TranslationModel } from '../translate/model.js';
import { LearntFile } from './learnt-file.js';

/** What became of a pair that was to be forgotten. */
export interface Forgetting {
  /** It had been learnt, and no longer is. */
  readonly forgotten: boolean;
  /** The model was trained on it, so it stays until the model is trained again without it. */
  readonly trained: boolean;
}

export function refuseMosesConfig(): never {
  throw new UsageError('a moses.ini has no folder to learn into. "twinbank tune --out FOLDER" makes one of it.');
}

/** Teaches a model folder. */
export class Learner {
  readonly file: LearntFile;
  private readonly trained: TrainedMemory | undefined;

  constructor(
    folder: string,
    private readonly model: Pick<TranslationModel, 'languages' | 'letters' | 'segmenters' | 'memory'>,
  ) {
    this.file = new LearntFile(folder, model.languages);
    this.trained = model.memory && new TrainedMemory(model.memory, model.languages);
  }

  /** If any pair is bad, none is learnt. */
  async learn(pairs: readonly LearntPair[]): Promise<void> {
    await this.file.append(pairs.map(checkedPair));
  }

  async forget(given: readonly LearntPair[]): Promise<Forgetting[]> {
    const learnt = this.file.current();
    const entries = given.map((pair) => learnt.entriesToForget(pair));
    await this.file.append(entries.flat());
    return given.map((pair, at) => ({ forgotten: entries[at].length > 0, trained: this.isTrained(tidyPair(pair)) }));
  }

  private isTrained({ source, target, context, count }: LearntPair): boolean {
    const { languages, letters, segmenters, memory } = this.model;
    const tokenize = tokenizerFor(languages.source, {
      letters: letters?.source,
      segmenter: segmenters?.source,
      tokenized: memory?.tokenized,
    });
    const { text, key } = takeAccessKey(source);
    const wanted = {
      hasKey: key !== undefined,
      plural: count === undefined ? count : pluralCategory(languages.target, count),
    };
    const stored = [text, source].flatMap((form) =>
      [context, undefined, ANY_CONTEXT].map((named) =>
        this.trained?.lookUp(tokenize(form), { ...wanted, context: named }),
      ),
    );
    return stored.some((found) => found && comparable(found.text) === comparable(target));
  }
}
