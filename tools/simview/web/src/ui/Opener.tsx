import { useState } from "react";
import { recordingSource } from "../data/recording";
import { socketSource } from "../data/socket";
import type { Connection, OpenSource } from "../data/source";
import { IconButton } from "./IconButton";
import { useDismissal } from "./useDismissal";

interface Props {
  connection: Connection;
  hasStream: boolean;
  onOpen: (source: OpenSource) => void;
  onClose: (() => void) | undefined;
}

function explanation({ state, detail }: Connection): string {
  const origin = location.protocol === "file:" ? "null" : location.origin;
  switch (state) {
    case "waiting":
      return "Waiting for the simulation to start…";
    case "silent":
      return `There is no answer from ${detail}.`;
    case "connecting":
    case "reconnecting":
      return `Looking for simview at ${detail}. If it is running and this page does not come from it, start it with --allow-origin ${origin}`;
    default:
      return "";
  }
}

/** Chooses what to watch. */
export function Opener({ connection, hasStream, onOpen, onClose }: Props) {
  const [address, setAddress] = useState("ws://localhost:8081");
  const panel = useDismissal(onClose);

  function connect(): void {
    // So that the page can be reloaded or bookmarked.
    history.replaceState(null, "", `?ws=${encodeURIComponent(address)}`);
    onOpen(socketSource(address));
  }

  return (
    <div className="opener">
      <section ref={panel} className="card" role="dialog" aria-label="Open">
        <header>
          <h2>Watch a simulation</h2>
          {onClose && <IconButton icon="close" label="Close" onClick={onClose} />}
        </header>
        {connection.state === "failed" ? (
          <p className="failure" role="alert">
            {connection.detail}
          </p>
        ) : (
          !hasStream && <p>{explanation(connection)}</p>
        )}
        <form
          onSubmit={(event) => {
            event.preventDefault();
            connect();
          }}
        >
          <input
            aria-label="Server address"
            value={address}
            required
            autoFocus={onClose !== undefined}
            onChange={(event) => setAddress(event.target.value)}
          />
          <button className="primary">Connect</button>
        </form>
        <label className="drop-zone">
          <strong>Drop a recording here, or choose one</strong>
          <span>
            gatesim and crowdsim write them with <code>--format frames</code>. The file stays on this computer.
          </span>
          <input
            type="file"
            onChange={(event) => {
              const file = event.target.files?.[0];
              if (file) {
                onOpen(recordingSource(file));
              }
              event.target.value = "";
            }}
          />
        </label>
      </section>
    </div>
  );
}
