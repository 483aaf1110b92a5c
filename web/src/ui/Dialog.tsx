import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./controls";

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

const DOUBLE_TAP_MS = 500;

let ignoring: ReturnType<typeof setTimeout> | undefined;

/** The second tap of a double tap would land on whatever the first has just put under the finger. */
function ignoreSecondTap(): void {
  const { style } = document.body;
  style.pointerEvents = "none";
  clearTimeout(ignoring);
  ignoring = setTimeout(() => style.removeProperty("pointer-events"), DOUBLE_TAP_MS);
}

/** It is open for as long as it is rendered. On a phone it rises from the bottom. */
export function Dialog({ title, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    ignoreSecondTap();
    return () => {
      ignoreSecondTap();
      queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
    };
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <header class="row spread">
        <h2 id={id}>{title}</h2>
        <Button kind="quiet" label="Close" onClick={onClose}>
          ✕
        </Button>
      </header>
      <div class="stack">{children}</div>
    </dialog>
  );
}
