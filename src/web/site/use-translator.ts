import { useEffect, useState } from 'preact/hooks';
import { useWindowEvent } from '../hooks.js';
import type { Request, TranslatorState } from './messages.js';

const TOO_OLD = 'The translator could not start. Load the page again, or use a newer browser.';

/** Translates `text` in a worker, and looks for a new model whenever the user or the network comes back. */
export function useTranslator(text: string): TranslatorState {
  const [worker] = useState(() => new Worker('worker.js'));
  const [state, setState] = useState<TranslatorState>({});
  const ask = (request: Request): void => worker.postMessage(request);
  const update = (): void => ask({ type: 'update' });
  const change = (fields: TranslatorState): void => setState((earlier) => ({ ...earlier, ...fields }));
  worker.onmessage = ({ data }) => change(data);
  worker.onerror = () => change({ failure: TOO_OLD });
  useEffect(update, []);
  useWindowEvent('online', update);
  useWindowEvent('focus', update);
  useEffect(() => ask({ type: 'translate', text }), [text]);
  return state;
}

/** Has the browser keep the page itself, and says whether it does. Only HTTPS and localhost allow that. */
export function useSavedPage(): boolean {
  const [isSaved, setSaved] = useState(false);
  useEffect(() => {
    const { serviceWorker, storage } = navigator;
    serviceWorker?.register('service-worker.js').catch(() => {});
    serviceWorker?.ready.then(() => setSaved(true));
    // Otherwise a browser that is short of room may drop the model unasked.
    void storage?.persist?.();
  }, []);
  return isSaved;
}
