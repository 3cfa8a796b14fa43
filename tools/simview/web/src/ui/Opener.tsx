import { useState } from "react";
import { recordingSource } from "../data/recording";
import { socketSource } from "../data/socket";
import type { Connection, OpenSource } from "../data/source";
import { IconButton } from "./IconButton";

interface Props {
  connection: Connection;
  hasStream: boolean;
  onOpen: (source: OpenSource) => void;
  onClose: (() => void) | undefined;
}

function explanation({ state, detail }: Connection): string {
  switch (state) {
    case "connected":
      return "Connected. Waiting for the simulation to start…";
    case "connecting":
    case "reconnecting":
      return `Looking for simview at ${detail}. If it is running and this page comes from another host, it needs --allow-origin ${location.origin}.`;
    default:
      return "";
  }
}

/** Chooses what to watch. */
export function Opener({ connection, hasStream, onOpen, onClose }: Props) {
  const [address, setAddress] = useState("ws://localhost:8081");

  function connect(): void {
    // So that the page can be reloaded or bookmarked.
    history.replaceState(null, "", `?ws=${encodeURIComponent(address)}`);
    onOpen(socketSource(address));
  }

  return (
    <div className="opener">
      <section className="card" aria-label="Open">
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
