import type { Frame } from "../data/frame";
import { type Box, gatesKey, type Layout, middleOf, planesKey, type Point, type Shape } from "../data/layout";
import type { Town } from "../data/town";
import { queueText, shelterText } from "../ui/words";
import { toScreen, type View } from "./camera";
import type { Palette } from "./palette";
import { placingOf } from "./surface";
import { gaugeSquare } from "./town";

const longestLabel = 32;
/** Gates and flights are named from the zoom at which they are this wide on the screen. */
const namedGatePixels = 12;
const namedFlightPixels = 5;
const mostNamed = 20;

export interface Scene {
  layout: Layout;
  town: Town | undefined;
  frame: Frame | undefined;
  hidden: ReadonlySet<string>;
  palette: Palette;
}

interface Line {
  text: string;
  colour: string;
  bold?: boolean;
}

/** `around` puts the first line above the thing and the second below. */
type Side = "around" | "below" | "above" | "left" | "right";

/** What to say of a thing whose box is in screen pixels, and the sides to try, the best first. */
interface Caption {
  box: Box;
  lines: Line[];
  sides: Side[];
}

const overlap = (a: Box, b: Box) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

const sizeOf = ({ left, top, right, bottom }: Box) => Math.max(right - left, bottom - top);

function onScreen(view: View, box: Box): Box {
  const [first, last] = [toScreen(view, { x: box.left, y: box.top }), toScreen(view, { x: box.right, y: box.bottom })];
  return { left: first.x, top: first.y, right: last.x, bottom: last.y };
}

function planeCaptions({ layout, frame, hidden, palette }: Scene, view: View, height: number): Caption[] {
  const stands = [...layout.planes.values()].map(({ box }) => onScreen(view, box));
  return [...(hidden.has(planesKey) ? [] : (frame?.occupants ?? []))].flatMap(([id, flight]) => {
    const gate = layout.gates.get(id);
    const shape = layout.planes.get(id) ?? gate;
    const box = shape && onScreen(view, shape.box);
    if (!box || sizeOf(box) < namedFlightPixels) {
      return [];
    }
    // Where planes stand wing to wing, a label between two could be either's, so it goes behind its own.
    const column = { ...box, top: box.top - 3 * height, bottom: box.bottom + 3 * height };
    const isTight = stands.filter((stand) => overlap(stand, column)).length > 1;
    const beside: Side[] = gate && middleOf(gate.box).x > middleOf(shape.box).x ? ["left", "right"] : ["right", "left"];
    const lines = [
      { text: flight.name, colour: flight.delayed ? palette.delayed : palette.ink, bold: true },
      { text: `Gate ${id}`, colour: palette.faint },
    ];
    return [{ box, lines, sides: isTight ? [...beside, "around"] : ["around", ...beside, "above", "below"] }];
  });
}

function placeCaptions({ layout, town, frame, hidden, palette }: Scene, view: View, screen: Box): Caption[] {
  const caption = (box: Box, name: string, ...figures: string[]): Caption => ({
    box,
    lines: [name, ...figures].map((text, i) => ({
      text,
      colour: figures.length > 0 && i === 0 ? palette.ink : palette.faint,
    })),
    sides: ["below", "above", "right", "left"],
  });
  const shapeBox = ({ box }: Shape) => onScreen(view, box);
  const goals = layout.layers.filter(({ kind, key }) => kind === "goal" && !hidden.has(key));
  const queues = (frame?.checkpoints ?? []).flatMap((checkpoint) => {
    const shape = goals.find(({ name }) => name === checkpoint.goal)?.shapes[0];
    return shape ? [caption(shapeBox(shape), checkpoint.name, queueText(checkpoint))] : [];
  });
  const at = placingOf(view);
  const shelters = (town?.shelters ?? []).flatMap((shelter, i) => {
    const box = town && gaugeSquare(at, town, shelter);
    return box && overlap(box, screen) ? [{ box, shelter, people: frame?.shelters[i] ?? 0 }] : [];
  });
  const isNamed = (name: string) => town?.shelters.length || frame?.checkpoints.some(({ goal }) => goal === name);
  return [
    ...queues,
    ...(shelters.length > mostNamed ? [] : shelters).map(({ box, shelter, people }) =>
      caption(box, shelter.name, shelterText(shelter, people, frame?.seconds ?? 0)),
    ),
    ...goals
      .filter(({ name, shapes }) => shapes.length <= mostNamed && !isNamed(name))
      // A named door is an area of `entrance` or `exit` too, and its own name says more.
      .sort((a, b) => Number(b.name.includes(":")) - Number(a.name.includes(":")))
      .flatMap(({ name, shapes }) => shapes.map((shape) => ({ name, box: shapeBox(shape) })))
      .filter(({ box }, i, all) => all.findIndex((other) => isSame(other.box, box)) === i)
      .map(({ name, box }) => caption(box, name)),
    ...[...(hidden.has(gatesKey) ? [] : layout.gates)]
      .filter(([, gate]) => sizeOf(shapeBox(gate)) >= namedGatePixels)
      .map(([id, gate]) => caption(shapeBox(gate), id)),
  ];
}

