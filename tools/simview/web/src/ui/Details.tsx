import { useEffect } from "react";
import type { Frame } from "../data/frame";
import type { Layout } from "../data/layout";
import type { Selection } from "../map/selection";
import { cardOf } from "./cards";
import { IconButton } from "./IconButton";
import { useDismissal } from "./useDismissal";

interface Props {
  selection: Selection;
  layout: Layout;
  frame: Frame | undefined;
  onFind: (selection: Selection) => void;
  onClose: () => void;
}

export function Details({ selection, layout, frame, onFind, onClose }: Props) {
  const { title, subtitle, facts } = cardOf(selection, layout, frame, onFind);
  const panel = useDismissal(onClose);

  // The control that made this selection may be gone: a link of the last card, or on a phone the row that this covers.
  useEffect(() => {
    if (!(document.activeElement instanceof HTMLElement && document.activeElement.offsetParent)) {
      panel.current?.focus();
    }
  }, [panel, selection]);

  return (
    <section ref={panel} className="details" aria-label="Details" tabIndex={-1}>
      <header>
        <h2 title={title}>{title}</h2>
        <small>{subtitle}</small>
        <IconButton icon="close" label="Close details" onClick={onClose} />
      </header>
      <dl>
        {facts.map(
          ([name, value], i) =>
            value && (
              <div key={i}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
    </section>
  );
}
