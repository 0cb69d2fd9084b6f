import { describePlace, InputError, UsageError } from '../core/errors.js';
import { type Reporter, silentReporter } from '../core/reporter.js';
import type { Sides } from '../corpus/corpus.js';
import { type CorpusRequest, openCorpus } from '../inputs/open-corpus.js';
import { misplacedSides } from '../learning/direction.js';
import { faultOf, type LearntPair, tidyPair } from '../learning/learnt-pair.js';
import { Learner, refuseMosesConfig } from '../store/learner.js';
import { isMosesConfig, loadModel } from '../store/model-folder.js';
import { isSameLanguage } from '../text/languages.js';
import type { TranslationModel } from '../translate/model.js';

/** The options of `twinbank learn`. */
export interface LearnRequest extends CorpusRequest {
  /** A model folder. */
  readonly model: string;
  /** Takes the pairs out instead. */
  readonly forget?: boolean;
}

/** What `twinbank learn` reports. */
export interface LearnResult {
  /** The pairs that were learnt, or forgotten. */
  readonly changed: number;
  /** Those that were bad, or that had not been learnt. */
  readonly skipped: number;
  /** Of the pairs to forget, those that the model was trained on. */
  readonly trained: number;
}

const FAULTS_SHOWN = 10;

/** A corpus's sound pairs, and the file of each. Each of the others gets a warning, and a corpus with none that is sound is refused. */
export async function readPairsToLearn(
  request: Omit<LearnRequest, 'model'>,
  languages: Sides<string>,
  reporter: Reporter,
): Promise<{ pairs: LearntPair[]; files: string[]; skipped: number }> {
  const { from = languages.source, to = languages.target } = request;
  if (!isSameLanguage(from, languages.source) || !isSameLanguage(to, languages.target))
    throw new UsageError(`the model translates ${languages.source} into ${languages.target}. Check --from and --to.`);
  const corpus = await openCorpus({ ...request, from, to }, reporter);
  const pairs: LearntPair[] = [];
  const files: string[] = [];
  const faults: string[] = [];
  for await (const batch of corpus.pairs()) {
    for (const read of batch) {
      const pair = tidyPair({ ...read, ...read.written });
      // A bad pair may be in the log all the same, and must be able to leave it.
      const fault = request.forget ? undefined : faultOf(pair);
      if (fault) {
        faults.push(`${describePlace(read)}: ${fault}`);
        continue;
      }
      pairs.push(pair);
      files.push(read.file);
    }
  }
  if (pairs.length === 0)
    throw new InputError(`${faults[0] ?? `${corpus.files.join(', ')}: there is no pair here.`} Nothing was changed.`);
  for (const fault of faults.slice(0, FAULTS_SHOWN)) reporter.warn(`${fault} The pair is left out.`);
  if (faults.length > FAULTS_SHOWN) reporter.warn(`Further pairs left out: ${faults.length - FAULTS_SHOWN}.`);
  return { pairs, files, skipped: faults.length };
}

/** Refuses a file if both its sides are in the other's language, and warns if one is. */
function checkDirection(
  pairs: readonly LearntPair[],
  file: string,
  { languages, decoder }: TranslationModel,
  reporter: Reporter,
): void {
  const { source, target } = misplacedSides(pairs, decoder.table.vocabularies);
  const found = source ? `the sources look like ${languages.target}` : `the targets look like ${languages.source}`;
  const message = `${found}, but the model translates ${languages.source} into ${languages.target}.`;
  if (source && target)
    throw new InputError(`${message} Swap the sides, as with --columns 2,1. Nothing was changed.`, { file });
  if (source || target)
    reporter.warn(`${file}: ${message} If the sides are swapped, take the pairs out with --forget.`);
}

function noteOlderMemory({ memory }: TranslationModel, reporter: Reporter): void {
  if (!memory || memory.sources) return;
  reporter.note(
    'An earlier release trained this model, so it lacks the contexts and the exact source texts of its corpus. ' +
      'Retrain into the same folder for better matches; what it has learnt is kept.',
  );
}

/** Adds a corpus's pairs to a model folder, or takes them out. A server on that folder uses them at once. */
export async function learn(
  request: LearnRequest,
  { reporter = silentReporter }: { readonly reporter?: Reporter } = {},
): Promise<LearnResult> {
  if (isMosesConfig(request.model)) refuseMosesConfig();
  const model = await loadModel(request.model);
  const learner = new Learner(request.model, model);
  const { pairs, files, skipped } = await readPairsToLearn(request, model.languages, reporter);
  if (!request.forget) {
    for (const file of new Set(files)) {
      const own = pairs.filter((_, at) => files[at] === file);
      checkDirection(own, file, model, reporter);
    }
    await learner.learn(pairs);
    noteOlderMemory(model, reporter);
    return { changed: pairs.length, skipped, trained: 0 };
  }
  const outcomes = await learner.forget(pairs);
  const changed = outcomes.filter(({ forgotten }) => forgotten).length;
  const trained = outcomes.filter((outcome) => outcome.trained).length;
  return { changed, skipped: skipped + pairs.length - changed, trained };
}
