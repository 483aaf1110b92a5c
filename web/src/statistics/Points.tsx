import { useState } from "preact/hooks";
import type { PointsEarned, Statistics } from "#pb/data_service";
import { capital, pointsTold } from "../game/words";
import { Chips } from "../ui/controls";
import { Empty } from "../ui/notices";
import { Bars } from "./Bars";
import type { Opening } from "./Behind";

const GROUPINGS = [
  { value: "pointsByRule", label: "Rule" },
  { value: "pointsByClass", label: "Own ship" },
  { value: "pointsByTarget", label: "Target" },
] as const;

function nameOf({ name, reason }: PointsEarned): string {
  const isSaidAlready = reason.toLowerCase() === name.toLowerCase().replaceAll("-", " ");
  if (reason) return capital(reason) + (name && !isSaidAlready ? ` (${name})` : "");
  return name || "No class known";
}

export function Points({ figures, open }: Opening & { figures: Statistics }) {
  const [grouping, setGrouping] = useState<(typeof GROUPINGS)[number]["value"]>("pointsByRule");
  const bars = figures[grouping].map((earned) => ({
    player: earned.player,
    label: <bdi>{nameOf(earned)}</bdi>,
    figure: pointsTold(earned.points),
    size: Number(earned.points),
    onOpen: () => open({ title: `${earned.player}: ${nameOf(earned)}`, facts: earned.facts }),
  }));
  return (
    <section class="card" aria-label="Points">
      <h2>Points</h2>
      {bars.length ? (
        <>
          <Chips
            label="By rule, or by ship class"
            options={GROUPINGS}
            chosen={grouping}
            onToggle={setGrouping}
          />
          <Bars bars={bars} />
        </>
      ) : (
        <Empty>Nobody has scored.</Empty>
      )}
    </section>
  );
}
