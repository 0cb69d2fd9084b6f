import { render, type VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { rememberKey } from '../server-key.js';

function KeyDialog({ wasWrong, onClose }: { readonly wasWrong: boolean; readonly onClose: () => void }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const submit = (event: Event): void => {
    event.preventDefault();
    rememberKey(field.current?.value.trim() ?? null);
    dialog.current?.close();
  };
  return (
    <dialog ref={dialog} aria-label="Server key" onClose={onClose}>
      <h2>This workbench needs its key</h2>
      <p role={wasWrong ? 'alert' : undefined}>
        {wasWrong && 'That was not the right one. '}Whoever started the server has it.
      </p>
      <form class="toolbar" onSubmit={submit}>
        <label class="field wide">
          <span>Key</span>
          <input ref={field} type="password" required pattern=" *[!-~]+ *" autocomplete="current-password" />
        </label>
        <button type="submit">Open</button>
      </form>
    </dialog>
  );
}

let asking: Promise<void> | undefined;

/** Asks over the page, so that nothing on it is lost. Requests that are refused together share one question. */
export function askForKey(wasWrong: boolean): Promise<void> {
  asking ??= new Promise((resolve) => {
    const holder = document.body.appendChild(document.createElement('div'));
    const close = (): void => {
      render(null, holder);
      holder.remove();
      asking = undefined;
      resolve();
    };
    render(<KeyDialog wasWrong={wasWrong} onClose={close} />, holder);
  });
  return asking;
}
