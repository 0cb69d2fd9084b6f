/**
 * Tidying for a process that ends early. A listener makes a signal wait for the event loop, so there is one only
 * while something would need tidying. The signal-exit package would also catch SIGXFSZ, and so turn a file-size limit
 * from an error that can be explained into a crash.
 */
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const duties = new Set<() => void>();

/** Latest first, so that a folder is empty when its turn comes. */
function tidyAll(): void {
  for (const tidy of [...duties].reverse()) {
    tidy();
    stopListening(tidy);
  }
}

function stop(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 1) {
    // The program that uses the library decides what the signal means. It may act only if it finds itself alone.
    process.off(signal, stop);
    process.nextTick(() => duties.size > 0 && process.prependListener(signal, stop));
    return;
  }
  tidyAll();
  // With our listener gone, the signal has the effect that it would have had without us.
  process.kill(process.pid, signal);
}

/** Until `stopListening`, `tidy` runs before a stop signal or `process.exit` ends the process. */
export function listenForStop(tidy: () => void): void {
  if (duties.size === 0) {
    for (const signal of STOP_SIGNALS) process.prependListener(signal, stop);
    process.on('exit', tidyAll);
  }
  duties.add(tidy);
}

export function stopListening(tidy: () => void): void {
  duties.delete(tidy);
  if (duties.size > 0) return;
  for (const signal of STOP_SIGNALS) process.off(signal, stop);
  process.off('exit', tidyAll);
}

/** Long work on the main thread must await this now and then, or Ctrl-C would wait for its end. */
export function hearSignals(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}
