import { useEffect, useState } from "preact/hooks";
import { clockTold } from "../game/words";
import { spaced } from "../standings/axes";
import { Button } from "../ui/controls";
import { type Playhead, SPEEDS } from "./playhead";
import { Share } from "./Share";

const MOST_MARKS = 14;

const ICONS = {
  turnBack: "M2 3H4V13H2ZM14 3V13L5 8Z",
  back: "M10.5 2L12 3.5L7.500 8L12 12.5L10.5 14L4.5 8Z",
  play: "M4 2L14 8L4 14Z",
  pause: "M3 2H6.5V14H3ZM9.5 2H13V14H9.5Z",
  on: "M5.5 2L4 3.5L8.5 8L4 12.5L5.5 14L11.5 8Z",
  turnOn: "M12 3H14V13H12ZM2 3V13L11 8Z",
};

function Icon({ name }: { name: keyof typeof ICONS }) {
  return (
    <svg viewBox="0 0 16 16" width="16" height="16" aria-hidden="true">
      <path d={ICONS[name]} fill="currentColor" />
    </svg>
  );
}

/** The timeline, and the buttons that move along it. */
export function Transport({ playhead }: { playhead: Playhead }) {
  const { at, events, course, scene, isPlaying, speed, asCorrected } = playhead;
  const [isSharing, setSharing] = useState(false);
  const share = (event: number) => (event - 1) / Math.max(events - 1, 1);
  const time = clockTold(scene?.game?.clock);
  const place = `Event ${at.toLocaleString("en")} of ${events.toLocaleString("en")}`;
  useKeys(playhead);
  return (
    <section class="transport" aria-label="Replay">
      <div class="transport-track">
        <input
          type="range"
          aria-label="Timeline"
          aria-valuetext={`${place}. ${time}`}
          min={1}
          max={events}
          value={at}
          onInput={(event) => playhead.seek(event.currentTarget.valueAsNumber)}
        />
        <div aria-hidden="true">
          {spaced(course?.turns ?? [], (each) => share(each.event), 1 / MOST_MARKS).map((each) => (
            <span key={each.turn} style={{ left: `${100 * share(each.event)}%` }}>
              {each.turn}
            </span>
          ))}
        </div>
      </div>
      <p class="transport-place">
        <strong>{time}</strong> <small>{place}</small>
      </p>
      <div class="transport-buttons">
        <Button label="Previous turn" onClick={() => playhead.stepTurn(-1)}>
          <Icon name="turnBack" />
        </Button>
        <Button label="Previous event" onClick={() => playhead.step(-1)}>
          <Icon name="back" />
        </Button>
        <Button kind="primary" label={isPlaying ? "Pause" : "Play"} onClick={playhead.toggle}>
          <Icon name={isPlaying ? "pause" : "play"} />
        </Button>
        <Button label="Next event" onClick={() => playhead.step(1)}>
          <Icon name="on" />
        </Button>
        <Button label="Next turn" onClick={() => playhead.stepTurn(1)}>
          <Icon name="turnOn" />
        </Button>
        <select
          aria-label="Speed"
          value={speed.label}
          onChange={(event) =>
            playhead.setSpeed(SPEEDS[event.currentTarget.selectedIndex] ?? speed)
          }
        >
          {SPEEDS.map(({ label }) => (
            <option key={label}>{label}</option>
          ))}
        </select>
      </div>
      <small class="transport-keys">Space plays. Arrows step, and with Shift by turns.</small>
      <Button
        kind="quiet"
        onClick={() => {
          playhead.seek(at);
          setSharing(true);
        }}
      >
        Link or fork
      </Button>
      {isSharing && <Share {...{ at, asCorrected }} onClose={() => setSharing(false)} />}
    </section>
  );
}

/** They work anywhere on the screen, except on a control that has its own use for the key. */
function useKeys(playhead: Playhead): void {
  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      const within = (selector: string) => (event.target as Element).closest?.(selector);
      if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
      if (within("dialog, select, textarea, input:not([type=range], [type=checkbox])")) return;
      const way = event.key === "ArrowRight" ? 1 : event.key === "ArrowLeft" ? -1 : 0;
      if (way && event.shiftKey) playhead.stepTurn(way);
      else if (way && !within("[type=range]")) playhead.step(way);
      else if (event.key === " " && !within("button, summary, [type=checkbox]")) playhead.toggle();
      else return;
      event.preventDefault();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [playhead]);
}
