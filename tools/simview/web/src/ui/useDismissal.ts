import { type RefObject, useEffect, useRef, useState } from "react";

/** Those that are open, the newest last. */
const open: object[] = [];

/** Closes a panel on Escape, and returns the focus to where it was outside it. Give the panel the ref that this returns. */
export function useDismissal(onClose: (() => void) | undefined): RefObject<HTMLElement | null> {
  const panel = useRef<HTMLElement>(null);
  const close = useRef(onClose);
  const [opener] = useState(() => document.activeElement);

  useEffect(() => {
    close.current = onClose;
  }, [onClose]);

  useEffect(() => {
    const listening = new AbortController();
    let outside: EventTarget | null = opener;
    function follow({ target }: FocusEvent): void {
      if (target instanceof Node && !panel.current?.contains(target) && open.at(-1) === listening) {
        outside = target;
      }
    }
    function key(event: KeyboardEvent): void {
      if (event.key === "Escape" && open.at(-1) === listening && !event.defaultPrevented) {
        event.preventDefault();
        close.current?.();
      }
    }
    open.push(listening);
    window.addEventListener("focusin", follow, { signal: listening.signal });
    window.addEventListener("keydown", key, { signal: listening.signal });
    return () => {
      listening.abort();
      open.splice(open.indexOf(listening), 1);
      if (outside instanceof HTMLElement) {
        outside.focus();
      }
    };
  }, [opener]);
  return panel;
}
