import { create } from "@bufbuild/protobuf";
import { useState } from "preact/hooks";
import { CardShipsSchema, type GraveYardSetup } from "#pb/grave_yard";
import type { CatalogueCard } from "#pb/league_service";
import { count, listed } from "../../game/words";
import { Button, Check } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { DesignPicker } from "./DesignPicker";
import { type Design, isThrust, useCatalogue } from "./designs";

const SUITS = { S: "Spades", H: "Hearts", D: "Diamonds", C: "Clubs" };
const RANKS: Record<string, string> = { A: "Ace", J: "Jack", Q: "Queen", K: "King" };

function cardTold(card: string): string {
  const rank = card.slice(0, -1);
  return `${RANKS[rank] ?? rank} of ${SUITS[card.slice(-1) as keyof typeof SUITS]}`;
}

interface DeckSetupProps {
  setup: GraveYardSetup;
  onChange: (setup: GraveYardSetup) => void;
}

/** Which cards the Grave Yard's derelicts are dealt from, and what each stands for. */
export function DeckSetupForm({ setup, onChange }: DeckSetupProps) {
  const { cards = [] } = useCatalogue("thrust") ?? {};
  const [isOpen, setOpen] = useState(false);
  const [replacing, setReplacing] = useState("");
  const deck = setup.deck.length ? setup.deck : cards.map((each) => each.card);

  // An empty deck would mean all of it, so the last cards stay in.
  function include(some: CatalogueCard[], isIn: boolean) {
    const rest = deck.filter((card) => !some.some((each) => each.card === card));
    const next = isIn ? [...rest, ...some.map((each) => each.card)] : rest;
    onChange({ ...setup, deck: next.length ? next : deck });
  }

  function replace(card: string, design?: Design) {
    const others = setup.cards.filter((each) => each.card !== card);
    const own =
      design && isThrust(design) ? [create(CardShipsSchema, { card, designs: [design] })] : [];
    onChange({ ...setup, cards: [...others, ...own] });
    setReplacing("");
  }

  function row(each: CatalogueCard) {
    const { card } = each;
    const own = setup.cards.find((replaced) => replaced.card === card)?.designs[0];
    return (
      <li key={card}>
        <Check
          label={cardTold(card)}
          hint={own ? `Now ${own.name}` : listed(each.designs, "or")}
          value={deck.includes(card)}
          onChange={(isIn) => include([each], isIn)}
        />
        <Button
          kind="quiet"
          label={`${own ? "Restore" : "Replace"} the ${cardTold(card)}`}
          onClick={() => (own ? replace(card) : setReplacing(card))}
        >
          {own ? "Restore" : "Replace"}
        </Button>
      </li>
    );
  }

  if (!cards.length) return null;
  const told = `${count(deck.length, "card")}${setup.cards.length ? `, ${setup.cards.length} replaced` : ""}`;
  return (
    <div class="row spread">
      <p>Derelicts come from {told}.</p>
      <Button onClick={() => setOpen(true)}>Change the deck</Button>
      {isOpen && (
        <Dialog title="The deck" onClose={() => setOpen(false)}>
          <p class="muted">Untick what should not be dealt, or put another ship behind a card.</p>
          {Object.entries(SUITS).map(([letter, name]) => {
            const suit = cards.filter((each) => each.card.endsWith(letter));
            const kept = suit.filter((each) => deck.includes(each.card)).length;
            return (
              <div key={letter} class="hosting-suit">
                <Check label={name} value={kept > 0} onChange={(isIn) => include(suit, isIn)} />
                <details>
                  <summary>
                    {kept} of {suit.length} {name.toLowerCase()}
                  </summary>
                  <ul class="hosting-list">{suit.map(row)}</ul>
                </details>
              </div>
            );
          })}
          <footer class="row spread hosting-footer">
            <strong role="status">{told}</strong>
            <Button kind="primary" onClick={() => setOpen(false)}>
              Done
            </Button>
          </footer>
        </Dialog>
      )}
      {replacing && (
        <Dialog title={`A ship for the ${cardTold(replacing)}`} onClose={() => setReplacing("")}>
          <DesignPicker
            system="thrust"
            verb="Use"
            onPick={(design) => replace(replacing, design)}
          />
        </Dialog>
      )}
    </div>
  );
}
