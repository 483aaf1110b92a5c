import { create, toJsonString } from "@bufbuild/protobuf";
import type { Shot } from "#pb/hex_orders";
import { type Order, OrderSchema, type Prompt, Question } from "#pb/prompts";
import { games } from "../../api/clients";
import { type Query, useQuery } from "../../api/hooks";
import { useSession } from "../../game/session";
import { quoted } from "../../plans/notation";
import { bodyOf } from "./desk";
import { singly } from "./shots";

/** The shots that "fire all" at a target, from every unit, would add to an order. */
export function useVolley(
  prompt: Prompt | undefined,
  soFar: Order | undefined,
  target: string | undefined,
): Query<Shot[]> {
  const { id: gameId } = useSession();
  const { id, seat, question, units = [] } = prompt ?? {};
  const fire = bodyOf(soFar, "fire");
  const order = create(OrderSchema, { prompt: id, kind: { case: "fire", value: fire } });
  const text = units
    .map((unit) => `${quoted(unit)}: fire all at ${quoted(target ?? "")}`)
    .join("\n");
  return useQuery(
    question === Question.FIRE && target
      ? async (call) => {
          const whole = await games.readOrder({ gameId, seat, order, text, fillIn: true }, call);
          return singly(bodyOf(whole.order, "fire")).slice(singly(fire).length);
        }
      : undefined,
    [seat, text, toJsonString(OrderSchema, order)],
  );
}
