/** A listener makes a signal wait for the event loop, so there is one only while something would need tidying. */
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const duties = new Set<() => void>();

function stop(signal: NodeJS.Signals): void {
  for (const tidy of duties) {
    tidy();
    stopListening(tidy);
  }
  // With our listener gone, the signal has the effect that it would have had without us.
  process.kill(process.pid, signal);
}

/** Until `stopListening`, a stop signal runs `tidy` before it ends the process. */
export function listenForStop(tidy: () => void): void {
  if (duties.size === 0) for (const signal of STOP_SIGNALS) process.on(signal, stop);
  duties.add(tidy);
}

export function stopListening(tidy: () => void): void {
  duties.delete(tidy);
  if (duties.size === 0) for (const signal of STOP_SIGNALS) process.off(signal, stop);
}
