import { type Fields, fieldsOf, listOf, numberOf, textOf } from "./json";

/** In layout pixels, with y down, unless its holder says otherwise. */
export interface Point {
  x: number;
  y: number;
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Shape {
  id: string;
  outline: Point[];
  box: Box;
}

export interface Layer {
  /** Unique, though an object and an item may share a name. */
  key: string;
  kind: "object" | "item" | "gate" | "goal" | "damage";
  name: string;
  colour: string;
  /** For a dark map, where `colour` would not do. */
  darkColour?: string;
  fill: boolean;
  walkable: boolean;
  shapes: Shape[];
}

/** A piece of floor apart from the contour. */
export interface Island {
  contour: Point[];
  holes: Point[][];
}

/** One level. Its box is that of all levels. */
export interface Layout {
  name: string;
  elevation: number;
  contour: Point[];
  holes: Point[][];
  islands: Island[];
  /** In drawing order. */
  layers: Layer[];
  box: Box;
  metresPerPixel: number | undefined;
  /** Both by the gate's ID. */
  gates: Map<string, Shape>;
  planes: Map<string, Shape>;
}

export const planesKey = "item:planes";
export const gatesKey = "gate:gates";

/** The contour and the islands. An island may lie in a hole of one that comes before it. */
export const piecesOf = (layout: Layout): Island[] => [layout, ...layout.islands];

/** The shapes that are cut out of the floor. */
export const obstaclesOf = ({ layers }: Layout): Point[][] =>
  layers.filter(({ walkable }) => !walkable).flatMap(({ shapes }) => shapes.map(({ outline }) => outline));

export function boxOf(points: Point[]): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    box.left = Math.min(box.left, x);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

export const middleOf = (box: Box): Point => ({ x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 });

/** Positive if the outline turns from the x axis towards the y axis. */
export function signedArea(outline: Point[]): number {
  const twice = outline.reduce((sum, point, i) => {
    const before = outline.at(i - 1) ?? point;
    return sum + before.x * point.y - point.x * before.y;
  }, 0);
  return twice / 2;
}

export function contains(outline: Point[], { x, y }: Point): boolean {
  return outline.reduce((inside, a, i) => {
    const b = outline.at(i - 1) ?? a;
    const crosses = a.y > y !== b.y > y && x < a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x);
    return inside !== crosses;
  }, false);
}

function readOutline(value: unknown): Point[] {
  return listOf(value).map((pair) => {
    const [x, y] = listOf(pair).map(numberOf);
    if (x === undefined || y === undefined) {
      throw new Error("the layout has a point that is not two numbers");
    }
    return { x, y };
  });
}

export function readLayer(kind: Layer["kind"], name: string, fields: Fields): Layer {
  const ids = listOf(fields.ids);
  const colour = textOf(fields.color);
  return {
    key: `${kind}:${name}`,
    kind,
    name,
    colour: /^#[0-9a-f]{6}$/i.test(colour) ? colour : "#999999",
    fill: fields.fill !== false,
    walkable: typeof fields.walkable === "boolean" ? fields.walkable : kind !== "object" || name === "route",
    shapes: listOf(fields.points)
      .map(readOutline)
      .map((outline, i) => ({ id: textOf(ids[i]) || String(i + 1), outline, box: boxOf(outline) })),
  };
}

/** A strip from end to end, and half its width beyond. */
function linkOutline(link: Fields, metresPerPixel: number): number[][] {
  const [from = { x: 0, y: 0 }, to = from] = readOutline(link.ends);
  const half = (numberOf(link.width) ?? 1) / 2 / metresPerPixel;
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const [dx, dy] = [half * Math.cos(angle), half * Math.sin(angle)];
  return [
    [from.x - dx + dy, from.y - dy - dx],
    [to.x + dx + dy, to.y + dy - dx],
    [to.x + dx - dy, to.y + dy + dx],
    [from.x - dx - dy, from.y - dy + dx],
  ];
}

/** A layer for each name. Flights that lie over one another make one shape. */
function linkLayers(whole: Fields, level: string): Layer[] {
  const links = listOf(whole.links)
    .map(fieldsOf)
    .filter(({ levels }) => levels === undefined || listOf(levels).map(textOf).includes(level));
  return [...new Set(links.map(({ name }) => textOf(name)))].map((name) => {
    const flights = new Map(
      links.filter((link) => textOf(link.name) === name).map((link) => [JSON.stringify(link.ends), link]),
    );
    const points = [...flights.values()].map((link) => linkOutline(link, numberOf(whole["metres-per-pixel"]) ?? 1));
    return { ...readLayer("goal", name, { points, color: "#a16207", fill: false }), key: `link:${name}` };
  });
}

/** From the lowest up. */
export function readLevels(whole: Fields, damage: Layer[]): Layout[] {
  const parts = whole.levels === undefined ? [whole] : listOf(whole.levels).map(fieldsOf);
  const levels = parts.map((fields) => readLevel(fields, whole, damage));
  const corners = levels.flatMap(({ box }) => [
    { x: box.left, y: box.top },
    { x: box.right, y: box.bottom },
  ]);
  return levels.map((level) => ({ ...level, box: boxOf(corners) }));
}

function readLevel(fields: Fields, whole: Fields, damage: Layer[]): Layout {
  const contour = readOutline(fields.contour);
  if (contour.length < 3) {
    throw new Error("the layout has no contour");
  }
  const group = (kind: Layer["kind"], value: unknown) =>
    Object.entries(fieldsOf(value)).map(([name, layer]) => readLayer(kind, name, fieldsOf(layer)));
  const layers = [
    ...group("object", fields.objects),
    ...group("item", fields.items),
    ...damage,
    ...linkLayers(whole, textOf(fields.level)),
    ...Object.entries(fieldsOf(fields.goals)).map(([name, points]) =>
      readLayer("goal", name, { points, color: "#10b981" }),
    ),
    readLayer("gate", "gates", { color: "#cc0000", ...fieldsOf(fields.gates) }),
  ].filter((layer) => layer.shapes.length > 0);
  const byId = (key: string) =>
    new Map(layers.find((layer) => layer.key === key)?.shapes.map((shape) => [shape.id, shape]));
  const islands = listOf(fields.islands)
    .map(fieldsOf)
    .map((island) => ({ contour: readOutline(island.contour), holes: listOf(island.holes).map(readOutline) }));
  const outlines = [contour, ...islands.map((island) => island.contour)];
  return {
    name: textOf(fields.level),
    elevation: numberOf(fields.elevation) ?? 0,
    contour,
    islands,
    holes: listOf(fields.holes).map(readOutline),
    layers,
    box: boxOf([...outlines, ...layers.flatMap((layer) => layer.shapes.map((shape) => shape.outline))].flat()),
    metresPerPixel: numberOf(whole["metres-per-pixel"]),
    gates: byId(gatesKey),
    planes: byId(planesKey),
  };
}
