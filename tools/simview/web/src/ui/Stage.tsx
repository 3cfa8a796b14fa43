import { useCallback, useMemo, useState } from "react";
import type { Frame } from "../data/frame";
import type { Layout } from "../data/layout";
import type { Player } from "../data/player";
import type { Header } from "../data/source";
import { Camera } from "../map/camera";
import type { Palette } from "../map/palette";
import { selectedFlight, selectedShapes, type Selection } from "../map/selection";
import { Details } from "./Details";
import { Gates } from "./Gates";
import { Layers } from "./Layers";
import { Legend } from "./Legend";
import { Levels } from "./Levels";
import { MapView } from "./MapView";
import { checkpointPlaces, Places, shelterPlaces, type Target } from "./Places";
import { Timetable } from "./Timetable";

type Tab = "Flights" | "Gates" | "Queues" | "Shelters" | "Layers";

function tabsOf({ airport, town }: Header, frame: Frame | undefined): Tab[] {
  if (airport) {
    return ["Flights", "Gates", ...(frame?.checkpoints.length ? (["Queues"] as const) : []), "Layers"];
  }
  return town?.shelters.length ? ["Shelters", "Layers"] : ["Layers"];
}

interface Props {
  player: Player;
  header: Header;
  frame: Frame | undefined;
  palette: Palette;
}

/** The map and the panel beside it. */
export function Stage({ player, header, frame, palette }: Props) {
  const { levels, airport, town } = header;
  const [chosenLevel, setLevel] = useState<Layout>();
  const layout = chosenLevel && levels.includes(chosenLevel) ? chosenLevel : header.layout;
  const camera = useMemo(() => new Camera(header.layout.box, header.layout.metresPerPixel ?? 1), [header.layout]);
  // The lists are of the whole building.
  const building = useMemo(
    () => ({
      ...header.layout,
      gates: new Map(levels.flatMap(({ gates }) => [...gates])),
      layers: levels.flatMap(({ layers }) => layers),
    }),
    [header.layout, levels],
  );
  const [hidden, setHidden] = useState<ReadonlySet<string>>(new Set());
  const [chosenTab, setTab] = useState<Tab>("Flights");
  const [chosen, setChosen] = useState<{ camera: Camera; selection: Selection | undefined }>();
  // Another stream brings another camera, and ends the selection.
  const selection = chosen?.camera === camera ? chosen.selection : undefined;
  const tabs = tabsOf(header, frame);
  const tab = tabs.includes(chosenTab) ? chosenTab : tabs[0];
  const look = useMemo(() => ({ hidden, selection, palette }), [hidden, selection, palette]);

  const select = useCallback((target: Selection | undefined) => setChosen({ camera, selection: target }), [camera]);
  const find = useCallback(
    (target: Selection) => {
      select(target);
      const level = [layout, ...levels].find((each) => selectedShapes(target, each, undefined).length > 0);
      const [shape] = level ? selectedShapes(target, level, undefined) : [];
      if (shape) {
        setLevel(level);
        camera.show(shape.box);
      }
    },
    [camera, layout, levels, select],
  );

  function show({ selection: target, box }: Target): void {
    select(target);
    setLevel(levels.find(({ layers }) => layers.some(({ shapes }) => shapes[0]?.box === box)));
    camera.show(box);
  }

  return (
    <>
      <MapView player={player} header={header} layout={layout} camera={camera} look={look} onSelect={select}>
        {frame && <Legend frame={frame} header={header} look={look} />}
        {levels.length > 1 && <Levels levels={levels} shown={layout} frame={frame} onShow={setLevel} />}
      </MapView>
      <aside className={airport ? "panel" : "panel narrow"}>
        <div className="tabs" role="tablist">
          {tabs.map((name) => (
            <button key={name} role="tab" aria-selected={name === tab} onClick={() => setTab(name)}>
              {name}
            </button>
          ))}
        </div>
        {airport && (
          <div className="tab" role="tabpanel" hidden={tab !== "Flights"}>
            <Timetable frame={frame} selectedId={selectedFlight(selection, frame)?.id} onFind={find} />
          </div>
        )}
        {tab !== "Flights" && (
          <div className="tab" role="tabpanel">
            {tab === "Gates" && <Gates layout={building} frame={frame} selection={selection} onFind={find} />}
            {tab === "Queues" && <Places places={checkpointPlaces(building, frame)} of={0} onShow={show} />}
            {tab === "Shelters" && town && (
              <Places places={shelterPlaces(town, frame)} of={town.shelters.length} onShow={show} />
            )}
            {tab === "Layers" && <Layers layout={layout} look={look} onChange={setHidden} />}
          </div>
        )}
        {selection && (
          <Details
            selection={selection}
            layout={layout}
            frame={frame}
            onFind={find}
            onClose={() => select(undefined)}
          />
        )}
      </aside>
    </>
  );
}
