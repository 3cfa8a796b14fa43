import { toScreen, type View } from "./camera";

/** A layout point lies at `left + x * scale` and `top + y * scale` of a canvas. */
export interface Placing {
  left: number;
  top: number;
  scale: number;
  ratio: number;
  isNarrow: boolean;
}

export function placingOf(view: View, ratio = 1): Placing {
  const { x, y } = toScreen(view, { x: 0, y: 0 });
  return { left: x * ratio, top: y * ratio, scale: view.scale * ratio, ratio, isNarrow: view.width < 500 };
}

/** One canvas of the map's stack. It is drawn again only when something that it shows has changed. */
export class Surface {
  readonly context: CanvasRenderingContext2D;
  /** Canvas pixels for each CSS pixel. */
  ratio = 1;
  private inputs: unknown[] = [];

  constructor(parent: HTMLElement, name: string) {
    const canvas = parent.appendChild(document.createElement("canvas"));
    canvas.className = name;
    const context = canvas.getContext("2d");
    if (!context) {
      throw new Error("this browser cannot draw on a canvas");
    }
    this.context = context;
  }

  /** Calls `draw` if the view, the ratio or any of `inputs` is not what it was. */
  update(view: View, ratio: number, inputs: unknown[], draw: () => void): void {
    const all = [view, ratio, ...inputs];
    if (all.every((input, i) => input === this.inputs[i])) {
      return;
    }
    this.inputs = all;
    this.ratio = ratio;
    const { canvas } = this.context;
    const [width, height] = [Math.ceil(view.width * ratio), Math.ceil(view.height * ratio)];
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      Object.assign(canvas.style, { width: `${width / ratio}px`, height: `${height / ratio}px` });
    }
    draw();
  }

  placing(view: View): Placing {
    return placingOf(view, this.ratio);
  }

  clear(): void {
    this.context.resetTransform();
    this.context.clearRect(0, 0, this.context.canvas.width, this.context.canvas.height);
  }

  inScreenPixels(): CanvasRenderingContext2D {
    this.context.setTransform(this.ratio, 0, 0, this.ratio, 0, 0);
    return this.context;
  }

  inLayoutPixels(view: View): CanvasRenderingContext2D {
    const context = this.inScreenPixels();
    context.translate(view.width / 2, view.height / 2);
    context.scale(view.scale, view.scale);
    context.translate(-view.x, -view.y);
    return context;
  }
}
