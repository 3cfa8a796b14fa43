import { memo } from "react";
import type { Layer, Layout } from "../data/layout";
import { crowdingLevels, layerColours } from "../map/palette";
import { crowdingKey, type Look, passengersKey } from "../map/renderer";
import { countText } from "./words";

const groups: { title: string; kinds: Layer["kind"][] }[] = [
  { title: "Gates and goals", kinds: ["gate", "goal"] },
  { title: "Damage", kinds: ["damage"] },
  { title: "Objects", kinds: ["object"] },
  { title: "Items", kinds: ["item"] },
];

interface Props {
  layout: Layout;
  look: Look;
  onChange: (hidden: ReadonlySet<string>) => void;
}

export const Layers = memo(function Layers({ layout, look: { hidden, palette }, onChange }: Props) {
  function toggle(key: string): void {
    const changed = new Set(hidden);
    if (!changed.delete(key)) {
      changed.add(key);
    }
    onChange(changed);
  }

  const row = (key: string, name: string, colours: { fill: string | undefined; edge?: string }, count?: number) => (
    <label key={key}>
      <i className="swatch" style={{ background: colours.fill, borderColor: colours.edge }} />
      <span className="name">{name}</span>
      {count !== undefined && <small aria-hidden="true">{countText(count)}</small>}
      <input
        type="checkbox"
        checked={!hidden.has(key)}
        onChange={() => toggle(key)}
        onKeyDown={(event) => event.key === "Enter" && toggle(key)}
      />
    </label>
  );

  return (
    <div className="layers scroll">
      <h3>People</h3>
      {row(passengersKey, layout.gates.size > 0 ? "Passengers" : "Walkers", { fill: palette.states.walking })}
      {layout.metresPerPixel !== undefined && row(crowdingKey, "Crowding", { fill: crowdingLevels[2]?.colour })}
      {groups.map(({ title, kinds }) => {
        const layers = layout.layers.filter(({ kind }) => kinds.includes(kind));
        return (
          layers.length > 0 && (
            <section key={title}>
              <h3>{layout.gates.size === 0 && kinds.includes("goal") ? "Goals" : title}</h3>
              {layers.map((layer) => row(layer.key, layer.name, layerColours(layer, palette), layer.shapes.length))}
            </section>
          )
        );
      })}
    </div>
  );
});
