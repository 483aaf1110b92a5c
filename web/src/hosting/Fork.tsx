import { useState } from "preact/hooks";
import type { ScenarioInfo } from "#pb/league_service";
import { Stage } from "#pb/views";
import { keepWarnings } from "../alerts/Warnings";
import { audit, randomId } from "../api/clients";
import { insist } from "../api/insist";
import { gameLink } from "../game/links";
import { isPlayable, seesAll } from "../game/rights";
import { useSession } from "../game/session";
import { useName } from "../home/hooks";
import { OperatorOnly } from "../home/OperatorOnly";
import { go } from "../route";
import { OtherRules } from "../rules/OtherRules";
import { Button, Check, Text } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";

export function Fork() {
  const session = useSession();
  const { game } = session.state;
  const [isOpen, setOpen] = useState(false);
  if (!isPlayable(session) || !seesAll(session) || game.stage === Stage.MUSTERING) return null;
  return (
    <section class="card">
      <h2>Play on from here</h2>
      <p class="muted">A fork is a copy that you host. This game stays as it is.</p>
      <div class="row">
        <Button onClick={() => setOpen(true)}>Fork the game</Button>
      </div>
      {isOpen && (
        <Dialog title="Fork the game" onClose={() => setOpen(false)}>
          <OperatorOnly deed="Forking a game">
            <ForkForm />
          </OperatorOnly>
        </Dialog>
      )}
    </section>
  );
}

/** From just after the event `at`, or else from the present. */
export function ForkForm({ at }: { at?: number }) {
  const session = useSession();
  const { game, board, access, scenario } = session.state;
  const [title, setTitle] = useState(game.setup?.title ?? "");
  const [name, setName] = useName();
  const [asRecorded, setAsRecorded] = useState(false);
  const [other, setOther] = useState<ScenarioInfo>();
  // The same file is left unsaid, so that the fork keeps any number that was changed since.
  const rules = other?.rules === scenario.rules ? undefined : other?.rules;
  async function fork() {
    const point = at ? { place: { case: "event" as const, value: at } } : undefined;
    const host = name || access.myGrants.at(-1)?.name;
    const asked = { gameId: session.id, requestId: randomId(), at: point, title, host, asRecorded };
    const { receipt } = await insist((options) => audit.forkGame({ ...asked, rules }, options));
    keepWarnings(receipt);
    go(gameLink(receipt?.head?.gameId ?? "", at && !board ? undefined : "table"));
  }
  return (
    <Form submit="Make the fork" act={fork}>
      <p class="muted">
        A fork is a new game that you host, and this one stays as it is.
        {board && " It goes on from the last prompt, with new dice and empty seats."}
      </p>
      <Text label="Title" required value={title} onChange={setTitle} />
      <Text label="Your name" value={name} onChange={setName} />
      {at !== undefined && at < game.events && (
        <Check
          label="Leave out later corrections"
          hint="Otherwise the fork has every correction that was made since."
          value={asRecorded}
          onChange={setAsRecorded}
        />
      )}
      <details>
        <summary>
          {rules === undefined ? "Play it by other rules" : <bdi>Rules: {other?.title}</bdi>}
        </summary>
        <div class="stack">
          <small>All that has happened so far is scored afresh under them.</small>
          <OtherRules value={other} onChange={setOther} />
        </div>
      </details>
    </Form>
  );
}
