import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Amendment } from "#pb/corrections";
import type { FactView } from "#pb/views";
import { useSession } from "../game/session";
import { openRulings } from "../rules/readings";
import { useEveryShip } from "../score/ships";
import { Button } from "../ui/controls";
import { ChangeFields, changeTo } from "./ChangeFields";
import { amendmentOf, CHANGES, type Change } from "./changes";
import { Effect, useEffectOf } from "./Effect";

interface RemedyFormProps {
  /** The disputed fact, which a correction or a strike starts from. */
  fact?: FactView;
  start?: Change[];
  /** Its buttons. They get no amendments while the remedy is unfinished or refused. */
  children: (amendments: Amendment[] | undefined) => ComponentChildren;
}

/** Any mix of amendments, with the standings that they would lead to. */
export function RemedyForm({ fact, start = [], children }: RemedyFormProps) {
  const { state } = useSession();
  const [changes, setChanges] = useState(() => new Map(start.entries()));
  const made = useRef(start.length);
  const all = [...changes.values()];
  const ships = useEveryShip(all.some((each) => "fact" in each && each.fact)).value ?? [];
  const roster = { ships, players: state.game.players.map((each) => each.name).sort() };

  const written = all.map((change) => amendmentOf(change, state.scenario));
  const missing = written.find((each) => typeof each === "string");
  const amendments = missing ? undefined : written.filter((each) => typeof each === "object");
  const effect = useEffectOf(amendments);
  const rules = all.findLast((each) => each.case === "rules")?.to;

  const put = (key: number, change: Change) => setChanges((now) => new Map(now).set(key, change));
  function add(kind: Change["case"]) {
    const isTaken = all.some((each) => "was" in each && each.was?.fact?.id === fact?.fact?.id);
    const isOfAFact = kind === "correct" || kind === "strike";
    put(made.current++, isOfAFact ? changeTo(isTaken ? undefined : fact, kind) : { case: kind });
  }
  const kinds = (Object.keys(CHANGES) as Change["case"][])
    .filter((kind) => kind !== "ruling" || openRulings(state).length)
    .filter((kind) => !state.board || (kind !== "rename" && kind !== "merge"));
  return (
    <>
      {[...changes].map(([key, change]) => (
        <section key={key} class="dispute-change" aria-label={CHANGES[change.case]}>
          <header class="row spread">
            <h3>{CHANGES[change.case]}</h3>
            <Button
              kind="quiet"
              onClick={() => setChanges(new Map([...changes].filter(([each]) => each !== key)))}
            >
              Leave out
            </Button>
          </header>
          <ChangeFields change={change} roster={roster} onChange={(to) => put(key, to)} />
        </section>
      ))}
      {missing ? (
        <p class="muted">{missing}</p>
      ) : (
        <Effect effect={effect} victory={rules?.victory} />
      )}
      <fieldset class="dispute-adders">
        <legend>{all.length ? "And also" : "What should change"}</legend>
        {kinds.map((kind) => (
          <Button key={kind} onClick={() => add(kind)}>
            {CHANGES[kind]}
          </Button>
        ))}
      </fieldset>
      {children(effect.refusal && effect.isCurrent ? undefined : amendments)}
    </>
  );
}
