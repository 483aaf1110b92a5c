/** The order that is being written. */

import { clone, create, equals } from "@bufbuild/protobuf";
import type { Wait } from "#pb/pacing";
import { type Order, OrderSchema, type Prompt, Question } from "#pb/prompts";
import type { Entry, PromptView, Receipt } from "#pb/views";
import type { Query } from "../api/hooks";
import { useKept } from "../api/kept";
import { useSession } from "../game/session";
import { type Delivery, deliveryOf, onTheirWay } from "./Delivery";
import { useTrial } from "./useTrial";

export interface Draft {
  asked: PromptView;
  order: Order;
  /** The function may change the copy that it is given. */
  edit(change: (order: Order) => void): void;
  /** The server's dry run of the order as it stands. */
  preview: Query<Receipt | undefined>;
  delivery: Delivery;
  send(): Promise<unknown>;
  discard(): void;
}

/** A seat has one draft, which is for one question. */
interface Written {
  question: string;
  /** None if it was discarded, so that a void order is not offered again. */
  order?: Order;
}

/** Unlike a prompt's id, this stays the same when an override has the question asked again. */
function questionOf(prompt: Prompt | undefined, wait: Wait | undefined): string {
  return `${wait?.turn} ${wait?.number} ${prompt?.question}`;
}

/** What a seat had sent when its question was asked again, which made that order void. */
function voided(recent: readonly Entry[], { id, seat }: Prompt, question: string) {
  const askings = recent.filter(({ number, event }) => {
    if (number >= id || event?.kind.case !== "prompted") return false;
    const { prompts, wait } = event.kind.value;
    return prompts.some((each) => each.seat === seat && questionOf(each, wait) === question);
  });
  return recent
    .flatMap((entry) => entry.secrets.filter((secret) => secret.seat === seat))
    .flatMap(({ event }) => (event?.kind.case === "orderGiven" ? [event.kind.value] : []))
    .findLast((order) => order.kind.case && askings.some((each) => each.number === order.prompt));
}

/** With nothing written or sent for its question, it is `opening` or the default. */
export function useDraft(asked: PromptView | undefined, opening?: Order): Draft | undefined {
  const session = useSession();
  const { game, board } = session.state;
  const { id = 0, seat = "" } = asked?.prompt ?? {};
  const key = `order.${session.id}.${seat}`;
  const question = questionOf(asked?.prompt, game.wait);
  const [kept, keep] = useKept<Written | undefined>(key, undefined, OrderSchema);

  const sealed = asked?.sealed?.kind.case ? asked.sealed : undefined;
  const posted = onTheirWay(session, seat)
    .flatMap((kind) => (kind.case === "order" && kind.value.kind.case ? [kind.value] : []))
    .findLast((each) => each.prompt === id);
  const fresh = opening ?? asked?.defaultOrder ?? create(OrderSchema, { prompt: id });
  function ownIn(written: Written | undefined): Order | undefined {
    const own =
      written?.question === question
        ? written.order
        : asked?.prompt && !asked.sealed && !posted
          ? voided(session.recent.value, asked.prompt, question)
          : undefined;
    return own && { ...own, prompt: id };
  }
  // Once a prompt is answered with no order, the default is what will happen.
  const settled = posted ?? sealed ?? ((asked?.prompt?.answered && asked.defaultOrder) || fresh);
  const own = ownIn(kept);
  const order = own ?? settled;
  const isChanged = !!own && !equals(OrderSchema, own, settled);
  // A sealed order and a default are known to be legal, but an energy form still shows its sums.
  const hasSums = asked?.prompt?.question === Question.ENERGY;
  const isWanted = isChanged || (asked?.prompt?.answered ? hasSums : !asked?.noChoice);
  const preview = useTrial(asked?.prompt, order, isWanted);
  if (!asked) return undefined;

  return {
    asked,
    order,
    preview,
    delivery: deliveryOf({
      ...{ noun: "order", asked, isChanged },
      seat: board?.seats.find((each) => each.name === seat),
      isHeld: !!(posted ?? sealed),
      isOnItsWay: !!posted && !isChanged,
    }),
    edit: (change) =>
      keep((written) => {
        const copy = clone(OrderSchema, ownIn(written) ?? settled);
        change(copy);
        return { question, order: copy };
      }),
    send: () => session.send({ kind: { case: "order", value: order } }, seat, false, [key]),
    discard: () => keep(posted || sealed ? undefined : { question }),
  };
}
