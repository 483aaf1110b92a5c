import type { ScenarioInfo } from "#pb/league_service";
import { useSession } from "../game/session";
import { useScenarios } from "../home/hooks";
import { Loading, Refused } from "../ui/notices";
import { RulesPicker } from "./RulesPicker";

interface OtherRulesProps {
  /** Until there is one, it shows the game's own. */
  value?: ScenarioInfo;
  onChange: (scenario: ScenarioInfo) => void;
}

/** Rules that this game could have had: any that vary the same scenario. */
export function OtherRules({ value, onChange }: OtherRulesProps) {
  const { scenario } = useSession().state;
  const { value: scenarios, refusal } = useScenarios();
  if (!scenarios) return refusal ? <Refused refusal={refusal} /> : <Loading />;
  return (
    <RulesPicker
      scenarios={scenarios.filter((each) => each.name === scenario.name)}
      value={value ?? scenario}
      onChange={onChange}
    />
  );
}
