"""The hex system, with the scenario's set-up and its steps between turns."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.common.refusal import Refusal
from starledger.domain.game.basics.rulings import offer
from starledger.domain.game.contracts.umpire import Umpire
from starledger.domain.game.record.envelopes import SERVER
from starledger.domain.game.state.board import ITSELF, Position
from starledger.domain.hex import house_rules
from starledger.domain.hex.battle_view import BattleView
from starledger.domain.hex.rules import HexRules
from starledger.domain.scenarios.spring_cleaning.refereed import berths, layout, pile
from starledger.domain.scenarios.spring_cleaning.refereed.arena import (
    READYING,
    REDRAWING,
    ChopShopArena,
)

_SET_APART = (house_rules.TURN_LENGTH, house_rules.ELECTRONIC_WARFARE)
OFFERED = (
    *(ruling for ruling in house_rules.OFFERED if ruling not in _SET_APART),
    house_rules.electronic_warfare(by_default=False),
    offer(
        "mean-edges",
        "May terrain reach the outer ring of hexes? (SG.2)",
        {"no": "the ring is clear", "yes": "it may"},
        play=True,
    ),
    offer(
        "redraws",
        "May the table make a player draw again? (SG.73)",
        {"no": "a draw stands", "yes": "once for each draw, by a majority of the others"},
        play=True,
    ),
)
# Stuffing a ship into a shop takes tractors, and so the full energy form.
FAST_PLAY = {name: value for name, value in house_rules.FAST_PLAY.items() if name != "energy-form"}

# The scenario's own numbers for what the hex system forbids.
CITED = {"capture": "SG.47", "docks": "SG.462", "barrier": "SG.41"}


@contextmanager
def _citing_the_scenario() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        refusal.rule = CITED.get(refusal.rule, refusal.rule)
        raise


class SpringCleaningRules(HexRules):
    def __init__(self, rulings: Mapping[str, str]) -> None:
        self._shops = ChopShopArena(rulings["mean-edges"] == "yes", rulings["redraws"] == "yes")
        super().__init__(rulings, self._shops)

    def checked_start(
        self, start: pb.Start, seats: Sequence[pb.Seat], musters: Sequence[pb.Muster]
    ) -> pb.Start:
        layout.check_layout(start.arena, self._shops.mean_edges)
        checked, designs = copied(start), pile.checked_supply(start.arena.designs)
        del checked.arena.designs[:]
        checked.arena.designs.extend(designs)
        for seat in seats:
            pile.require_a_ship_for(seat.balance, designs)
        return checked

    def checked_balance(self, known: Position, asked: pb.Balance) -> pb.Balance:
        balance = pile.checked_balance(asked)
        if supply := known.lockers[SERVER].parts(pb.Supply).get(ITSELF):
            pile.require_a_ship_for(balance, supply.designs)
        return balance

    def for_a_fork(self, secrets: pb.Changes) -> pb.Changes:
        """A fork can be ended at once, which opens its envelopes."""
        unshuffled = copied(secrets)
        for piece in unshuffled.pieces:
            piece.pile.sheets.sort()
        return unshuffled

    def resume(self, umpire: Umpire) -> None:
        pile.reshuffle(umpire)

    def welcome(self, umpire: Umpire, seat: str) -> None:
        self._shops.welcome(self._battle(umpire), seat)

    def withdraw(self, umpire: Umpire, seat: str) -> None:
        battle = self._battle(umpire)
        hulls = dict(battle.board.parts(pb.Hull))
        for name, berth in list(berths.berths(battle).items()):
            if berth.seat == seat:
                umpire.remove(name)
                if berth.HasField("design"):
                    pile.discard(umpire, berth.sheet)
        super().withdraw(umpire, seat)
        staying = {hull.draw for hull in battle.board.parts(pb.Hull).values()}
        for sheet in {h.draw: h.sheet for h in hulls.values() if h.draw not in staying}.values():
            pile.discard(umpire, sheet)

    def prompts(self, public: Position) -> list[pb.Prompt]:
        battle = BattleView(public, self._house)
        if battle.cursor.step == REDRAWING:
            question, units = pb.QUESTION_REDRAW, berths.others_draws(battle)
        elif battle.cursor.step == READYING:
            question, units = pb.QUESTION_READY, berths.own_draws(battle)
        else:
            return super().prompts(public)
        return [pb.Prompt(seat=seat, question=question, units=x) for seat, x in units.items() if x]

    def offer(self, known: Position, view: pb.PromptView) -> None:
        prompt, battle = view.prompt, BattleView(known, self._house)
        if prompt.question not in (pb.QUESTION_REDRAW, pb.QUESTION_READY):
            super().offer(known, view)
            return
        view.hex.berths.extend(berths.berth_option(battle, name) for name in prompt.units)
        view.default_order.prompt = prompt.id
        if prompt.question == pb.QUESTION_READY:
            view.default_order.ready.ships.extend(pb.Readied(berth=name) for name in prompt.units)
        else:
            view.default_order.redraw.SetInParent()

    def check(self, known: Position, prompt: pb.Prompt, order: pb.Order) -> list[pb.Event]:
        with _citing_the_scenario():
            notes = super().check(known, prompt, order)
        if prompt.question == pb.QUESTION_REDRAW:
            berths.check_redraw(BattleView(known, self._house), prompt.seat, order.redraw)
        elif prompt.question == pb.QUESTION_READY:
            berths.check_ready(BattleView(known, self._house), prompt.seat, order.ready)
        return notes

    def check_override(
        self, public: Position, override: pb.Override, seats: Mapping[str, pb.Seat]
    ) -> pb.Override:
        with _citing_the_scenario():
            return super().check_override(public, override, seats)

    def resolve(self, umpire: Umpire, orders: Mapping[str, pb.Order]) -> None:
        step = umpire.play.board.parts(pb.HexCursor)[ITSELF].step
        if step not in (REDRAWING, READYING):
            super().resolve(umpire, orders)
            return
        battle = self._battle(umpire)
        (berths.redraw if step == REDRAWING else berths.emerge)(battle, orders)
        battle.edit_cursor().step = READYING if step == REDRAWING else pb.HEX_STEP_ENERGY