const isSame = (a: Box, b: Box) => a.left === b.left && a.top === b.top && a.right === b.right && a.bottom === b.bottom;

/** The middle of line `i` of `count`, which are at most `width` wide. */
function positionOf(box: Box, side: Side, i: number, count: number, width: number, height: number): Point {
  const { x, y } = middleOf(box);
  if (side === "left" || side === "right") {
    const across = side === "left" ? box.left - width / 2 - 1 : box.right + width / 2 + 1;
    return { x: across, y: y + (i - (count - 1) / 2) * height };
  }
  if (side === "around") {
    return { x, y: i === 0 ? box.top - height / 2 - 1 : box.bottom + height / 2 + 1 };
  }
  return { x, y: side === "below" ? box.bottom + (i + 0.5) * height + 1 : box.top - (count - i - 0.5) * height - 1 };
}

/** A caption that would cover a plane or an earlier caption, or be cut by the edge, waits until the user zooms in. */
export function drawLabels(context: CanvasRenderingContext2D, view: View, scene: Scene): void {
  const size = view.width < 500 ? 9 : 11;
  const height = size + 3;
  const screen = { left: 0, top: 0, right: view.width, bottom: view.height };
  const planes = planeCaptions(scene, view, height);
  const taken = planes.map(({ box }) => box);
  const fits = (box: Box) =>
    box.left >= 0 && box.right <= view.width && overlap(box, screen) && !taken.some((other) => overlap(box, other));
  Object.assign(context, { textAlign: "center", textBaseline: "middle" });
  for (const { box, lines, sides } of [...planes, ...placeCaptions(scene, view, screen)].filter((each) =>
    overlap(each.box, screen),
  )) {
    const measured = lines.map(({ text: whole, colour, bold }) => {
      const text = whole.length > longestLabel ? `${whole.slice(0, longestLabel - 1)}…` : whole;
      const font = (context.font = `${bold ? "bold " : ""}${size}px system-ui, sans-serif`);
      return { text, colour, font, width: context.measureText(text).width + 6 };
    });
    const choices = [measured, measured.slice(0, 1)].flatMap((shown) =>
      sides.map((side) =>
        shown.map((line, i) => {
          const { x, y } = positionOf(box, side, i, shown.length, Math.max(...shown.map(({ width }) => width)), height);
          const [left, top] = [x - line.width / 2, y - height / 2];
          return { ...line, x, y, area: { left, top, right: left + line.width, bottom: top + height } };
        }),
      ),
    );
    for (const { text, font, colour, width, x, y, area } of choices.find((all) =>
      all.every(({ area }) => fits(area)),
    ) ?? []) {
      taken.push(area);
      Object.assign(context, { fillStyle: scene.palette.ground, globalAlpha: 0.9 });
      context.beginPath();
      context.roundRect(area.left, area.top, width, height, 4);
      context.fill();
      Object.assign(context, { font, fillStyle: colour, globalAlpha: 1 });
      context.fillText(text, x, y + 0.5);
    }
  }
}
