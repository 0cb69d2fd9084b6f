import { useEffect, useRef, useState } from 'preact/hooks';
import { askForKey } from './parts/key-dialog.js';
import { saveFile } from './save-file.js';
import { knownKey, rememberKey } from './server-key.js';

/** The server's refusal. `details` is its whole reply. */
export class ApiError extends Error {
  constructor(
    readonly details: { readonly error: string } & Record<string, unknown>,
    readonly status: number,
  ) {
    super(details.error);
  }
}

function jsonOf<T>(response: Response): Promise<T> {
  return response.json().catch(() => {
    throw new Error(`The answer, with status ${response.status}, was cut short or did not come from twinbank.`);
  });
}

/** Gives the server's answer unless that is a refusal. If the server wants a key, the user is asked for it. */
async function send(path: string, init: RequestInit = {}): Promise<Response> {
  const key = knownKey();
  const headers = {
    'Content-Type': init.body instanceof Blob ? 'application/octet-stream' : 'application/json',
    ...(key && { Authorization: `Bearer ${key}` }),
  };
  const response = await fetch(`api/${path}`, { ...init, headers }).catch(() => {
    throw new Error('The server does not answer. Check that "twinbank serve" is still running.');
  });
  if (response.ok) return response;
  if (response.status !== 401) throw new ApiError(await jsonOf(response), response.status);
  // Another request or tab may have learnt the key meanwhile.
  if (knownKey() === key) {
    rememberKey(null);
    await askForKey(key !== null);
  }
  return send(path, init);
}

/** A `Blob` is sent as it is, and any other body as JSON. */
export async function request<T>(method: string, path: string, body?: unknown, signal?: AbortSignal): Promise<T> {
  return jsonOf(await send(path, { method, body: body instanceof Blob ? body : JSON.stringify(body), signal }));
}

/** A plain link would not carry the key. With a `body`, the request is a POST. */
export async function download(path: string, name: string, body?: unknown): Promise<void> {
  const response = await send(path, body ? { method: 'POST', body: JSON.stringify(body) } : {});
  saveFile(await response.blob(), name);
}

export interface Loaded<T> {
  /** The last reply. It stays while the next is on its way, so that nothing flickers, and if a reload fails. */
  readonly data?: T;
  readonly error?: string;
  readonly loading: boolean;
  /** Asks again for whatever is wanted by now. */
  reload(): Promise<T | undefined>;
}

/** Keeps what `ask` gives, and asks again whenever `key` changes. */
export function useLoaded<T>(key: string, ask: (signal?: AbortSignal) => Promise<T> | undefined): Loaded<T> {
  const [state, setState] = useState<{ key?: string; data?: T; error?: string }>({});
  const wanted = useRef({ key, ask });
  wanted.current = { key, ask };
  const lastTicket = useRef(0);
  const load = async (signal?: AbortSignal): Promise<T | undefined> => {
    const [ticket, asked] = [++lastTicket.current, wanted.current];
    const outcome: typeof state = { key: asked.key };
    try {
      outcome.data = await asked.ask(signal);
    } catch (error) {
      outcome.error = (error as Error).message;
    }
    // Replies may overtake each other.
    if (ticket === lastTicket.current && !signal?.aborted) {
      setState((before) => (before.key === outcome.key ? { data: before.data, ...outcome } : outcome));
    }
    return outcome.data;
  };
  useEffect(() => {
    // Hanging up lets the server drop work that is no longer wanted.
    const asking = new AbortController();
    void load(asking.signal);
    return () => asking.abort();
  }, [key]);
  return { data: state.data, error: state.error, loading: state.key !== key, reload: () => load() };
}

/** Keeps the reply to a GET, or with a `body` to a POST, up to date. Without a `path` it asks nothing. */
export function useReply<T>(path: string | undefined, body?: unknown): Loaded<T> {
  const ask = (signal?: AbortSignal) =>
    path === undefined ? undefined : request<T>(body ? 'POST' : 'GET', path, body, signal);
  return useLoaded(JSON.stringify([path, body]), ask);
}
