import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Act, Button } from "../ui/controls";
import { Dialog } from "../ui/Dialog";

interface IrrevocableProps {
  /** What both buttons say. */
  deed: string;
  question: string;
  act: () => Promise<unknown>;
  /** What will follow. */
  children: ComponentChildren;
}

/** A button for something that cannot be taken back. */
export function Irrevocable({ deed, question, act, children }: IrrevocableProps) {
  const [isAsking, setAsking] = useState(false);
  const close = () => setAsking(false);
  return (
    <>
      <Button kind="danger" onClick={() => setAsking(true)}>
        {deed}
      </Button>
      {isAsking && (
        <Dialog title={question} onClose={close}>
          <p>{children}</p>
          <div class="row">
            <Act kind="danger" act={() => act().then(close)}>
              {deed}
            </Act>
            <Button onClick={close}>Cancel</Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
