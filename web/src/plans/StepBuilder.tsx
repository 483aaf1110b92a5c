import { useEffect, useRef } from "preact/hooks";
import { Button, Chips, Select, Stepper, Text } from "../ui/controls";
import type { Timing, Wish } from "./notation";
import { type Builder, isAimed } from "./useBuilder";
import { OFFERS } from "./verbs";

const MOVES_SHOWN = 5;

const TIMINGS: { value: Timing; label: string }[] = [
  { value: "closing", label: "As it nears" },
  { value: "always", label: "While near" },
  { value: "impulse", label: "At a set time" },
  { value: "first", label: "First chance" },
];

/** For those who do not know the notation. It shows each line before it adds it. */
export function StepBuilder({ builder }: { builder: Builder }) {
  const { units, unit, wish } = builder;
  const group = useRef<HTMLFieldSetElement>(null);
  const form = useRef<HTMLDivElement>(null);
  useEffect(() => {
    form.current?.scrollIntoView({ block: "nearest" });
  }, [wish?.verb]);
  if (!unit) return <p class="muted">You can add steps once you have a ship in play.</p>;
  function add() {
    group.current?.querySelector<HTMLElement>("[aria-expanded=true]")?.focus();
    builder.add();
    const lines = group.current?.closest(".plan")?.querySelector(".plan-text");
    requestAnimationFrame(() => lines?.scrollIntoView({ block: "nearest" }));
  }
  return (
    <>
      <fieldset class="plan-verbs" ref={group}>
        <legend>Add a step</legend>
        {builder.verbs.map((verb) => (
          <button
            key={verb}
            type="button"
            aria-expanded={verb === wish?.verb}
            onClick={() => builder.begin(verb === wish?.verb ? undefined : verb)}
          >
            {OFFERS[verb].label}
          </button>
        ))}
      </fieldset>
      {wish && (
        <div class="plan-step" ref={form}>
          {units.length > 1 && wish.verb !== "break" && (
            <Chips
              label="Which of yours?"
              options={units.map(({ name }) => ({ value: name, label: <bdi>{name}</bdi> }))}
              chosen={unit.name}
              onToggle={builder.pick}
            />
          )}
          <Fields builder={builder} wish={wish} />
          <div class="plan-outcome">
            <code>{builder.line}</code>
            <Button kind="primary" disabled={wish.verb === "head" && !wish.place} onClick={add}>
              Add
            </Button>
          </div>
        </div>
      )}
    </>
  );
}

function Fields({ builder, wish }: { builder: Builder; wish: Wish }) {
  const { scene, unit, foes, moves, now, set } = builder;
  const { verb, how, timing } = wish;
  const { question, ways } = OFFERS[verb];
  const isShot = verb === "fire" || verb === "launch";
  const targets = foes.map(({ name, helm }) => ({
    value: name,
    label: `${name}, range ${scene.grid.range(unit?.helm.hex ?? helm.hex, helm.hex)}`,
  }));
  const shops = [...scene.units.values()].filter((each) => each.kind === "shop");
  const impulse = (label: string, hint?: string) => (
    <Stepper
      {...{ label, hint }}
      min={now}
      max={scene.turnLength}
      value={wish.impulse}
      onChange={(impulse) => set({ impulse })}
    />
  );
  const number = (label: string, min = 0) => (
    <Stepper {...{ label, min }} value={wish.range} onChange={(range) => set({ range })} />
  );
  const more = moves.length > MOVES_SHOWN ? "…" : "";
  const moving = moves.length ? `Moves on ${moves.slice(0, MOVES_SHOWN).join(", ")}${more}` : "";
  return (
    <div class="plan-fields">
      {question && ways && unit && (
        <Select
          label={question}
          options={ways(unit)}
          value={how}
          onChange={(how) => set({ how })}
        />
      )}
      {isAimed(verb) && (
        <Select
          label="Target, or tap it"
          options={[{ value: "", label: "Nearest enemy" }, ...targets]}
          value={wish.target}
          onChange={(target) => set({ target })}
        />
      )}
      {verb === "head" && (
        <Text
          label="Hex, or tap the map"
          placeholder="2215"
          inputMode="numeric"
          value={wish.place}
          onChange={(place) => set({ place: place.trim() })}
        />
      )}
      {verb === "head" && shops.length > 0 && (
        <Select
          label="Or a shop"
          options={[
            { value: "", label: "None" },
            ...shops.map(({ name, helm }) => ({ value: name, label: `${name}, in ${helm.hex}` })),
          ]}
          value={shops.find((each) => each.name === wish.place)?.name ?? ""}
          onChange={(place) => set({ place })}
        />
      )}
      {isShot && (
        <Select
          label="When"
          options={TIMINGS}
          value={timing}
          onChange={(timing) => set({ timing })}
        />
      )}
      {verb === "pursue" && number("Keep to range")}
      {["pursue", "flee", "head"].includes(verb) && impulse("From impulse")}
      {verb === "turn" && impulse("On impulse", moving)}
      {((isShot && timing === "impulse") || how === "at #") && impulse("On impulse")}
      {isShot && (timing === "closing" || timing === "always") && number("Range")}
      {(verb === "defend" || how.endsWith("within #")) && number("Range")}
      {how === "on damage #" && number("For at least", 1)}
    </div>
  );
}
