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

/** Shows a reply, or else that it is on its way or has failed. */
export function Await<T>({
  reply,
  children,
}: {
  readonly reply: Loaded<T>;
  readonly children: (data: T) => ComponentChildren;
}): ComponentChildren {
  if (reply.error !== undefined) {
    return (
      <div class="notice problem" role="alert">
        <span>{reply.error}</span>
        <button type="button" onClick={reply.reload}>
          Try again
        </button>
      </div>
    );
  }
  return reply.data === undefined ? (
    <p class="loading" role="status">
      Loading…
    </p>
  ) : (
    children(reply.data)
  );
}
