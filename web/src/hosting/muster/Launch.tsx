import { create, fromJsonString, type MessageInitShape, toJsonString } from "@bufbuild/protobuf";
import { useState } from "preact/hooks";
import { ArenaSetupSchema } from "#pb/arena";
import { GraveYardSetupSchema } from "#pb/grave_yard";
import { type Start, StartSchema } from "#pb/seats";
import { recall, remember } from "../../api/storage";
import { usePreview } from "../../game/hooks";
import { isJudge } from "../../game/rights";
import { type CommandInit, useSession } from "../../game/session";
import type { Sequel } from "../../outbox/outbox";
import { Act } from "../../ui/controls";
import { Notice } from "../../ui/notices";
import { ArenaSetupForm } from "./ArenaSetupForm";
import { DeckSetupForm } from "./DeckSetupForm";

export function Launch() {
  const session = useSession();
  if (isJudge(session)) return <StartCard />;
  return (
    <Notice>
      <bdi>{session.state.game.setup?.host}</bdi> starts the game once everybody is ready.
      {!session.state.access.myGrants.length && " To play, ask for an invitation."}
    </Notice>
  );
}

const keyOf = (gameId: string) => `start.${gameId}`;

export const forgetSetup: Sequel = ({ gameId, command }) => {
  if (command?.kind.case === "start") remember(keyOf(gameId), "");
};

/** The server hears of the set-up only with the start, so until then this browser keeps it. */
function useSetup(key: string) {
  const [start, setStart] = useState<Start>(() =>
    fromJsonString(StartSchema, recall(key) || "{}", { ignoreUnknownFields: true }),
  );
  function change(asked: MessageInitShape<typeof StartSchema>) {
    const changed = create(StartSchema, asked);
    remember(key, toJsonString(StartSchema, changed));
    setStart(changed);
  }
  return [start, change] as const;
}

function StartCard() {
  const session = useSession();
  const { scenario } = session.state;
  const [start, change] = useSetup(keyOf(session.id));
  const command: CommandInit = { kind: { case: "start", value: start } };
  const { refusal } = usePreview(command);
  return (
    <section class="card" aria-label="Start">
      <h2>Start</h2>
      {scenario.startField === "arena" && (
        <ArenaSetupForm
          setup={start.arena ?? create(ArenaSetupSchema)}
          onChange={(arena) => change({ arena })}
        />
      )}
      {scenario.startField === "grave_yard" && (
        <DeckSetupForm
          setup={start.graveYard ?? create(GraveYardSetupSchema)}
          onChange={(graveYard) => change({ graveYard })}
        />
      )}
      {refusal && <Notice>{refusal.message}</Notice>}
      <Act kind="primary" disabled={!!refusal} act={() => session.send(command)}>
        Start the game
      </Act>
    </section>
  );
}
