import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../api/hooks";
import type { Refusal } from "../api/refusal";
import { Button } from "./controls";
import { Refused } from "./notices";

interface FormProps {
  /** What its button says. */
  submit: string;
  /** It is `confirmed` once the server has doubted it, and been told that it is meant. */
  act: (confirmed: boolean) => Promise<unknown>;
  /** What the button that confirms it says. */
  confirm?: string;
  /** One field, with the button beside it. */
  inline?: boolean;
  children: ComponentChildren;
}

/** Fields that Enter or the button sends, once. Any refusal appears by the button. */
export function Form({ submit, act, confirm = "I am a new player", inline, children }: FormProps) {
  const { run, busy, ...action } = useAction(act);
  const [answered, setAnswered] = useState<Refusal>();
  const refusal = action.refusal === answered ? undefined : action.refusal;
  const isDoubted = refusal?.reason === "UNCONFIRMED";
  return (
    <form
      class={inline ? "row one-field" : "stack"}
      onSubmit={(event) => {
        event.preventDefault();
        run(false);
      }}
      onInput={() => isDoubted && setAnswered(refusal)}
    >
      {children}
      {!inline && <Refused refusal={refusal} />}
      {isDoubted && <Button onClick={() => run(true)}>{confirm}</Button>}
      <Button kind={inline ? "plain" : "primary"} type="submit" busy={busy}>
        {submit}
      </Button>
      {inline && <Refused refusal={refusal} />}
    </form>
  );
}
