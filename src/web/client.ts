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
  reload(): Promise<void>;
}

/** Keeps the reply to a GET, or with a `body` to a POST, up to date. Without a `path` it asks nothing. */
export function useReply<T>(path: string | undefined, body?: unknown): Loaded<T> {
  const key = JSON.stringify([path, body]);
  const [state, setState] = useState<{ key?: string; data?: T; error?: string }>({});
  const latest = useRef(0);
  const reload = async (): Promise<void> => {
    const ticket = ++latest.current;
    const outcome = await (path === undefined
      ? Promise.resolve(undefined)
      : request<T>(body ? 'POST' : 'GET', path, body)
    ).then(
      (data) => ({ data }),
      (error: Error) => ({ error: error.message }),
    );
    if (ticket === latest.current) setState({ key, ...outcome });
  };
  useEffect(() => void reload(), [key]);
  return { data: state.data, error: state.error, loading: state.key !== key, reload };
}
