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
      const pressesControl = event.target instanceof Element && event.target.matches("button, input:not([type=range])");
      if (!isShortcut(event)) {
        return;
      }
      if (event.key === " " && !pressesControl) {
        event.preventDefault();
        player.togglePlaying();
      } else if (event.key === "." || event.key === ",") {
        player.step(event.key === "." ? 1 : -1);
      }
    }
    window.addEventListener("keydown", key);
    return () => window.removeEventListener("keydown", key);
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
          {summary.faults === 1 ? "A line was left out: " : `${summary.faults} lines were left out, the first being `}
          {summary.firstFault}
        </p>
      )}
      <main>
        {header && <Stage player={player} header={header} frame={snapshot.frame} palette={palettes[theme]} />}
        {(!header || isOpening || connection.state === "failed") && (
          <Opener
            connection={connection}
            hasStream={header !== undefined}
            onOpen={(source) => {
              player.open(source);
              setOpening(false);
            }}
            onClose={isOpening && header ? () => setOpening(false) : undefined}
          />
        )}
      </main>
      {summary && <Transport player={player} snapshot={snapshot} />}
    </div>
  );
}
