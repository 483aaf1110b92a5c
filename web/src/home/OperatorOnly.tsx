import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { league } from "../api/clients";
import { insist } from "../api/insist";
import { Refusal } from "../api/refusal";
import { remember } from "../api/storage";
import { Field } from "../ui/controls";
import { Form } from "../ui/Form";
import { Refused } from "../ui/notices";
import { useServer } from "./hooks";

/** What a header can carry. */
const PRINTABLE = /^[ -~]+$/;

interface OperatorOnlyProps {
  /** What needs the key, to begin a sentence. */
  deed: string;
  /** Where most visitors are guests, who have no use for it. */
  folded?: boolean;
  children: ComponentChildren;
}

/** Where a server lets only its operator make games, this asks for the key first. */
export function OperatorOnly({ deed, folded, children }: OperatorOnlyProps) {
  const { value: server, refusal } = useServer();
  const [isUnlocked, setUnlocked] = useState(false);
  if (!server) return <Refused refusal={refusal} />;
  if (server.operator || isUnlocked) return children;
  return (
    <details class="home-locked" open={!folded}>
      <summary>{deed} here needs the operator's key</summary>
      <KeyForm onUnlocked={() => setUnlocked(true)} />
    </details>
  );
}

function KeyForm({ onUnlocked }: { onUnlocked: () => void }) {
  const [typed, setTyped] = useState("");
  async function unlock() {
    remember("operator-key", PRINTABLE.test(typed) ? typed.trim() : "");
    if ((await insist((options) => league.getServer({}, options))).operator) return onUnlocked();
    remember("operator-key", "");
    throw new Refusal("That is not this server's key.");
  }
  const hint = (
    <>
      Whoever runs the server gets it from <code>starledger admin operator-key</code>. Joining a
      game needs no key.
    </>
  );
  return (
    <Form submit="Unlock" act={unlock}>
      <Field label="Operator's key" hint={hint}>
        {(tie) => (
          <input
            {...tie}
            type="password"
            required
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        )}
      </Field>
    </Form>
  );
}
