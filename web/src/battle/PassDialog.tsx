import { useState } from "preact/hooks";
import type { Question } from "#pb/prompts";
import { usePreview } from "../game/hooks";
import { useSession } from "../game/session";
import { toggled } from "../lists";
import { Act, Check, Chips, Stepper } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Refused } from "../ui/notices";
import { habitsOf, type Passing, passCommand, rememberQuestions } from "./passing";

const FIRST_RANGE = 12;

interface PassDialogProps {
  seat: string;
  usual: Passing;
  onClose: () => void;
}

export function PassDialog({ seat, usual, onClose }: PassDialogProps) {
  const session = useSession();
  const { clock, turnLength } = session.state.game;
  const habits = habitsOf(session);
  const [turn, setTurn] = useState((clock?.turn ?? 0) + 1);
  const [impulse, setImpulse] = useState(Math.min(turnLength, 1));
  const [pass, setPass] = useState(usual);
  const change = (part: Passing) => setPass({ ...pass, ...part });
  const stillAsk = pass.stillAsk ?? [];
  const command = passCommand({ ...pass, until: { turn, impulse } });
  const preview = usePreview(command, seat);
  const refusal = preview.isCurrent ? preview.refusal : undefined;

  function chooseTurn(chosen: number) {
    setTurn(chosen);
    if (chosen === clock?.turn) setImpulse(Math.min(turnLength, clock.impulse + 1));
  }

  const within = (field: "range" | "seekerRange", what: string) => (
    <div class="pass-range">
      <Check
        label={`${what} is within…`}
        value={pass[field] !== undefined}
        onChange={(isOn) => change({ [field]: isOn ? (usual[field] ?? FIRST_RANGE) : undefined })}
      />
      {pass[field] !== undefined && (
        <Stepper
          label={`${what}: range in ${habits.unit}`}
          value={pass[field]}
          onChange={(range) => change({ [field]: range })}
        />
      )}
    </div>
  );

  return (
    <Dialog title="Pass until…" onClose={onClose}>
      <p class="muted">{habits.meanwhile}</p>
      <div class="columns" style={{ "--column": "140px" }}>
        <Stepper label="Turn" value={turn} min={clock?.turn} onChange={chooseTurn} />
        {turnLength > 0 && (
          <Stepper label="Impulse" value={impulse} min={1} max={turnLength} onChange={setImpulse} />
        )}
      </div>
      <fieldset>
        <legend>Or sooner, if</legend>
        {within("range", "An enemy ship")}
        {within("seekerRange", habits.seekers)}
        <Check
          label="An enemy launches something"
          value={!!pass.launch}
          onChange={(launch) => change({ launch })}
        />
        <Check
          label="One of your ships is hit"
          value={!!pass.damage}
          onChange={(damage) => change({ damage })}
        />
      </fieldset>
      <Check
        label="Still ask whenever I am needed"
        hint={habits.needs}
        value={!!pass.whenNeeded}
        onChange={(whenNeeded) => change({ whenNeeded })}
      />
      <Chips<Question>
        label="Meanwhile, still ask about"
        options={habits.askable}
        chosen={stillAsk}
        onToggle={(question) => {
          rememberQuestions(session, toggled(stillAsk, question));
          change({ stillAsk: toggled(stillAsk, question) });
        }}
      />
      <div class="order-actions row">
        <Refused refusal={refusal} />
        <Act
          kind="primary"
          disabled={!!refusal}
          act={() => session.send(command, seat).then(onClose)}
        >
          Pass
        </Act>
      </div>
    </Dialog>
  );
}
