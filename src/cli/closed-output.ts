/** What happens when the reader of standard output has seen enough, as `| head` has. That is no failure. */
let hasFilesToFinish = false;

/** From now on the run goes on without its reader, since it still has files to write. */
export function outliveReader(): void {
  hasFilesToFinish = true;
}

export function readerHasLeft(): void {
  if (!hasFilesToFinish) process.exit(0);
}
