import { type ReactNode, useEffect, useRef, useState } from "react";
import { onLevel } from "../data/frame";
import type { Layout, Point } from "../data/layout";
import type { Player } from "../data/player";
import type { Header } from "../data/source";
import { type Camera, toLayout } from "../map/camera";
import { watchGestures, zoomStep } from "../map/gestures";
import { type Look, passengersKey, Renderer } from "../map/renderer";
import { pick, pickInTown, type Selection } from "../map/selection";
import { IconButton } from "./IconButton";

const longestBarPixels = 120;
const reachPixels = 6;

/** The longest bar that fits and measures 1, 2 or 5 times a power of ten. */
function ScaleBar({ scale, metresPerPixel }: { scale: number; metresPerPixel: number | undefined }) {
  const most = (longestBarPixels / scale) * (metresPerPixel ?? 1);
  const power = 10 ** Math.floor(Math.log10(most));
  const length = Number((power * ([5, 2].find((factor) => factor * power <= most) ?? 1)).toPrecision(1));
  return (
    <div className="scale-bar" style={{ width: (length / most) * longestBarPixels }}>
      {metresPerPixel === undefined ? `${length} px` : length < 1000 ? `${length} m` : `${length / 1000} km`}
    </div>
  );
}

interface Props {
  player: Player;
  header: Header;
  /** The level that is shown. */
  layout: Layout;
  camera: Camera;
  look: Look;
  onSelect: (selection: Selection | undefined) => void;
  children: ReactNode;
}

export function MapView({ player, header, layout, camera, look, onSelect, children }: Props) {
  const stack = useRef<HTMLDivElement>(null);
  const latestLook = useRef(look);
  const [scale, setScale] = useState<number>();

  useEffect(() => {
    latestLook.current = look;
  }, [look]);

  useEffect(() => {
    const element = stack.current;
    if (!element) {
      return;
    }
    const renderer = new Renderer(element, { ...header, layout });
    const level = header.levels.indexOf(layout);
    const stopDrawing = player.onTick((moment) => {
      camera.tick();
      const shown =
        moment && header.levels.length > 1
          ? { ...moment, frame: onLevel(moment.frame, level), next: moment.next && onLevel(moment.next, level) }
          : moment;
      renderer.draw(camera.view, shown, latestLook.current);
      setScale(camera.view.scale);
    });
    const observer = new ResizeObserver(() => camera.resize(element.clientWidth, element.clientHeight));
    observer.observe(element);
    const gestures = new AbortController();
    function tap(screen: Point): void {
      const [{ view }, { hidden }, { frame }] = [camera, latestLook.current, player.snapshot()];
      const town = hidden.has(passengersKey) ? undefined : header.town;
      onSelect(
        (town && frame && pickInTown(town, frame.seconds, view, layout.metresPerPixel ?? 1, screen, reachPixels)) ??
          pick(layout, hidden, toLayout(view, screen), reachPixels / view.scale),
      );
    }
    watchGestures(element, camera, tap, gestures.signal);
    return () => {
      stopDrawing();
      observer.disconnect();
      gestures.abort();
      element.replaceChildren();
    };
  }, [player, header, layout, camera, onSelect]);

  return (
    <div className="map" style={{ backgroundColor: look.palette.ground }}>
      <div ref={stack} className="canvases" role="img" aria-label="Map" tabIndex={0} />
      {children}
      <div className="zoom card">
        <IconButton icon="plus" label="Zoom in" onClick={() => camera.zoom(zoomStep)} />
        <IconButton icon="minus" label="Zoom out" onClick={() => camera.zoom(1 / zoomStep)} />
        <IconButton icon="fit" label="Show everything" onClick={() => camera.showAll()} />
      </div>
      {scale !== undefined && <ScaleBar scale={scale} metresPerPixel={layout.metresPerPixel} />}
    </div>
  );
}
