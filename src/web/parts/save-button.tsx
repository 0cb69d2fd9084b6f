import type { ButtonHTMLAttributes, VNode } from 'preact';
import { useRef } from 'preact/hooks';

interface SaveButtonProps extends Pick<ButtonHTMLAttributes, 'class' | 'title' | 'children'> {
  /** Without it, the button is disabled. */
  readonly action: (() => unknown) | undefined;
}

/**
 * A button that changes the treebank. It does what it meant when it was pressed, because a click that wakes the window
 * also loads other tabs' edits before it ends. A double click or a held key counts once.
 */
export function SaveButton({ action, ...props }: SaveButtonProps): VNode {
  const whenPressed = useRef<SaveButtonProps['action']>(undefined);
  const onClick = ({ detail: clicks }: MouseEvent): void => {
    // A key makes a click that counts as none.
    const meant = (clicks > 0 && whenPressed.current) || action;
    whenPressed.current = undefined;
    if (clicks < 2) meant?.();
  };
  return (
    <button
      type="button"
      {...props}
      disabled={!action}
      onPointerDown={() => {
        whenPressed.current = action;
      }}
      onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}
      onClick={onClick}
    />
  );
}
