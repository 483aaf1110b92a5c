import "./plans.css";
import { useEffect, useRef } from "preact/hooks";
import { Pacing } from "#pb/pacing";
import { Question } from "#pb/prompts";
import { useAction } from "../api/hooks";
import { scrollPanelToTop } from "../battle/BattleLayout";
import type { Stage } from "../battle/Delivery";
import { MainAction } from "../battle/MainAction";
import { passCommand } from "../battle/passing";
import { useSession } from "../game/session";
import { isPaced } from "../post/pacing";
import { Act } from "../ui/controls";
import { Notice, Refused } from "../ui/notices";
import { Crib } from "./Crib";
import { Fates } from "./Fates";
import { PlanText } from "./PlanText";
import { StepBuilder } from "./StepBuilder";
import type { Planning } from "./usePlanning";

const TAGS: Record<Stage, string> = {
  unsent: "",
  draft: "Not sent",
  sending: "On its way",
  in: "Sent",
  answered: "Answered",
};

const PLANLESS = "With no steps to follow, your ships fly straight on and hold their fire.";

/** The answer to a plan prompt. At any other time, it files a plan and answers nothing. */
export function PlanCard({ planning }: { planning: Planning }) {
  const { seat, prompt, isOpen, isEdited, delivery } = planning;
  const isOnlySeat = useSession().seats.value.join("\n") === seat;
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    const isWriting = card.current?.querySelector(":is(textarea, input, select):focus");
    if (prompt && !isWriting) scrollPanelToTop(card.current);
  }, [prompt?.id]);
  const tag = delivery.stage === "in" && !prompt ? "Stands" : TAGS[delivery.stage];
  return (
    <section class="card plan" aria-label="Plan" ref={card}>
      <h2>
        <button type="button" aria-expanded={isOpen} onClick={() => planning.setOpen(!isOpen)}>
          <span>{isOnlySeat ? "Your plan" : `${seat}'s plan`}</span>
          {tag && <span class={isEdited ? "tag unsent" : "tag"}>{tag}</span>}
        </button>
      </h2>
      {isOpen && <Desk key={seat} planning={planning} />}
      {planning.isSendable && <Sending key={`${prompt?.id} ${seat}`} planning={planning} />}
    </section>
  );
}

function Desk({ planning }: { planning: Planning }) {
  const session = useSession();
  const { setup } = session.state.game;
  const { seat, prompt, standing, text, isEdited, oldTurn } = planning;
  const isDue = prompt && !prompt.answered;
  const stands = standing?.plan?.text;
  const awaitsEnergy = session.state.board?.prompts.some(
    ({ prompt }) =>
      prompt?.seat === seat && prompt.question === Question.ENERGY && !prompt.answered,
  );
  return (
    <>
      {!isPaced(setup) && (
        <p class="muted">Your ships follow it when you pass, or miss a deadline.</p>
      )}
      {awaitsEnergy && (
        <p class="muted">The path goes by your default energy form until you send yours.</p>
      )}
      <Fates standing={standing} />
      {oldTurn !== undefined && (
        <Notice tone="warning">You wrote this in turn {oldTurn}, and never sent it.</Notice>
      )}
      <PlanText text={text} remarks={planning.remarks} onChange={planning.write} />
      <StepBuilder builder={planning.builder} />
      <div>
        {isEdited && stands && (
          <details class="plan-fold">
            <summary>The plan that stands until you send this</summary>
            <pre>{stands}</pre>
          </details>
        )}
        <Crib />
      </div>
      {isDue && !isEdited && setup?.pacing === Pacing.WINDOWS && (
        <Act kind="quiet" act={() => session.send(passCommand({}), seat)}>
          Do not ask me again in this turn
        </Act>
      )}
    </>
  );
}

function Sending({ planning }: { planning: Planning }) {
  const { text, isEdited, isRefused, standing, delivery } = planning;
  const attempt = useRef("");
  const sending = useAction(planning.send);
  const isPlanless = !standing?.plan?.steps.some((step) => !step.state);
  const unchanged = standing?.plan?.text ? "Let the plan stand" : "Go on with no plan";
  return (
    <MainAction
      label={isEdited ? "Send the plan" : unchanged}
      delivery={
        isPlanless && delivery.stage === "unsent"
          ? { ...delivery, told: `${delivery.told} ${PLANLESS}`.trim() }
          : delivery
      }
      busy={sending.busy}
      disabled={isEdited && isRefused}
      ignoresEnter={!!planning.builder.wish}
      isSecondary={planning.isSecondary}
      onSend={() => {
        attempt.current = text;
        sending.run();
      }}
      onDiscard={planning.discard}
    >
      {attempt.current === text && !isRefused && <Refused refusal={sending.refusal} />}
    </MainAction>
  );
}
