import { count } from "../../game/words";
import { toggled } from "../../lists";
import { Check, Chips, Select, Stepper } from "../../ui/controls";
import { systemTold } from "../words";
import type { OrderProps } from "./Helm";

/** All of a written order but the move. */
export function Switches({ ship, option, order, write }: OrderProps) {
  const named = (names: string[]) => names.map((name) => ({ value: name, label: name }));
  return (
    <>
      {option.tow.length > 0 && (
        <Select
          label="Take in tow"
          hint="The line holds after two matched moves running."
          options={[{ value: "", label: "Nothing" }, ...named(option.tow)]}
          value={order.tow}
          onChange={(tow) => write({ tow })}
        />
      )}
      {option.release && (
        <Check
          label="Let the tow go"
          hint="Before it moves."
          value={order.release}
          onChange={(release) => write({ release })}
        />
      )}
      {option.launch.length > 0 && (
        <Chips
          label="Launch fighters, using no thrust"
          options={option.launch.map((name) => ({ value: name, label: systemTold(ship, name) }))}
          chosen={order.launch}
          onToggle={(hangar) => write({ launch: toggled(order.launch, hangar), move: "" })}
        />
      )}
      {option.charge && (
        <Check
          label="Charge the wave gun"
          value={order.charge}
          onChange={(charge) => write({ charge })}
        />
      )}
      {option.ecm && (
        <Check label="Jam scans with ECM" value={order.ecm} onChange={(ecm) => write({ ecm })} />
      )}
      {option.shroud && (
        <Check
          label="Raise the vapour shroud"
          hint="A level-2 screen for this turn, but the ship fires nothing."
          value={order.shroud}
          onChange={(shroud) => write({ shroud })}
        />
      )}
      {option.cloak > 0 && (
        <Stepper
          label="Turns to cloak for"
          max={option.cloak}
          value={order.cloak}
          onChange={(cloak) => write({ cloak })}
        />
      )}
      {option.scan.length > 0 && (
        <details>
          <summary>Scan{order.scan.length > 0 && `: ${order.scan.join(", ")}`}</summary>
          <Chips
            label={`Up to ${count(option.scans, "ship")}, after moving`}
            options={named(option.scan)}
            chosen={order.scan}
            onToggle={(ship) => write({ scan: toggled(order.scan, ship).slice(-option.scans) })}
          />
        </details>
      )}
    </>
  );
}
