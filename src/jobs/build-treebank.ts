import type { Disk, DiskArray } from '../core/disk-array.js';
import { InputError } from '../core/errors.js';
import { MAX_ROW_VALUES } from '../core/limits.js';
import { type ParallelCorpus, pairCount, SIDES, type Sides } from '../corpus/corpus.js';
import { formatCount } from '../corpus/filter.js';
import type { CorpusRequest } from '../inputs/load-corpus.js';
import { withScratch } from '../io/scratch.js';
import type { Runtime } from '../runtime/runtime.js';
import { type Job, unsavedStage } from '../runtime/stages.js';
import { withCorrections } from '../store/corrections-file.js';
import { writeFolder } from '../store/folder-writer.js';
import { TREEBANK_FORMAT } from '../store/formats.js';
import { NODE_VALUES_PER_TOKEN } from '../syntax/trees.js';
import { treebankStages, wordLinksStage } from '../train/annotation-stages.js';
import { type RecipeName, recipeOf } from '../train/recipes.js';
import type { AnnotationRequest } from '../train/training-corpus.js';
import { readTrainingInputs } from '../train/training-inputs.js';
import type { ParallelTreebank } from '../treebank/treebank.js';

/** The options of `twinbank treebank`. */
export interface TreebankRequest extends CorpusRequest, AnnotationRequest {
  /** Default: `best`. */
  readonly recipe?: RecipeName;
  /** The folder to write. Without one, the treebank is only returned. */
  readonly out?: string;
}

/** What `treebank` says of the folder that it wrote. */
export interface TreebankSummary {
  readonly languages: Sides<string>;
  readonly pairs: number;
  readonly treeLinks: number;
}

/** The trees of more tokens than this, on one side, might not be numbered in 32 bits. */
const MOST_TOKENS = Math.floor(MAX_ROW_VALUES / NODE_VALUES_PER_TOKEN);

/** Stops the reading of a corpus that is too long, so that no work is spent on it. */
function lengthGuard(): (shard: ParallelCorpus) => void {
  const tokens = { source: 0, target: 0 };
  let pairs = 0;
  return (shard) => {
    for (const side of SIDES) tokens[side] += shard[side].sentences.values.length;
    if (Math.max(tokens.source, tokens.target) > MOST_TOKENS) {
      const limit = `a treebank holds at most ${formatCount(MOST_TOKENS)} tokens on each side`;
      throw new InputError(`${limit}, which is about ${formatCount(pairs)} of these pairs. Split the corpus.`);
    }
    pairs += pairCount(shard);
  };
}

async function runStages<D extends DiskArray = never>(
  request: TreebankRequest,
  job: Job,
  disk?: Disk<D>,
): Promise<ParallelTreebank<D>> {
  const recipe = { ...recipeOf(request.recipe ?? 'best'), keepsTreeWords: true };
  const { training } = await readTrainingInputs(request, recipe, job, { disk, onShard: lengthGuard() });
  return treebankStages(training, await wordLinksStage(training, recipe, job), recipe, job);
}

function buildInto<D extends DiskArray = never>(
  out: string,
  request: TreebankRequest,
  runtime: Runtime,
  disk?: Disk<D>,
) {
  return writeFolder(out, 'treebank', runtime, async (job) => {
    const treebank = await runStages(request, job, disk);
    const { languages, corpus, treeLinks } = treebank;
    const facts = {
      recipe: request.recipe ?? 'best',
      pairs: pairCount(corpus),
      treeLinks: treeLinks.confidence.length,
    };
    job.store<ParallelTreebank<D>>(TREEBANK_FORMAT, treebank);
    return { treebank, languages, facts };
  });
}

/** Parses a corpus and links its subtrees. Corrections that the folder already holds are kept, and applied. */
export async function buildTreebank(request: TreebankRequest, runtime: Runtime): Promise<ParallelTreebank> {
  const { out } = request;
  if (out === undefined) return runStages(request, { ...runtime, stage: unsavedStage });
  return withCorrections((await buildInto(out, request, runtime)).treebank, out, runtime.reporter);
}

/** As `buildTreebank`, but it only writes the folder, and so keeps a large treebank out of memory. */
export function buildTreebankFolder(
  request: TreebankRequest & { readonly out: string },
  runtime: Runtime,
): Promise<TreebankSummary> {
  return withScratch(runtime, async (disk) => {
    const { treebank, languages, facts } = await buildInto(request.out, request, runtime, disk);
    // Playing the corrections takes the whole treebank, so those of a large one wait until it is opened.
    const corrected = disk.isUsed
      ? undefined
      : await withCorrections(treebank as ParallelTreebank, request.out, runtime.reporter);
    return { languages, pairs: facts.pairs, treeLinks: corrected?.treeLinks.confidence.length ?? facts.treeLinks };
  });
}
