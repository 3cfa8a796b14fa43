import { createRoot } from "react-dom/client";
import { Player } from "./data/player";
import { defaultAddress, socketSource } from "./data/socket";
import { App } from "./ui/App";

const player = new Player();
const address = new URLSearchParams(location.search).get("ws") ?? defaultAddress();
if (address) {
  player.open(socketSource(address));
}

let before = performance.now();
requestAnimationFrame(function tick(now) {
  requestAnimationFrame(tick);
  // A hidden tab gets no ticks, and should not have run on when it is shown again.
  player.advance(Math.min(Math.max(now - before, 0) / 1000, 1));
  before = now;
});

createRoot(document.getElementById("root") ?? document.body).render(<App player={player} />);
