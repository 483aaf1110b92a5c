import { clone, create } from "@bufbuild/protobuf";
import { useEffect, useState } from "preact/hooks";
import { CommandSchema } from "#pb/commands";
import type { Fact } from "#pb/facts";
import { SubmitCommandRequestSchema } from "#pb/game_service";
import { Alert } from "../alerts/Alert";
import { games } from "../api/clients";
import { useQuery } from "../api/hooks";
import { disputeIn } from "../disputes/lines";
import { caseLink } from "../game/links";
import { count } from "../game/words";
import { momentTold } from "../post/time";
import { go } from "../route";
import { Act, Button, Chips } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Notice } from "../ui/notices";
import { resend, submit } from "./outbox";
import { particularsOf } from "./particulars";
import { dismiss, type RefusedCommand, refusedIn } from "./refused";

/** What was refused out of sight, in one game or in all. It may be secret, so it takes a tap. */
export function Unrecorded({ gameId }: { gameId?: string }) {
  const refused = refusedIn(gameId);
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  useEffect(() => {
    if (!refused.length) close();
  }, [refused.length]);
  if (!refused.length) return null;
  return (
    <>
      <Alert
        tone="bad"
        isUrgent
        text={`${count(refused.length, "entry was", "entries were")} not recorded.`}
      >
        <Button onClick={() => setOpen(true)}>Review</Button>
      </Alert>
      {isOpen && (
        <Dialog title="Not recorded" onClose={close}>
          {refused.map((each) => (
            <Lost key={each.id} refused={each} onLeave={close} />
          ))}
        </Dialog>
      )}
    </>
  );
}

function Lost({ refused, onLeave }: { refused: RefusedCommand; onLeave: () => void }) {
  const { id, request, made, reason, message } = refused;
  const { gameId, seat, command = create(CommandSchema) } = request;
  const game = useQuery((options) => games.getGame({ gameId }, options), []).value?.game;
  const { title, lines } = particularsOf(command);
  const fact = command.kind.case === "report" ? command.kind.value : undefined;
  const doubted = reason === "UNCONFIRMED" ? launchOf(fact)?.player : undefined;
  const [meant, setMeant] = useState<string>();

  // Both have fixed request ids, so trying again after a lost answer stores nothing twice.
  async function dispute() {
    const remedy = { amendments: [{ change: { case: "add" as const, value: { fact } } }] };
    const value = { reason: `This was reported, but not recorded. ${message}`, remedy };
    const { receipt } = await submit(
      create(SubmitCommandRequestSchema, {
        ...{ gameId, seat, requestId: `${request.requestId}-dispute` },
        command: { kind: { case: "openDispute", value } },
      }),
    );
    dismiss(request.requestId);
    onLeave();
    go(caseLink(gameId, disputeIn(receipt)));
  }
  async function sendAgain() {
    const again = clone(SubmitCommandRequestSchema, request);
    const launch = again.command?.kind.case === "report" && launchOf(again.command.kind.value);
    if (launch && meant) [launch.player, again.confirmed] = [meant, true];
    await resend(id, again);
  }
  return (
    <section class="alert-lost stack" aria-label={title}>
      <div>
        <h3>{title}</h3>
        <small>
          In <bdi>{game?.setup?.title ?? `game ${gameId}`}</bdi>, entered {momentTold(made)}
          {seat && ` as ${seat}`}
        </small>
      </div>
      <dl>
        {lines.map(([label, words]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{words}</dd>
          </div>
        ))}
      </dl>
      <Notice tone="warning">{message}</Notice>
      {doubted && (
        <Chips
          label="Who was meant?"
          options={[
            ...(game?.players ?? []).map(({ name }) => ({ value: name, label: name })),
            { value: doubted, label: `${doubted}, a new player` },
          ]}
          chosen={meant}
          onToggle={setMeant}
        />
      )}
      <div class="row">
        {fact && (
          <Act kind={doubted ? "plain" : "primary"} act={dispute}>
            Make it a dispute
          </Act>
        )}
        {(fact || command.kind.case === "talk") && (
          <Act kind={doubted ? "primary" : "plain"} disabled={!!doubted && !meant} act={sendAgain}>
            Send it again
          </Act>
        )}
        <Button kind="quiet" onClick={() => dismiss(request.requestId)}>
          Discard
        </Button>
      </div>
    </section>
  );
}

function launchOf(fact: Fact | undefined) {
  return fact?.happening.case === "launch" ? fact.happening.value : undefined;
}
