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
  useLayoutEffect(() => {
    const forward = (event: WindowEventMap[K]): void => latest.current(event);
    addEventListener(name, forward);
    return () => removeEventListener(name, forward);
  }, [name]);
}

/** As `KeyboardEvent.key`, after `Ctrl+` for Control or Command. A letter of another script goes by its key's place. */
export function keyName({ key, code, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const latin = /^[ -~]+$/.test(key) || !code.startsWith('Key') ? key : code.slice('Key'.length);
  const name = latin.length === 1 ? latin.toLowerCase() : latin;
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? 'Shift+' : ''}${name}` : name;
}

interface ShortcutOptions {
  /** A key that is held down acts again and again. */
  readonly repeat?: boolean;
  /** What the keys act on. They rest while it is hidden, as in a narrow window. */
  readonly subject?: RefObject<Element | null>;
}

/** The keys rest while the user types. */
export function useShortcuts(
  actions: Readonly<Record<string, (() => unknown) | undefined>>,
  { repeat, subject }: ShortcutOptions = {},
): void {
  useWindowEvent('keydown', (event) => {
    const busy = (event.target as Element).closest(
      'input:not([type=radio], [type=checkbox]), textarea, select, dialog',
    );
    const action = actions[keyName(event)];
    if (!action || busy || event.altKey || (subject && !subject.current?.checkVisibility())) return;
    event.preventDefault();
    if (repeat || !event.repeat) action();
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
