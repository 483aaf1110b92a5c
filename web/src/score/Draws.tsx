import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Fact } from "#pb/facts";
import { type DrawForm, DrawType, FieldType } from "#pb/forms";
import { useSession } from "../game/session";
import { capital } from "../game/words";
import { Act, Button, Chips, Field, Stepper } from "../ui/controls";
import { Refused } from "../ui/notices";
import { cardTold } from "./facts/card";
import { formAsking, newFact } from "./facts/happenings";
import { drawLots } from "./lots";
import { usePile } from "./pile";
import { useCards, useEveryShip } from "./ships";

const MOST_DICE = 20;
const MOST_CHOICES = 1000;

interface DrawsProps {
  onReport: (start: Fact) => void;
}

type DrawProps = DrawsProps & { form: DrawForm };

const DRAWS: Record<DrawType, (props: DrawProps) => ComponentChildren> = {
  [DrawType.UNSPECIFIED]: () => null,
  [DrawType.PILE]: Pile,
  [DrawType.NUMBERED]: Numbered,
  [DrawType.CARD]: Card,
};

export function Draws({ onReport }: DrawsProps) {
  const kinds = [
    { label: "Dice", shown: <Dice /> },
    { label: "Order", shown: <Order /> },
    ...useSession().state.scenario.draws.map((form) => {
      const Draw = DRAWS[form.type];
      return { label: form.title, shown: <Draw key={form.title} {...{ form, onReport }} /> };
    }),
  ];
  const [chosen, choose] = useState("Dice");
  return (
    <>
      <p class="muted">Each draw is recorded, and can be checked once the game ends.</p>
      <Chips
        label="What to draw"
        options={kinds.map(({ label }) => ({ value: label, label }))}
        chosen={chosen}
        onToggle={choose}
      />
      {kinds.find((each) => each.label === chosen)?.shown}
    </>
  );
}

interface DrawnProps {
  label: string;
  draw: () => Promise<string[]>;
  disabled?: boolean;
  children?: ComponentChildren;
}

function Drawn({ label, draw, disabled, children }: DrawnProps) {
  const [drawn, setDrawn] = useState<string[]>([]);
  return (
    <>
      <output class="score-drawn" aria-label="Drawn">
        {[...drawn.entries()].map(([place, each]) => (
          <bdi key={place}>{each}</bdi>
        ))}
      </output>
      {children}
      <Act kind="primary" disabled={disabled} act={async () => setDrawn(await draw())}>
        {label}
      </Act>
    </>
  );
}

function Dice() {
  const session = useSession();
  const [dice, setDice] = useState(1);
  async function roll() {
    const faces: string[] = [];
    while (faces.length < dice)
      faces.push(...(await drawLots(session, "a die's face", [..."123456"], 1)));
    return faces;
  }
  return (
    <>
      <div class="fact-count">
        <Stepper label="How many" min={1} max={MOST_DICE} value={dice} onChange={setDice} />
      </div>
      <Drawn label="Roll" draw={roll} />
    </>
  );
}

function Order() {
  const session = useSession();
  const draw = async () =>
    (await drawLots(session, "starting order")).map((name, place) => `${place + 1}. ${name}`);
  return <Drawn label="Put the players in order" draw={draw} />;
}

function Numbered({ form: { noun, purpose } }: DrawProps) {
  const session = useSession();
  const [inPlay, setInPlay] = useState(2);
  const names = Array.from({ length: inPlay }, (_, place) => `${noun} ${place + 1}`);
  return (
    <>
      <div class="fact-count">
        <Stepper
          label={`${capital(noun)}s in play`}
          min={1}
          max={MOST_CHOICES}
          value={inPlay}
          onChange={setInPlay}
        />
      </div>
      <Drawn label={`Pick a ${noun}`} draw={() => drawLots(session, purpose, names, 1)} />
    </>
  );
}

function Pile() {
  const pile = usePile();
  return (
    <>
      <Field
        label="The pile"
        hint="One ship to a line. This device keeps the list, less those drawn."
      >
        {(tie) => (
          <textarea
            {...tie}
            rows={4}
            value={pile.text}
            onInput={(event) => pile.write(event.currentTarget.value)}
          />
        )}
      </Field>
      <Drawn label="Draw a ship" disabled={pile.isEmpty} draw={pile.draw} />
    </>
  );
}

function Card({ onReport }: DrawsProps) {
  const session = useSession();
  const cards = useCards();
  const ships = useEveryShip(true);
  const [deal, setDeal] = useState<Fact>();
  const left = cards.filter(
    ({ card }) => !ships.value?.some((ship) => ship.salvage?.card === card),
  );
  async function draw() {
    const [card = ""] = await drawLots(
      session,
      "a card",
      left.map((each) => each.card),
      1,
    );
    const designs = cards.find((each) => each.card === card)?.designs ?? [];
    const [label = ""] =
      designs.length > 1 ? await drawLots(session, "its ship", designs, 1) : designs;
    const form = formAsking(FieldType.CARD, session.state.scenario);
    setDeal(form && newFact(form, { card, label }));
    return [`${cardTold(card)}: ${label}`];
  }
  return (
    <Drawn label="Draw a card" disabled={!ships.value || !left.length} draw={draw}>
      <Refused refusal={ships.refusal} />
      {deal && <Button onClick={() => onReport(deal)}>Turn it up</Button>}
    </Drawn>
  );
}
