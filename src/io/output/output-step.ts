/**
 * The one step through which results reach a user's files. Readers tell it what they read and writers what they
 * write, however deep in a job they are. Nothing is put in place until the whole job has succeeded.
 */
import { AsyncLocalStorage } from 'node:async_hooks';
import { InputError, UsageError } from '../../core/errors.js';
import { type Reporter, silentReporter } from '../../core/reporter.js';
import { identityOf } from './destination.js';
import { type ClaimedFile, type Content, Output } from './output.js';
import { noteWritten, stampOf } from './ownership.js';
import { putAllInPlace } from './partial-file.js';
import { type Temporary, temporaryFolder } from './temporary.js';

/** For any job that writes a user's file. */
export interface OutputOptions {
  /** Replaces files that twinbank cannot tell are its own. Never an input, nor a twinbank file of another kind. */
  readonly force?: boolean;
}

function inputError(file: string): InputError {
  const message = 'this file is being read, and an input is never replaced. Choose another name to write to.';
  return new InputError(message, { file });
}

export class OutputStep {
  /** By `identityOf`. */
  private readonly inputs = new Set<string>();
  /** The name of each output, by `identityOf`. */
  private readonly outputNames = new Map<string, string>();
  private readonly outputs: Output[] = [];
  /** Outputs that wait for their content, by path. */
  private readonly reserved = new Map<string, Output>();
  private readonly written: ClaimedFile[] = [];
  private readonly folders: Temporary[] = [];
  private failure?: { readonly error: unknown };
  private readonly warnings = new Set<string>();
  /** Hears what readers have to say of the inputs. */
  reporter: Reporter = silentReporter;
  isOpen = true;

  constructor(readonly force: boolean) {}

  /** Whether any result goes elsewhere than to standard output. */
  get hasOwnOutputs(): boolean {
    return this.outputs.some(({ destination }) => destination.type !== 'standard output');
  }

  /** The outputs so far, as they were named. */
  get outputPaths(): string[] {
    return [...this.outputNames.values()];
  }

  /** `file` is a path or a descriptor. */
  addInput(file: string | number): void {
    const identity = identityOf(file);
    if (identity === undefined) return;
    this.inputs.add(identity);
    const output = this.outputNames.get(identity);
    if (output !== undefined) throw this.fail(inputError(output));
  }

  /** A job may read a file several times. */
  warnOnce(message: string): void {
    if (!this.warnings.has(message)) this.reporter.warn(message);
    this.warnings.add(message);
  }

  isInput(file: string | number): boolean {
    const identity = identityOf(file);
    return identity !== undefined && this.inputs.has(identity);
  }

  refuseInput(file: string | number, name: string = String(file)): void {
    if (this.isInput(file)) throw inputError(name);
  }

  /** Keeps a file, such as the one behind standard output, apart from the inputs and the other outputs. */
  setApart(file: string | number, name: string): void {
    this.refuseInput(file, name);
    const identity = identityOf(file);
    if (identity === undefined) return;
    if (this.outputNames.has(identity)) {
      throw new UsageError(`two results would go to ${this.outputNames.get(identity)}. Give each a name of its own.`);
    }
    this.outputNames.set(identity, name);
  }

  /** Claims a path, and refuses it before any work if it cannot be written. `kind` is that of a binary file. */
  async reserve(path: string, kind?: string): Promise<void> {
    this.reserved.set(path, await this.claim(path, kind));
  }

  /** Makes a folder for outputs. If none arrives, it is removed again. */
  makeFolder(path: string): void {
    this.folders.push(temporaryFolder(path));
  }

  async write(path: string, content: Content, kind?: string): Promise<void> {
    const reserved = this.reserved.get(path);
    this.reserved.delete(path);
    const output = reserved ?? (await this.claim(path, kind));
    await output.write(content);
    if (output.file) this.written.push(output.file);
  }

  /** After a failure nothing is put in place, even if the job catches the error. */
  fail(error: unknown): unknown {
    this.failure ??= { error };
    return error;
  }

  async finish(): Promise<void> {
    if (this.failure) throw this.failure.error;
    const stamps = this.written.map(({ partial }) => stampOf(partial.path));
    putAllInPlace(this.written, (file) => file.checkUnchanged());
    for (const [at, stamp] of stamps.entries()) if (stamp) await noteWritten(this.written[at].path, stamp);
  }

  close(): void {
    this.isOpen = false;
    for (const { file } of this.outputs) file?.partial.remove();
    for (const folder of this.folders.reverse()) folder.remove();
  }

  private async claim(path: string, kind: string | undefined): Promise<Output> {
    const output = new Output(path);
    this.setApart(path, path);
    this.outputs.push(output);
    await output.claim({ kind, force: this.force });
    return output;
  }
}

const steps = new AsyncLocalStorage<OutputStep>();

export function currentStep(): OutputStep | undefined {
  const step = steps.getStore();
  return step?.isOpen ? step : undefined;
}

/** Runs a job in the output step that is under way, or else in one of its own. */
export async function inOutputStep<T>(
  job: (step: OutputStep) => Promise<T>,
  { force = false }: OutputOptions = {},
): Promise<T> {
  const outer = currentStep();
  if (outer) return job(outer).catch((error) => Promise.reject(outer.fail(error)));
  const step = new OutputStep(force);
  try {
    const result = await steps.run(step, job, step);
    await step.finish();
    return result;
  } finally {
    step.close();
  }
}

/** The files that `job` writes appear together when it ends, or not at all, and none may be a file that it reads. */
export function withOutputs<T>(options: OutputOptions, job: () => Promise<T>): Promise<T> {
  return inOutputStep(async () => job(), options);
}

/** Tells the output step, if one is under way, of a path or descriptor that is being read. */
export function noteInput(file: string | number): void {
  currentStep()?.addInput(file);
}
