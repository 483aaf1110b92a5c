import "./plans.css";
import { useEffect, useRef } from "preact/hooks";
import { Pacing } from "#pb/pacing";
import { Question } from "#pb/prompts";
import { useAction } from "../api/hooks";
import { scrollPanelToTop } from "../battle/BattleLayout";
import { passCommand } from "../battle/passing";
import { useSession } from "../game/session";
import { isPaced } from "../post/pacing";
import { Act, Button } from "../ui/controls";
import { Notice, Refused } from "../ui/notices";
import { Crib } from "./Crib";
import { Fates } from "./Fates";
import { PlanText } from "./PlanText";
import { StepBuilder } from "./StepBuilder";
import type { Planning } from "./usePlanning";

/** The answer to a plan prompt. At any other time, it files a plan and answers nothing. */
export function PlanCard({ planning }: { planning: Planning }) {
  const { seat, prompt, standing, isOpen, isEdited } = planning;
  const isOnlySeat = useSession().seats.value.join("\n") === seat;
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    const isWriting = card.current?.querySelector(":is(textarea, input, select):focus");
    if (prompt && !isWriting) scrollPanelToTop(card.current);
  }, [prompt?.id]);
  const state = isEdited
    ? "Not sent"
    : prompt?.answered
      ? "Sent"
      : standing?.plan?.text && "Stands";
  return (
    <section class="card plan" aria-label="Plan" ref={card}>
      <h2>
        <button type="button" aria-expanded={isOpen} onClick={() => planning.setOpen(!isOpen)}>
          <span>{isOnlySeat ? "Your plan" : `${seat}'s plan`}</span>
          {state && <span class={isEdited ? "tag unsent" : "tag"}>{state}</span>}
        </button>
      </h2>
      {isOpen && <Desk key={seat} planning={planning} />}
    </section>
  );
}

function Desk({ planning }: { planning: Planning }) {
  const session = useSession();
  const { setup } = session.state.game;
  const { seat, prompt, standing, text, isEdited, oldTurn } = planning;
  const isDue = prompt && !prompt.answered;
  const stands = standing?.plan?.text;
  const isReady = (isEdited || !!stands) && !planning.builder.wish;
  const awaitsEnergy = session.state.board?.prompts.some(
    ({ prompt }) =>
      prompt?.seat === seat && prompt.question === Question.ENERGY && !prompt.answered,
  );
  const attempt = useRef("");
  const sending = useAction(planning.send);
  const now = `${prompt?.id} ${text}`;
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
      {prompt?.answered && !isEdited && (
        <Notice tone="good">Your plan is in. You can still change it.</Notice>
      )}
      {(isDue || isEdited) && (
        <div class={isReady ? "order-actions row" : "order-actions row plan-resting"}>
          {attempt.current === now && !planning.isRefused && <Refused refusal={sending.refusal} />}
          <Button
            kind={isReady ? "primary" : "plain"}
            busy={sending.busy}
            disabled={isEdited && planning.isRefused}
            onClick={() => {
              attempt.current = now;
              sending.run();
            }}
          >
            {isEdited ? "Send the plan" : stands ? "Let the plan stand" : "Go on with no plan"}
          </Button>
          {isEdited && (
            <Button kind="quiet" onClick={planning.discard}>
              Discard
            </Button>
          )}
        </div>
      )}
    </>
  );
}
