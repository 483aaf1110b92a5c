import { Heading } from "#pb/plans";
import { capital } from "../game/words";
import { Chips } from "../ui/controls";
import { Notice } from "../ui/notices";
import { course, courseTold } from "./courses";
import type { Steering } from "./useSteering";

const MOST_PURSUITS = 3;

/** The courses that take one tap, and whichever was picked on the map. */
export function Course({ steering }: { steering: Steering }) {
  const { ship, steps, quarry, warnings } = steering;
  const usual = [
    ...quarry.slice(0, MOST_PURSUITS).map((foe) => course(ship, Heading.PURSUE, foe.name)),
    course(ship, Heading.UNSPECIFIED),
    course(ship, Heading.FLEE),
  ];
  const offered = new Map(usual.map((step) => [courseTold([step]), [step]]));
  if (steps.length) offered.set(courseTold(steps), steps);
  return (
    <>
      {steering.isMoving && warnings[0] && <Notice tone="warning">{warnings[0]}</Notice>}
      {steering.isWritten ? (
        <p class="muted">{ship} steers by the plan that you wrote. Change it under Your plan.</p>
      ) : (
        <Chips
          label="Pick a course, or tap hexes"
          options={[...offered.keys()].map((value) => ({ value, label: capital(value) }))}
          chosen={courseTold(steps)}
          onToggle={(told) => steering.set(offered.get(told) ?? steps)}
        />
      )}
    </>
  );
}
