"""What each ship may use in a given turn, for people who must play it by hand."""

from collections.abc import Iterator

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.messages import copied
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.scenarios.grave_yard import waking
from starledger.domain.scenarios.grave_yard.cards import CARDS
from starledger.domain.scenarios.grave_yard.custody import (
    awaits_roll,
    found,
    is_automaton,
    is_prize,
    tow_of,
)
from starledger.domain.scenarios.grave_yard.narration import PURPOSES
from starledger.domain.thrust.battle_view import EVERYTHING
from starledger.domain.thrust.ships.design import towing_thrust


def ship_at(card: Scorecard, recorded: pb.Ship, time: Time) -> pb.Ship:
    if recorded.HasField("departure"):
        ship = copied(recorded)
        ship.status.kind = _kind(ship)
        return ship
    turn = time.turn
    ship = found(card, recorded.name, turn)
    tow = tow_of(card, ship, turn)
    status = pb.ShipStatus(
        kind=_kind(ship),
        now=_capability(card, ship.name, turn),
        next=_capability(card, ship.name, turn + 1),
        towing=tow.name if tow else "",
        locked_out=waking.is_locked_out(ship.salvage),
        awake=waking.is_awake(ship.salvage, turn),
        notes=[*_automaton_notes(ship, turn), *_crew_notes(ship, turn)],
        likely_next=_likely_next(ship) if is_prize(ship) else (),
    )
    ship.status.CopyFrom(status)
    return ship


def _likely_next(prize: pb.Ship) -> Iterator[pb.Fact]:
    name, holder = prize.name, prize.controller
    if holder and awaits_roll(prize):
        yield pb.Fact(automaton=pb.Rousing(ship=name, player=holder))
    yield pb.Fact(board=pb.Seizure(ship=name))
    if holder:
        yield pb.Fact(contest=pb.Seizure(ship=name))
    if prize.towed_by:
        yield pb.Fact(release=pb.Loss(ship=name))
    else:
        yield pb.Fact(tow=pb.Towing(ship=name))
    if holder or prize.towed_by:
        yield pb.Fact(retrieve=pb.Loss(ship=name))
    if holder and waking.is_locked_out(prize.salvage):
        yield pb.Fact(unlock=pb.Loss(ship=name))


def _kind(ship: pb.Ship) -> str:
    if not is_prize(ship):
        return "privateer"
    if not ship.salvage.derelict:
        return f"lost by {ship.owner}"
    title = CARDS[ship.salvage.card].title
    return title if ship.label == ship.name else f"{title}, {ship.label}"


def _capability(card: Scorecard, name: str, turn: int) -> pb.Capability:
    ship = found(card, name, turn)
    allowance = waking.allowance_in(ship.salvage, turn) if is_prize(ship) else EVERYTHING
    return pb.Capability(
        row=waking.row_in(ship.salvage, turn),
        allowance=allowance,
        thrust=_thrust(ship, allowance, tow_of(card, ship, turn)),
        text=waking.allowance_told(allowance),
    )


def _thrust(ship: pb.Ship, allowance: pb.Allowance, tow: pb.Ship | None) -> int | None:
    if ship.towed_by or not allowance.thrust_halves:
        return 0
    if not ship.HasField("thrust") or (tow and not (ship.mass and tow.mass)):
        return None
    thrust = ship.thrust and max(1, ship.thrust * allowance.thrust_halves // 2)
    return towing_thrust(thrust, ship.mass, tow.mass) if tow else thrust


def _automaton_notes(ship: pb.Ship, turn: int) -> Iterator[str]:
    if not is_automaton(ship):
        return
    automaton = ship.salvage.automaton
    if awaits_roll(ship):
        yield f"An automaton: report a die for its boarding in turn {ship.first_boarded}."
    elif not automaton.roll:
        yield "An automaton: its first boarders roll a die."
    elif automaton.subdued or automaton.roll not in PURPOSES:
        yield "Its automaton crew is no more trouble."
    elif turn == automaton.turn:
        yield f"It wakes next turn, {PURPOSES[automaton.roll]}."
    else:
        yield f"It is awake, {PURPOSES[automaton.roll]}."


def _crew_notes(ship: pb.Ship, turn: int) -> Iterator[str]:
    salvage = ship.salvage
    if salvage.hold.turn > turn:
        yield "It was contested, so its count waits a turn."
    if waking.is_locked_out(salvage):
        is_due = waking.row_in(salvage, turn) >= waking.WEAPONS_ROW
        when = "this turn" if is_due else f"each turn from row {waking.WEAPONS_ROW}"
        yield f"Its weapons are locked out: roll three dice {when}."
