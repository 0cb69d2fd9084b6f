import { useLayoutEffect, useReducer } from 'preact/hooks';

/** Tells whoever listens that something outside the components has changed. */
export class Changes {
  private readonly listeners = new Set<() => void>();

  /** Gives the function that stops the listening. */
  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  announce(): void {
    for (const listener of this.listeners) listener();
  }
}

export function useChanges(changes: Changes): void {
  const [, redraw] = useReducer((count: number, _: undefined) => count + 1, 0);
  useLayoutEffect(() => changes.listen(() => redraw(undefined)), [changes]);
}
