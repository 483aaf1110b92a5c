import { StepState } from "#pb/plans";
import type { PlanView } from "#pb/views";

/** The steps that were done or dropped in this turn, in the order in which that happened. */
export function Fates({ standing }: { standing?: PlanView }) {
  const steps = standing?.plan?.steps ?? [];
  const hasSeveral = steps.some((each) => each.ship !== steps[0]?.ship);
  const ended = steps
    .map((step, place) => ({ step, place, impulse: step.ended?.impulse ?? 0 }))
    .filter(({ step }) => step.state)
    .sort((a, b) => a.impulse - b.impulse);
  if (!ended.length) return null;
  return (
    <ul class="plan-fates" aria-label="So far in this turn">
      {ended.map(({ step, place, impulse }) => {
        const isDropped = step.state === StepState.DROPPED;
        return (
          <li key={place}>
            <span class={isDropped ? "tag dropped" : "tag"}>
              {isDropped ? "Dropped" : "Done"} on {impulse}
            </span>{" "}
            {hasSeveral && <bdi>{step.ship}: </bdi>}
            <code>{standing?.stepTexts[place]}</code>
            {isDropped && <small>{step.cause}</small>}
          </li>
        );
      })}
    </ul>
  );
}
