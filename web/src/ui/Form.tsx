import type { ComponentChildren } from "preact";
import { useAction } from "../api/hooks";
import { Button } from "./controls";
import { Refused } from "./notices";

interface FormProps {
  /** What its button says. */
  submit: string;
  act: () => Promise<unknown>;
  /** One field, with the button beside it. */
  inline?: boolean;
  children: ComponentChildren;
}

/** Fields that Enter or the button sends, once. Any refusal appears by the button. */
export function Form({ submit, act, inline, children }: FormProps) {
  const { run, busy, refusal } = useAction(act);
  return (
    <form
      class={inline ? "row one-field" : "stack"}
      onSubmit={(event) => {
        event.preventDefault();
        run();
      }}
    >
      {children}
      {!inline && <Refused refusal={refusal} />}
      <Button kind={inline ? "plain" : "primary"} type="submit" busy={busy}>
        {submit}
      </Button>
      {inline && <Refused refusal={refusal} />}
    </form>
  );
}
