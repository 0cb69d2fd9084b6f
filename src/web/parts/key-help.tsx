import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { useShortcuts } from '../hooks.js';

const KEYS: readonly [keys: string, effect: string][] = [
  ['/', 'Search; Esc leaves the box'],
  ['J K', 'Next and previous pair'],
  ['T', 'Go to the trees'],
  ['Tab', 'Go on to the other tree'],
  ['← ↑ → ↓', 'Move through a tree, a sentence or the word grid'],
  ['Enter', 'Select the node'],
  ['L', 'Link the selected nodes, or confirm their link'],
  ['R B', 'For an ill-formed link: replace the others, or keep both'],
  ['Del', 'Remove the selected link'],
  ['U Ctrl+Z', "Undo this tab's last edit"],
  ['Y Ctrl+Shift+Z', 'Redo it'],
  ['A', 'Approve the pair'],
  ['Esc', 'Select nothing'],
];

export function KeyHelp(): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const open = (): void => dialog.current?.showModal();
  useShortcuts({ '?': open });
  return (
    <>
      <button type="button" class="plain keys" onClick={open}>
        Keys <kbd>?</kbd>
      </button>
      <dialog ref={dialog} aria-label="Keys">
        <h2>Keys in Trees</h2>
        <dl>
          {KEYS.map(([keys, effect]) => [
            <dt>
              {keys.split(' ').map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>,
            <dd>{effect}</dd>,
          ])}
        </dl>
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </dialog>
    </>
  );
}
