import { useEffect, useRef, useState } from 'preact/hooks';

/** The server's refusal. `details` is its whole reply. */
export class ApiError extends Error {
  constructor(readonly details: { readonly error: string } & Record<string, unknown>) {
    super(details.error);
  }
}

export async function request<T>(method: string, path: string, body?: unknown): Promise<T> {
  const init = { method, headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, init).catch(() => {
    throw new Error('The server does not answer. Check that "twinbank serve" is still running.');
  });
  const reply = await response.json();
  if (!response.ok) throw new ApiError(reply);
  return reply;
}

export interface Loaded<T> {
  /** The last reply. It stays while the next is on its way, so that nothing flickers. */
  readonly data?: T;
  readonly error?: string;
  readonly loading: boolean;
  /** Asks again for whatever is wanted by now. */
  reload(): Promise<T | undefined>;
}

/** Keeps the reply to a GET, or with a `body` to a POST, up to date. Without a `path` it asks nothing. */
export function useReply<T>(path: string | undefined, body?: unknown): Loaded<T> {
  const key = JSON.stringify([path, body]);
  const [state, setState] = useState<{ key?: string; data?: T; error?: string }>({});
  const wanted = useRef({ key, path, body });
  wanted.current = { key, path, body };
  const lastTicket = useRef(0);
  const reload = async (): Promise<T | undefined> => {
    const [ticket, asked] = [++lastTicket.current, wanted.current];
    const outcome: typeof state = { key: asked.key };
    try {
      if (asked.path !== undefined)
        outcome.data = await request<T>(asked.body ? 'POST' : 'GET', asked.path, asked.body);
    } catch (error) {
      outcome.error = (error as Error).message;
    }
    // Replies may overtake each other.
    if (ticket === lastTicket.current) setState(outcome);
    return outcome.data;
  };
  useEffect(() => void reload(), [key]);
  return { data: state.data, error: state.error, loading: state.key !== key, reload };
}
