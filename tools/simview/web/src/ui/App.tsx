import { useEffect, useState, useSyncExternalStore } from "react";
import type { Player } from "../data/player";
import { recordingSource } from "../data/recording";
import { isShortcut } from "../map/gestures";
import { palettes } from "../map/palette";
import { Opener } from "./Opener";
import { Stage } from "./Stage";
import { TopBar } from "./TopBar";
import { Transport } from "./Transport";
import { useTheme } from "./useTheme";

function useShortcuts(player: Player): void {
  useEffect(() => {
    function key(event: KeyboardEvent): void {
      if (!isShortcut(event)) {
        return;
      }
      if (event.key === " ") {
        // Space never presses the control that has the focus. Some browsers would do that when it comes up.
        event.preventDefault();
        if (event.type === "keydown" && !event.repeat) {
          player.togglePlaying();
        }
      } else if (event.type === "keydown" && (event.key === "." || event.key === ",")) {
        player.step(event.key === "." ? 1 : -1);
      }
    }
    const listening = new AbortController();
    window.addEventListener("keydown", key, { signal: listening.signal });
    window.addEventListener("keyup", key, { signal: listening.signal });
    return () => listening.abort();
  }, [player]);
}

export function App({ player }: { player: Player }) {
  const snapshot = useSyncExternalStore(player.subscribe, player.snapshot);
  const { header, summary, connection } = snapshot;
  const [theme, switchTheme] = useTheme();
  const [isOpening, setOpening] = useState(false);
  const [isDropping, setDropping] = useState(false);
  useShortcuts(player);

  return (
    <div
      className={isDropping ? "app dropping" : "app"}
      onDragOver={(event) => {
        event.preventDefault();
        setDropping(true);
      }}
      onDragLeave={() => setDropping(false)}
      onDrop={(event) => {
        event.preventDefault();
        setDropping(false);
        const [file] = event.dataTransfer.files;
        if (file) {
          player.open(recordingSource(file));
          setOpening(false);
        }
      }}
    >
      <TopBar snapshot={snapshot} onOpen={() => setOpening(!isOpening)} onSwitchTheme={switchTheme} />
      {summary && summary.faults > 0 && (
        <p className="notice" role="alert">
          Part of the stream is missing: {summary.firstFault}
          {summary.faults > 1 && ` (${summary.faults} lines in all were left out)`}
        </p>
      )}
      <main aria-busy={snapshot.busy}>
        {header && summary && (
          <Stage player={player} header={header} frame={snapshot.frame} palette={palettes[theme]} />
        )}
        {(!summary || isOpening || connection.state === "failed") && (
          <Opener
            connection={connection}
            hasStream={summary !== undefined}
            onOpen={(source) => {
              player.open(source);
              setOpening(false);
            }}
            onClose={isOpening && summary ? () => setOpening(false) : undefined}
          />
        )}
      </main>
      {summary && <Transport player={player} snapshot={snapshot} />}
    </div>
  );
}
