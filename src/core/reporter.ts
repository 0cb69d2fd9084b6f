/** Hears what a long job is doing. The command line draws it on standard error. */
export interface Reporter {
  /** `done` of `total` steps are finished; `total` is undefined for a stream. */
  progress(label: string, done: number, total?: number): void;
  /** A fact that the user should see, such as how many pairs were left out. */
  note(message: string): void;
  warn(message: string): void;
}

export const silentReporter: Reporter = { progress() {}, note() {}, warn() {} };
