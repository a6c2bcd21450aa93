import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { isConnected } from './store.js';

/** About as long as the second click of a double click may take. */
const SETTLE_MS = 400;

interface ActionButtonProps {
  /** Without it, the button submits its form. */
  onAct?(): Promise<unknown>;
  /** Changes whenever the button may have slid under the pointer, or has come to mean something else. */
  context?: string;
  isPrimary?: boolean;
  disabled?: boolean;
  children: ComponentChildren;
}

/** A button that changes something. It acts only on a click that was meant for it, and once. */
export function ActionButton({ onAct, context = '', isPrimary, disabled, children }: ActionButtonProps): JSX.Element {
  const [settledOn, setSettledOn] = useState<string>();
  const [isActing, setActing] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSettledOn(context), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [context]);
  const isReady = settledOn === context && !isActing;
  const onClick = async (event: MouseEvent): Promise<void> => {
    // `detail` counts the clicks in a row, and is 0 for a key.
    if (isActing || event.detail > (isReady ? 1 : 0)) return event.preventDefault();
    if (!onAct) return;
    setActing(true);
    await onAct();
    setActing(false);
  };
  return (
    <button
      type={onAct ? 'button' : 'submit'}
      class={isPrimary ? 'primary' : 'secondary'}
      disabled={disabled || !isConnected.value}
      aria-disabled={!isReady}
      onClick={onClick}
    >
      {children}
    </button>
  );
}
