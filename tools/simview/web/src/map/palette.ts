import type { State } from "../data/frame";
import type { Layer } from "../data/layout";
import type { Whereabouts } from "../data/town";

export type Theme = "light" | "dark";

/** The map's colours. Those of the panels are in style/theme.css. */
export interface Palette {
  theme: Theme;
  ground: string;
  floor: string;
  wall: string;
  ink: string;
  faint: string;
  onTime: string;
  delayed: string;
  selection: string;
  hazard: string;
  states: Record<State, string>;
  whereabouts: Record<Whereabouts, string>;
}

export const palettes: Record<Theme, Palette> = {
  light: {
    theme: "light",
    ground: "#e8ecf2",
    floor: "#ffffff",
    wall: "#8794a8",
    ink: "#16202e",
    faint: "#566377",
    onTime: "#33465f",
    delayed: "#d9480f",
    selection: "#2563eb",
    hazard: "#0ea5e9",
    states: { walking: "#2563eb", queueing: "#c026d3", "to-gate": "#2563eb", waiting: "#55647c", "to-exit": "#059669" },
    whereabouts: {
      stayed: "#7c9a78",
      indoors: "#64748b",
      walking: "#2563eb",
      safe: "#059669",
      "cut-off": "#c026d3",
      trapped: "#e11d48",
      "no-room": "#0e7490",
      caught: "#450a0a",
    },
  },
  dark: {
    theme: "dark",
    ground: "#0c111a",
    floor: "#1e2736",
    wall: "#55647c",
    ink: "#e9eef6",
    faint: "#9aa8bd",
    onTime: "#c9d6e8",
    delayed: "#ff8f52",
    selection: "#6ea8ff",
    hazard: "#0284c7",
    states: { walking: "#60a5fa", queueing: "#f08cf9", "to-gate": "#60a5fa", waiting: "#b6c2d4", "to-exit": "#34d399" },
    whereabouts: {
      stayed: "#6b8567",
      indoors: "#94a3b8",
      walking: "#60a5fa",
      safe: "#34d399",
      "cut-off": "#f08cf9",
      trapped: "#fb7185",
      "no-room": "#22d3ee",
      caught: "#fde047",
    },
  },
};

/** Each colour starts at so many persons a square metre: Fruin's walkway levels C, D, E and F. */
export const crowdingLevels = [
  { density: 1 / 2.32, colour: "#fde047" },
  { density: 1 / 1.39, colour: "#fba53c" },
  { density: 1 / 0.93, colour: "#f2602c" },
  { density: 1 / 0.46, colour: "#c81432" },
];

/** Red, green and blue of `#rrggbb`. */
const channelsOf = (colour: string) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

/** As a little-endian pixel of an ImageData holds it, without alpha. */
export const packed = (colour: string): number =>
  channelsOf(colour).reduce((pixel, channel, i) => pixel | (channel << (8 * i)), 0);

function mix(from: string, to: string, share: number): string {
  const target = channelsOf(to);
  return `rgb(${channelsOf(from)
    .map((channel, i) => Math.round(channel + ((target[i] ?? 0) - channel) * share))
    .join(" ")})`;
}

/** A pale colour made as strong as its hue allows. Greys stay as they are. */
function deepened(colour: string): string {
  const channels = channelsOf(colour);
  const top = Math.max(...channels);
  const gain = Math.min(Math.max(130 / (top - Math.min(...channels) || 1), 1), 4);
  return `#${channels
    .map((channel) =>
      Math.max(Math.round(top - (top - channel) * gain), 0)
        .toString(16)
        .padStart(2, "0"),
    )
    .join("")}`;
}

/** A layout's colours are meant for white paper, so on a dark map they become tints of the floor. */
export function layerColours(layer: Layer, palette: Palette): { fill: string | undefined; edge: string } {
  const isMarker = layer.kind !== "object" && layer.kind !== "item";
  if (!layer.fill) {
    return { fill: undefined, edge: mix(layer.colour, palette.wall, 0.6) };
  }
  if (layer.kind === "gate") {
    return { fill: palette.floor, edge: palette.faint };
  }
  if (isMarker) {
    const colour = (palette.theme === "dark" ? layer.darkColour : undefined) ?? layer.colour;
    return { fill: colour, edge: colour };
  }
  const deep = deepened(layer.colour);
  return palette.theme === "dark"
    ? { fill: mix(palette.floor, deep, 0.22), edge: mix(palette.floor, deep, 0.45) }
    : { fill: layer.colour, edge: mix(deep, palette.wall, 0.5) };
}
