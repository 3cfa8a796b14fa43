import type { Snapshot } from "../data/player";
import type { Connection } from "../data/source";
import { IconButton } from "./IconButton";
import { clockText, dateText, isSeveralDays } from "./words";

const connectionNames: Record<Connection["state"], string> = {
  none: "Not connected",
  connecting: "Connecting",
  waiting: "Waiting",
  connected: "Connected",
  silent: "No answer",
  reconnecting: "Reconnecting",
  recording: "Recording",
  failed: "Failed",
};

interface Props {
  snapshot: Snapshot;
  onOpen: () => void;
  onSwitchTheme: () => void;
}

export function TopBar({ snapshot, onOpen, onSwitchTheme }: Props) {
  const { connection, header, frame, shownSeconds: seconds, start, end } = snapshot;
  return (
    <header className="top-bar">
      <h1>
        <img src="icon.svg" alt="" />
        <span>simview</span>
      </h1>
      {frame && (
        <div className="clock">
          <span role="timer">{clockText(seconds + frame.clockOffset)}</span>
          {(isSeveralDays(start, end) || (header?.airport && frame.hasDate)) && (
            <small>{dateText(seconds + frame.clockOffset, frame.hasDate)}</small>
          )}
        </div>
      )}
      <span className={`connection ${connection.state}`} role="status" title={connection.detail}>
        {connectionNames[connection.state]}
      </span>
      <IconButton icon="open" label="Open a recording or a server" onClick={onOpen} />
      <IconButton icon="theme" label="Switch between light and dark" onClick={onSwitchTheme} />
    </header>
  );
}
