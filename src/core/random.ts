import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { hashPair } from './pair-index.js';

export const DEFAULT_SEED = 1;

/** A seeded generator. Give each shard its own `stream`, so that results do not depend on who runs it. */
export class Random {
  private readonly generator: ReturnType<typeof xoroshiro128plus>;

  constructor(seed: number, stream = 0) {
    this.generator = xoroshiro128plus(hashPair(seed, stream));
    // The first outputs after seeding are poorly mixed.
    this.generator.jump();
  }

  /** In [0, 1). */
  float(): number {
    return uniformFloat64(this.generator);
  }

  /** An integer in [0, limit). */
  below(limit: number): number {
    return uniformInt(this.generator, 0, limit - 1);
  }

  /** The integers in [0, length), shuffled. */
  permutation(length: number): Uint32Array {
    const order = new Uint32Array(length);
    for (let i = 0; i < length; i++) {
      const other = this.below(i + 1);
      order[i] = order[other];
      order[other] = i;
    }
    return order;
  }
}
