import type { ComponentChildren, VNode } from 'preact';
import type { Loaded } from '../client.js';

export function Empty({ title, children }: { readonly title: string; readonly children?: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <h2>{title}</h2>
      <p>{children}</p>
    </div>
  );
}

/** Draws nothing while there is no `message`. */
export function Problem({
  message,
  lead,
}: {
  readonly message?: string | false;
  readonly lead?: string;
}): VNode | null {
  if (!message) return null;
  return (
    <p class="notice problem" role="alert">
      {lead ? `${lead} ${message}` : message}
    </p>
  );
}

/** Shows a reply, or that it is on its way. A failure is shown above whatever was loaded before it. */
export function Await<T>({
  reply,
  children,
}: {
  readonly reply: Loaded<T>;
  readonly children: (data: T) => ComponentChildren;
}): ComponentChildren {
  const { data, error } = reply;
  return (
    <>
      {error !== undefined && (
        <div class="notice problem" role="alert">
          <span>{error}</span>
          <button type="button" onClick={reply.reload}>
            Try again
          </button>
        </div>
      )}
      {data !== undefined && children(data)}
      {data === undefined && error === undefined && (
        <p class="loading" role="status">
          Loading…
        </p>
      )}
    </>
  );
}
