import type { ThrustDesign } from "#pb/thrust_design";
import { Select } from "../../ui/controls";

const SETTINGS = [
  { value: "close", label: "Close range" },
  { value: "medium", label: "Medium range" },
  { value: "long", label: "Long range" },
];

interface PulsersProps {
  design: ThrustDesign;
  onChange: (design: ThrustDesign) => void;
}

/** Each pulser's setting, which it keeps for the whole game. */
export function Pulsers({ design, onChange }: PulsersProps) {
  const pulsers = design.systems.filter((each) => each.kind === "pulser");
  if (!pulsers.length) return null;
  const set = (name: string, setting: string) =>
    onChange({
      ...design,
      systems: design.systems.map((each) => (each.name === name ? { ...each, setting } : each)),
    });
  return (
    <div class="columns hosting-pair">
      {pulsers.map(({ name, arcs, setting }) => (
        <Select
          key={name}
          label={`${name} (${arcs.join(" ")})`}
          options={SETTINGS}
          value={setting}
          onChange={(setting) => set(name, setting)}
        />
      ))}
    </div>
  );
}
