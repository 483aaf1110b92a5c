import { create } from "@bufbuild/protobuf";
import { PassSchema, Question } from "#pb/prompts";
import type { Draft } from "../../battle/OrderCard";
import { habitsOf, passOf, stopsWhenNeeded, stopWhenNeeded } from "../../battle/passing";
import { useSession } from "../../game/session";
import { toggled } from "../../lists";
import { isPaced } from "../../post/pacing";
import { Check, Chips } from "../../ui/controls";
import { BEFORE_THE_TURN } from "./opening";

const NEXT = [
  { value: Question.ACTIVITY, label: "Launch or announce" },
  { value: Question.FIRE, label: "Fire" },
  { value: Question.MOVE, label: "Move" },
];

/** When play stops for this player, once the order is sent. */
export function Stops({ draft }: { draft: Draft }) {
  const session = useSession();
  const { seat = "", question = Question.UNSPECIFIED } = draft.asked.prompt ?? {};
  const isOwn = session.seats.value.includes(seat);
  if (!isOwn || isPaced(session.state.game.setup) || BEFORE_THE_TURN.includes(question))
    return null;
  const isOn = stopsWhenNeeded(session, seat);
  const stillAsk = (draft.order.passUntil ?? passOf(session, seat))?.stillAsk ?? [];
  const pass = (value: { whenNeeded?: boolean; cancel?: boolean; stillAsk?: Question[] }) =>
    draft.edit((order) => {
      order.passUntil = create(PassSchema, value);
      if (value.cancel) order.filePlan = undefined;
    });
  return (
    <>
      {isOn && (
        <Chips
          label="Also stop at my next chance to"
          options={NEXT}
          chosen={stillAsk}
          onToggle={(next) => pass({ whenNeeded: true, stillAsk: toggled(stillAsk, next) })}
        />
      )}
      <Check
        label="Stop only when I am needed"
        hint={habitsOf(session).needs}
        value={isOn}
        onChange={(whenNeeded) => {
          pass({ whenNeeded, cancel: !whenNeeded });
          stopWhenNeeded(session, whenNeeded);
        }}
      />
    </>
  );
}
