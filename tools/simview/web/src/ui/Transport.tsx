import { memo } from "react";
import type { Player, Snapshot } from "../data/player";
import type { Sample } from "../data/source";
import { IconButton } from "./IconButton";
import { clockText, countText, daySeconds, dayText, delayText, isSeveralDays } from "./words";

const speeds = [0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800];
const tickSteps = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200, 86_400];
const mostTicks = 8;

interface ChartProps {
  samples: Sample[];
  start: number;
  end: number;
  airport: boolean;
}

/** Each series is scaled to its own range, which includes zero. */
const Chart = memo(function Chart({ samples, start, end, airport }: ChartProps) {
  const line = (valueOf: (sample: Sample) => number) => {
    const peak = Math.max(1, ...samples.map(valueOf));
    const least = Math.min(0, ...samples.map(valueOf));
    const point = (sample: Sample) =>
      `${((100 * (sample.seconds - start)) / (end - start || 1)).toFixed(2)},${(98 - (92 * (valueOf(sample) - least)) / (peak - least)).toFixed(1)}`;
    return samples.map(point).join(" ");
  };
  const people = line((sample) => sample.people);
  return (
    <svg
      viewBox="0 0 100 100"
      preserveAspectRatio="none"
      role="img"
      aria-label={airport ? "People and delay" : "People"}
    >
      <polygon className="people" points={`0,100 ${people} 100,100`} />
      <polyline className="people" points={people} />
      {airport && <polyline className="delay" points={line((sample) => sample.totalDelayMinutes)} />}
    </svg>
  );
});

/** Round times, between two on the wall clock. */
const Ticks = memo(function Ticks({ first, last, hasDate }: { first: number; last: number; hasDate: boolean }) {
  const span = last - first || 1;
  const step =
    tickSteps.find((seconds) => span / seconds <= mostTicks) ?? daySeconds * Math.ceil(span / daySeconds / mostTicks);
  const ticks = [];
  for (let time = Math.ceil(first / step) * step; time < last - span / 25 && ticks.length <= mostTicks; time += step) {
    ticks.push(
      <span key={time} style={{ left: `${(100 * (time - first)) / span}%` }}>
        {isSeveralDays(first, last) && `${dayText(time, hasDate)} `}
        {step < daySeconds && clockText(time).slice(0, step < 60 ? 8 : 5)}
      </span>,
    );
  }
  return <div className="ticks">{ticks}</div>;
});

export function Transport({ player, snapshot }: { player: Player; snapshot: Snapshot }) {
  const { header, summary, frame, seconds, start, end, playing, speed } = snapshot;
  const airport = header?.airport ?? false;
  const offset = Math.round(frame?.clockOffset ?? 0);
  return (
    <footer className="transport">
      <div className="controls">
        <IconButton icon="start" label="Back to the start" onClick={() => player.seek(start)} />
        <IconButton icon="back" label="One frame back" onClick={() => player.step(-1)} />
        <IconButton
          className="primary"
          icon={playing ? "pause" : "play"}
          label={playing ? "Pause" : "Play"}
          onClick={() => player.togglePlaying()}
        />
        <IconButton icon="forward" label="One frame on" onClick={() => player.step(1)} />
        <select aria-label="Speed" value={speed} onChange={(event) => player.setSpeed(Number(event.target.value))}>
          {[...new Set([...speeds, speed])]
            .sort((a, b) => a - b)
            .map((choice) => (
              <option key={choice} value={choice}>
                {Number(choice.toPrecision(4))}×
              </option>
            ))}
        </select>
      </div>
      <div className="timeline">
        <div className="chart">
          <Chart samples={summary?.samples ?? []} start={start} end={end} airport={airport} />
          <div className="playhead" style={{ left: `${(100 * (seconds - start)) / (end - start || 1)}%` }} />
          <input
            type="range"
            aria-label="Timeline"
            aria-valuetext={clockText(seconds + offset)}
            min={start}
            max={end}
            step="any"
            value={seconds}
            onChange={(event) => player.seek(event.target.valueAsNumber)}
          />
          {summary?.complete === false && <span className="growing">More to come…</span>}
        </div>
        <Ticks first={start + offset} last={end + offset} hasDate={frame?.hasDate ?? false} />
      </div>
      <dl className="figures">
        <div className="people">
          <dt>{header?.town ? "Walking" : "People"}</dt>
          <dd>{countText(frame?.counts?.walking ?? frame?.people.key.length ?? 0)}</dd>
        </div>
        {airport && (
          <div className="delay">
            <dt>Delay so far</dt>
            <dd>{delayText(frame?.totalDelayMinutes ?? 0)}</dd>
          </div>
        )}
      </dl>
    </footer>
  );
}
