import type { Point } from "../data/layout";
import type { Camera } from "./camera";

const tapPixels = 5;
const keyPixels = 80;
export const zoomStep = 1.5;

const keyActions: Partial<Record<string, (camera: Camera) => void>> = {
  ArrowLeft: (camera) => camera.pan(keyPixels, 0),
  ArrowRight: (camera) => camera.pan(-keyPixels, 0),
  ArrowUp: (camera) => camera.pan(0, keyPixels),
  ArrowDown: (camera) => camera.pan(0, -keyPixels),
  "+": (camera) => camera.zoom(zoomStep),
  "=": (camera) => camera.zoom(zoomStep),
  "-": (camera) => camera.zoom(1 / zoomStep),
  "0": (camera) => camera.showAll(),
};

/** Whether a key is ours: it has no modifier, and the focus is not in a field that has its own use for keys. */
export function isShortcut(event: KeyboardEvent): boolean {
  const fields = event.key.startsWith("Arrow")
    ? "select, input:not([type=checkbox]), table, table *"
    : "input:read-write";
  const inField = event.target instanceof Element && event.target.matches(fields);
  return !inField && !event.ctrlKey && !event.metaKey && !event.altKey;
}

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

/** Steers the camera by mouse, touch and keys, until `signal` is aborted. */
export function watchGestures(
  element: HTMLElement,
  camera: Camera,
  onTap: (screen: Point) => void,
  signal: AbortSignal,
): void {
  const pointers = new Map<number, Point>();
  let travelled = 0;

  function positionOf(event: MouseEvent): Point {
    const { left, top } = element.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  function press(event: PointerEvent): void {
    if (event.button === 0) {
      element.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, positionOf(event));
      travelled = pointers.size > 1 ? Infinity : 0;
    }
  }

  function drag(event: PointerEvent): void {
    const from = pointers.get(event.pointerId);
    if (!from) {
      return;
    }
    const to = positionOf(event);
    const other = [...pointers.values()].find((pointer) => pointer !== from);
    pointers.set(event.pointerId, to);
    travelled += distance(from, to);
    camera.pan((to.x - from.x) / pointers.size, (to.y - from.y) / pointers.size);
    if (other) {
      const middle = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
      camera.zoom(Math.max(distance(to, other), 1) / Math.max(distance(from, other), 1), middle);
    }
  }

  function release(event: PointerEvent): void {
    if (pointers.delete(event.pointerId) && event.type === "pointerup" && travelled < tapPixels) {
      onTap(positionOf(event));
    }
  }

  function wheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
    // A pinch on a touchpad comes as small wheel steps with Ctrl.
    camera.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), positionOf(event));
  }

  function key(event: KeyboardEvent): void {
    const action = keyActions[event.key];
    if (action && isShortcut(event)) {
      event.preventDefault();
      action(camera);
    }
  }

  element.addEventListener("pointerdown", press, { signal });
  element.addEventListener("pointermove", drag, { signal });
  element.addEventListener("pointerup", release, { signal });
  element.addEventListener("pointercancel", release, { signal });
  element.addEventListener("wheel", wheel, { signal, passive: false });
  element.addEventListener("dblclick", (event) => camera.zoom(2, positionOf(event)), { signal });
  window.addEventListener("keydown", key, { signal });
}
