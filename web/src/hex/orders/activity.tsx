import { count } from "../../game/words";
import { distinct, grouped } from "../../lists";
import { Check } from "../../ui/controls";
import { phrases } from "../words";
import { beams, transports } from "./deeds/beams";
import type { Deed } from "./deeds/deed";
import { bays, launches } from "./deeds/launches";
import { emergencies, spheres, systems } from "./deeds/systems";
import type { Asking, Desk } from "./desk";
import { Fold, Pairs, Sights, SoFar, sighting, Targets } from "./parts";

function deedsOf(desk: Desk): Deed[] {
  return [launches, spheres, beams, transports, bays, systems, emergencies].flatMap((kind) => [
    ...kind(desk),
  ]);
}

function deedTold({ unit, label, target }: Deed): string {
  return phrases(`${unit}: ${label}`, target).join(" → ");
}

function Deeds({ deeds }: { deeds: Deed[] }) {
  return deeds.length ? (
    <div class="hex-deeds">
      {deeds.map(({ label, hint, isOn, set, details }) => (
        <div key={label} class={details ? "wide" : undefined}>
          <Check label={label} hint={hint} value={isOn} onChange={set} />
          {details && <Pairs>{details}</Pairs>}
        </div>
      ))}
    </div>
  ) : null;
}

function Panel({ desk }: { desk: Desk }) {
  const all = deedsOf(desk);
  const deeds = all.filter((x) => x.unit === desk.actor && [desk.target, ""].includes(x.target));
  const folded = grouped(deeds, (each) => each.fold ?? "").filter(([title]) => title);
  return (
    <>
      {desk.target && <Targets desk={desk} />}
      <Deeds deeds={deeds.filter((each) => !each.fold)} />
      {!deeds.some((each) => !each.fold) && (
        <p class="muted">There is nothing to launch at, grab or board just now.</p>
      )}
      <div>
        {folded.map(([title, inside]) => (
          <Fold key={title} title={title} inUse={inside.some((each) => each.isOn)}>
            <Deeds deeds={inside} />
          </Fold>
        ))}
      </div>
      <SoFar lines={chosen(desk).map((x) => ({ text: deedTold(x), cancel: () => x.set(false) }))} />
    </>
  );
}

function chosen(desk: Desk): Deed[] {
  return deedsOf(desk).filter((each) => each.isOn);
}

export const activity: Asking = {
  title: "launch or announce",
  actors: (options, scene) =>
    distinct([
      ...[...options.launches, ...options.craftLaunches].map((each) => each.launch?.ship),
      ...[...options.grabs, ...options.probings, ...options.landings].map((each) => each.ship),
      ...options.transports.map((each) => each.transport?.ship),
      ...options.spheres.map((each) => each.sphere?.ship),
      ...options.switches.map((each) => each.ship),
      ...options.handovers.map(({ seeker }) => scene.pieces.get(seeker)?.payload?.guide || seeker),
      ...options.decelerations,
      ...options.selfDestructs,
    ]),
  targets: (options, actor) => [
    ...[...options.launches, ...options.craftLaunches].flatMap((each) =>
      each.launch?.ship === actor ? each.targets : [],
    ),
    ...[
      ...options.grabs,
      ...options.probings,
      ...options.transports.map((x) => x.transport),
    ].flatMap((each) => (each?.ship === actor ? each.target : [])),
  ],
  told(desk, unit) {
    const deeds = chosen(desk).filter((each) => each.unit === unit).length;
    return deeds ? count(deeds, "order") : "does nothing";
  },
  send(desk) {
    const [first, ...more] = chosen(desk);
    return more.length ? `Send ${more.length + 1} orders` : (first?.label ?? "Do nothing");
  },
  Panel,
  over: (desk, pixel) => <Sights desk={desk} pixel={pixel} />,
  note: sighting,
};
