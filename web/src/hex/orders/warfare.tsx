/** Electronic warfare and engine doubling. */

import type { HexOptions } from "#pb/hex_options";
import type { Jammer, Retuning, RetuningOption } from "#pb/hex_warfare";
import { toggled } from "../../lists";
import { Chips, Stepper } from "../../ui/controls";
import { boxTold } from "../words";
import type { Filling } from "./energyLines";
import { Fold, Pairs } from "./parts";

export function Warfare({ form: { ecm, eccm }, options, set }: Filling) {
  const { electronicWarfare: most, jammer } = options;
  if (!most && !ecm && !eccm) return null;
  return (
    <Fold title="Electronic warfare" inUse={ecm || eccm} note={jammer && `enemy ECM ${jammer.ecm}`}>
      <small>
        Each point costs 1, up to {most} in all. {jammerTold(jammer)}
      </small>
      <Pairs>
        <Stepper
          label="ECM"
          hint="Spoils their aim"
          max={most}
          value={ecm}
          onChange={(ecm) => set({ ecm })}
        />
        <Stepper
          label="ECCM"
          hint="Cancels their ECM"
          max={most}
          value={eccm}
          onChange={(eccm) => set({ eccm })}
        />
      </Pairs>
    </Fold>
  );
}

export function Doubling({ form: { doubled }, options, set }: Filling) {
  if (!options.doubling.length) return null;
  return (
    <Fold title="Engine doubling" inUse={doubled.length}>
      <Chips
        label="Double for this turn, and lose boxes at its end"
        options={options.doubling.map(({ engine, energy }) => ({
          value: engine,
          label: `${boxTold(engine)} (+${energy})`,
        }))}
        chosen={doubled}
        onToggle={(engine) => set({ doubled: toggled(doubled, engine) })}
      />
    </Fold>
  );
}

export function Points(props: {
  option: RetuningOption;
  retuning: Retuning;
  change(parts: Partial<Retuning>): void;
}) {
  const { option, retuning, change } = props;
  return (
    <>
      <Stepper
        label="ECM"
        hint={`Now ${option.retuning?.ecm}`}
        max={option.mostEcm}
        value={retuning.ecm ?? 0}
        onChange={(ecm) => change({ ecm })}
      />
      <Stepper
        label="ECCM"
        hint={`Now ${option.retuning?.eccm}`}
        max={option.mostEccm}
        value={retuning.eccm ?? 0}
        onChange={(eccm) => change({ eccm })}
      />
    </>
  );
}

export function jammerTold(jammer?: Jammer) {
  return jammer && `${jammer.ship} has ${jammer.ecm} ECM, which as much ECCM cancels.`;
}

/** For a seeking weapon. A target may be called anything, even "constructor". */
export function strengthTold(strengths: Record<string, number>, target: string) {
  const share = new Map(Object.entries(strengths)).get(target);
  return share === undefined ? undefined : `ECM lets ${Math.round(100 * share)}% through`;
}

/** For a tractor or a transporter that must get through ECM. */
export function beamOdds({ shifts }: HexOptions, ship: string, target: string) {
  const odds = shifts.find((each) => each.ship === ship && each.target === target);
  return odds && `ECM: works on a roll of ${odds.beamsWorkOn} or less`;
}
