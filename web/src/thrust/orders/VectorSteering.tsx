import { Button } from "../../ui/controls";
import type { OrderProps } from "./Helm";

/** `kind` is as it is written, such as MD. */
interface Part {
  kind: string;
  amount: number;
}

const OPPOSITE = new Map([
  ["TP", "TS"],
  ["TS", "TP"],
  ["PP", "PS"],
  ["PS", "PP"],
]);

function partsOf(move: string): Part[] {
  const found = [...move.toUpperCase().matchAll(/(MD|T[PS]|P[PSR])\s*(\d+)|ROLL/g)];
  return found.map(([, kind = "Roll", amount = 1]) => ({ kind, amount: +amount }));
}

function written(parts: Part[]): string {
  const told = ({ kind, amount }: Part) => (kind === "Roll" ? kind : kind + amount);
  const made = parts.filter((each) => each.amount > 0);
  return made.map(told).join(", ");
}

/** A burn adds to one that ends the order. Any other kind changes the order's part of its sort. */
function added(parts: Part[], kind: string): Part[] {
  const isOfSort = (each: Part, place: number) =>
    each.kind[0] === kind[0] && (kind !== "MD" || place === parts.length - 1);
  const old = parts.find(isOfSort);
  if (!old) return [...parts, { kind, amount: 1 }];
  const part =
    old.kind === OPPOSITE.get(kind)
      ? lessened(old)
      : { kind, amount: old.kind === kind ? old.amount + 1 : 1 };
  return parts.map((each) => (each === old ? part : each));
}

function lessened(part: Part): Part {
  return { ...part, amount: part.amount - 1 };
}

/** Builds a vector order a tap at a time. The server says whether it can be flown. */
export function VectorSteering({ option, order, write }: OrderProps) {
  const parts = partsOf(order.move);
  const last = parts.at(-1);
  const button = (label: string, kind: string, has: number | undefined) => (
    <Button
      busy={!has && !order.release}
      onClick={() => write({ move: written(added(parts, kind)) })}
    >
      {label}
    </Button>
  );
  return (
    <fieldset class="ft-thrusters" aria-label="Steer">
      {button("Rotate port", "TP", option.thrusters)}
      {button("Burn", "MD", option.thrust)}
      {button("Rotate starboard", "TS", option.thrusters)}
      <Button
        busy={!last}
        onClick={() => last && write({ move: written([...parts.slice(0, -1), lessened(last)]) })}
      >
        One less
      </Button>
      {button("Push port", "PP", option.thrusters)}
      {button("Push astern", "PR", option.thrusters)}
      {button("Push starboard", "PS", option.thrusters)}
      <Button busy={!last} onClick={() => write({ move: "" })}>
        Clear
      </Button>
    </fieldset>
  );
}
