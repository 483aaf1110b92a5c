import type { ScenarioInfo } from "#pb/league_service";
import { Pacing } from "#pb/pacing";
import { Check, Chips, Stepper } from "../ui/controls";
import { Duration, type Span, secondsIn, spanOf } from "./Duration";
import { isPaced, pacingTold } from "./pacing";
import { DAY } from "./time";

export interface Pace {
  pacing: Pacing;
  window: number;
  /** For a live game. Any other has one. */
  wantsDeadline: boolean;
  deadline: Span;
  patience: number;
}

export const USUAL_PACE: Pace = {
  pacing: Pacing.LIVE,
  window: 4,
  wantsDeadline: false,
  deadline: spanOf(2 * DAY),
  patience: 3,
};

const PACINGS = [
  { value: Pacing.LIVE, label: "Live" },
  { value: Pacing.WINDOWS, label: "By post, in windows" },
  { value: Pacing.BREAKS, label: "By post, with breaks" },
];

/** The fields of a refereed game's set-up. */
export function setupOf(pace: Pace, scenario: ScenarioInfo) {
  const pacing = scenario.plans ? pace.pacing : Pacing.LIVE;
  return {
    pacing,
    window: pacing === Pacing.WINDOWS ? pace.window : 0,
    deadlineSeconds: pace.wantsDeadline || isPaced({ pacing }) ? secondsIn(pace.deadline) : 0,
    patience: pace.patience,
  };
}

interface PacingProps {
  scenario: ScenarioInfo;
  pace: Pace;
  onChange: (pace: Pace) => void;
}

export function PacingChoices({ scenario, pace, onChange }: PacingProps) {
  const setup = setupOf(pace, scenario);
  const set = (change: Partial<Pace>) => onChange({ ...pace, ...change });
  return (
    <section class="card">
      <h2>Pace</h2>
      {scenario.plans && (
        <>
          <Chips
            label="When does play stop?"
            options={PACINGS}
            chosen={setup.pacing}
            onToggle={(pacing) => set({ pacing })}
          />
          <small>
            {pacingTold(setup)} {isPaced(setup) && "In between, ships follow their written plans."}
          </small>
        </>
      )}
      {!isPaced(setup) && (
        <Check
          label="Set a deadline"
          hint="When it passes, play goes on without whoever has not answered."
          value={pace.wantsDeadline}
          onChange={(wantsDeadline) => set({ wantsDeadline })}
        />
      )}
      {(pace.wantsDeadline || isPaced(setup)) && (
        <div class="columns post-settings">
          {setup.window > 0 && (
            <Stepper
              label="Impulses in a window"
              min={1}
              value={pace.window}
              onChange={(window) => set({ window })}
            />
          )}
          <Duration
            label="Time to answer"
            value={pace.deadline}
            onChange={(deadline) => set({ deadline })}
          />
          <Stepper
            label="Patience"
            hint="Whoever misses this many deadlines in a row is no longer waited for."
            min={1}
            value={pace.patience}
            onChange={(patience) => set({ patience })}
          />
        </div>
      )}
    </section>
  );
}
