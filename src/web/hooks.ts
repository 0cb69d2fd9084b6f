import type { RefObject } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';

const TYPING_PAUSE_MS = 160;

/** Follows `value` once it has stopped changing. */
export function useSettled(value: string): string {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

export function useWindowEvent<K extends keyof WindowEventMap>(
  name: K,
  listener: (event: WindowEventMap[K]) => void,
): void {
  const latest = useRef(listener);
  latest.current = listener;
  useEffect(() => {
    const forward = (event: WindowEventMap[K]): void => latest.current(event);
    addEventListener(name, forward);
    return () => removeEventListener(name, forward);
  }, [name]);
}

/** Keys are named as `KeyboardEvent.key` does, after `Ctrl+` for Control or Command. They rest while the user types. */
export function useShortcuts(actions: Readonly<Record<string, (() => unknown) | undefined>>): void {
  useWindowEvent('keydown', (event) => {
    const busy = (event.target as Element).closest(
      'input:not([type=radio], [type=checkbox]), textarea, select, dialog',
    );
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const action = actions[`${event.ctrlKey || event.metaKey ? 'Ctrl+' : ''}${key}`];
    if (!action || busy || event.altKey) return;
    event.preventDefault();
    action();
  });
}

/** The element's inner width in pixels; 0 until it is measured. */
export function useWidth(element: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry.contentRect.width));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return width;
}
