import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { useShortcuts } from '../hooks.js';

type Keys = readonly [keys: string, effect: string][];

const EDITOR_KEYS: Keys = [
  ['Ctrl+Enter', 'Confirm the row, and go to the next unconfirmed one'],
  ['↑ ↓', 'Previous and next row, from the edge of the text'],
  ['Enter', 'Next row; a line break if the source has one'],
  ['Shift+Enter', 'A line break'],
  ['Tab →', 'Take the next word of the grey completion; all of it'],
  ['Ctrl+M', 'Use the match'],
  ['Ctrl+D', "Go back to the model's draft"],
  ['Ctrl+I', 'Use the source'],
  ['Ctrl+Z', 'Undo'],
  ['Tab Esc', 'Go to the details; come back'],
  ['Ctrl+F', 'Find rows'],
  ['Ctrl+S', 'Download the file'],
];

const TREE_KEYS: Keys = [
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

const KEYS = { Translate: EDITOR_KEYS, Trees: TREE_KEYS };

export function KeyHelp({ page }: { readonly page: keyof typeof KEYS }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const open = (): void => dialog.current?.showModal();
  useShortcuts({ '?': open });
  return (
    <>
      <button type="button" class="plain keys" onClick={open}>
        Keys <kbd>?</kbd>
      </button>
      <dialog ref={dialog} aria-label="Keys">
        <h2>Keys in {page}</h2>
        <dl>
          {KEYS[page].map(([keys, effect]) => [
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
