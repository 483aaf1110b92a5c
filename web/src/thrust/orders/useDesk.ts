import { useState } from "preact/hooks";
import type { Order } from "#pb/prompts";
import type { Advice } from "#pb/thrust_briefs";
import type { Draft } from "../../battle/OrderCard";
import { useSession } from "../../game/session";
import type { Table } from "../table";
import { boarding } from "./boarding";
import { broadside } from "./broadside";
import { defence } from "./defence";
import type { Desk, Situation } from "./desk";
import { entry } from "./entry";
import { flight } from "./flight";
import { useInsight } from "./insight";
import { missiles } from "./missiles";
import { plot } from "./plot";
import { repairs } from "./repairs";
import { sorties } from "./sorties";

type Kind = NonNullable<Order["kind"]["case"]>;

/** They are plain functions, so that the map and the panel outlast a prompt. */
const DESKS: Partial<Record<Kind, (situation: Situation) => Desk>> = {
  entry,
  plot,
  flight,
  missiles,
  sorties,
  defence,
  broadside,
  boarding,
  repairs,
};

/** The one that a sealed order names, or a ship with an enemy to fire at, or the first not in tow. */
function firstUnit({ asked, order: { kind } }: Draft, table: Table): string {
  if (kind.case === "flight" && kind.value.group) return kind.value.group;
  if (kind.case === "broadside" && kind.value.ship) return kind.value.ship;
  const able = asked.options.case === "thrust" ? asked.options.value.broadsides : [];
  const engaged = able.find((each) => each.bearings.some(({ target }) => table.find(target)?.side));
  const units = asked.prompt?.units ?? [];
  const free = units.find((name) => !table.find(name)?.piece.tow?.tug);
  return (engaged ?? able[0])?.ship ?? free ?? units[0] ?? "";
}

export function useDesk(
  draft: Draft | undefined,
  table: Table,
  suggested: Advice[],
): Desk | undefined {
  const { arcs } = useSession().state.scenario;
  const [choice, setChoice] = useState({ prompt: "", name: "" });
  const prompt = `${draft?.asked.prompt?.id} ${draft?.asked.prompt?.seat}`;
  const chosen = choice.prompt === prompt ? choice.name : draft ? firstUnit(draft, table) : "";
  const insight = useInsight(draft, table.find(chosen));
  const kind = draft?.order.kind.case;
  if (!kind || draft.asked.options.case !== "thrust") return undefined;
  const choose = (name: string) => setChoice({ prompt, name });
  const options = draft.asked.options.value;
  return DESKS[kind]?.({ draft, options, table, arcs, chosen, choose, insight, suggested });
}
