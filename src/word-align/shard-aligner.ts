/** The TypeScript face of aligner.kernel.ts: copies a model and shards into its memory, and results out. */
import type { NumberArray, NumberArrayType } from '../core/arrays.js';
import { rowCount } from '../core/rows.js';
import type { Sides } from '../corpus/corpus.js';
import { wasm } from './aligner.kernel.generated.js';
import { LEAST_POSTERIOR, type LinkPosteriors } from './alignment.js';
import type { AlignmentCounts } from './counts.js';
import type { AlignmentModel } from './model.js';
import { cellCount, type Shard } from './shard.js';

type KernelFunction = (...values: (number | boolean)[]) => number;
type Kernel = Record<
  'reserve' | 'release' | 'setSide' | 'setTable' | 'setMethod' | 'setShard' | 'countShard' | 'linkShard',
  KernelFunction
> & { memory: WebAssembly.Memory };

export interface RoundKind {
  /** Else Model 1. */
  readonly hmm: boolean;
  /** The model has no counts yet. */
  readonly first: boolean;
}

export interface ShardLinks {
  readonly posteriors: LinkPosteriors;
  readonly scores: Float32Array;
  /** For each token, the position on the other side that it picks, or -1. */
  readonly choices: Sides<Int32Array>;
}

/** A kernel, and whose model its memory holds. */
interface Workspace {
  readonly kernel: Kernel;
  readonly modelStart: number;
  /** Where the model ends and a shard's memory starts. */
  shardStart: number;
  holder?: symbol;
}

let compiled: WebAssembly.Module | undefined;
/** Each round takes over the memory of the one before, since fresh memory costs as much as a shard's work. */
let latest: WeakRef<Workspace> | undefined;

function openWorkspace(): Workspace {
  const open = latest?.deref();
  if (open) return open;
  compiled ??= new WebAssembly.Module(wasm);
  const kernel = new WebAssembly.Instance(compiled).exports as unknown as Kernel;
  const workspace = { kernel, modelStart: kernel.reserve(0), shardStart: 0 };
  latest = new WeakRef(workspace);
  return workspace;
}

export class ShardAligner {
  private readonly workspace = openWorkspace();
  private readonly kernel: Kernel = this.workspace.kernel;
  private readonly identity = Symbol();

  constructor(private readonly model: AlignmentModel) {}

  count(shard: Shard, { hmm, first }: RoundKind): AlignmentCounts {
    this.load(shard);
    const { leastCount } = this.model.settings;
    const take = this.results(this.kernel.countShard(hmm, first, hmm ? leastCount.hmm : leastCount.model1));
    return {
      pairs: {
        sources: take(Int32Array),
        offsets: take(Uint32Array),
        targets: take(Int32Array),
        counts: take(Float32Array),
      },
      nulls: { source: take(Float32Array), target: take(Float32Array) },
      jumps: { source: take(Float32Array), target: take(Float32Array) },
    };
  }

  link(shard: Shard): ShardLinks {
    this.load(shard);
    const take = this.results(this.kernel.linkShard(LEAST_POSTERIOR));
    return {
      posteriors: {
        links: { offsets: take(Uint32Array), values: take(Uint32Array) },
        probabilities: take(Float32Array),
      },
      scores: take(Float32Array),
      choices: { source: take(Int32Array), target: take(Int32Array) },
    };
  }

  private loadModel(): void {
    const { model, workspace } = this;
    this.kernel.release(workspace.modelStart);
    for (const side of [model.source, model.target]) {
      this.kernel.setSide(
        side === model.source,
        side.stems.length,
        ...this.put(side.stems, side.contexts, side.fields, side.jumps),
      );
    }
    for (const table of [model.words, model.stems]) {
      this.kernel.setTable(table === model.words, ...this.put(table.rows, table.offsets, table.targets, table.counts));
    }
    const { agreement, diagonalSlope } = model.settings;
    this.kernel.setMethod(agreement, diagonalSlope, ...this.put(model.source.byStem));
    workspace.shardStart = this.kernel.reserve(0);
    workspace.holder = this.identity;
  }

  private load(shard: Shard): void {
    const { source, target } = shard;
    const pairs = rowCount(source);
    const cellOffsets = new Int32Array(pairs + 1);
    for (let pair = 0; pair < pairs; pair++) cellOffsets[pair + 1] = cellOffsets[pair] + cellCount(shard, pair);
    if (this.workspace.holder !== this.identity) this.loadModel();
    this.kernel.release(this.workspace.shardStart);
    this.kernel.setShard(pairs, ...this.put(cellOffsets, source.offsets, source.values, target.offsets, target.values));
  }

  /** Copies arrays in, and gives their addresses. */
  private put(...arrays: readonly NumberArray[]): number[] {
    return arrays.map(({ buffer, byteOffset, byteLength }) => {
      const address = this.kernel.reserve(byteLength) >>> 0;
      new Uint8Array(this.kernel.memory.buffer).set(new Uint8Array(buffer, byteOffset, byteLength), address);
      return address;
    });
  }

  /** A function that copies out the next array of a list of results. */
  private results(address: number): <T extends NumberArray>(type: NumberArrayType<T>) => T {
    const { buffer } = this.kernel.memory;
    const list = new Uint32Array(buffer, address >>> 0);
    let at = 0;
    return (type) => Reflect.construct(type, [buffer, list[at++], list[at++]]).slice();
  }
}
