"""A unit of the Grave Yard in words: what it is, and how it stands."""

from collections.abc import Iterator

from starledger import v1 as pb
from starledger.common.phrases import track_told
from starledger.common.words import count, listed
from starledger.domain.scenarios.grave_yard import waking
from starledger.domain.scenarios.grave_yard.refereed.deck import card_of
from starledger.domain.thrust.battle_view import Group, Salvo, Ship
from starledger.domain.thrust.fighters.morale import is_shaken
from starledger.domain.thrust.fire.plasma_bolts import blast_radius

_INTENTS = {
    waking.ESCAPES: "runs for the nearest edge",
    waking.HUNTS_BOARDERS: "attacks those who boarded it",
    waking.HUNTS_EVERYBODY: "attacks all comers",
    waking.OBEYS: "obeys those who boarded it",
}


def sentences(*parts: str) -> str:
    return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts if part)


def describe_flight(unit: Group | Salvo, brief: pb.ThrustUnit) -> None:
    strength, brief.identity = "", "Salvo missiles"
    if isinstance(unit, Group):
        state = unit.state
        craft = count(state.craft, " ".join((*unit.types, "fighter")))
        endurance = f"{state.endurance} endurance"
        strength, brief.identity = f"{craft}, with {endurance}", f"{craft}, {endurance}"
        brief.states.extend(["torpedoes fired"] * state.disarmed + ["shaken"] * is_shaken(unit))
        brief.states.extend(
            [f"{count(state.failures, 'attack')} called off"] * bool(state.failures)
        )
    elif unit.bolt:
        brief.identity = f"Class {unit.bolt} plasma bolt"
        radius = blast_radius(unit.battle.house)
        strength = f"a class {unit.bolt} plasma bolt, about to burst on all within {radius} MU"
        brief.blast = radius
    brief.states.extend([f"attacking {unit.target}"] if unit.target else [])
    brief.notes = sentences(strength, *brief.states)


def describe_ship(ship: Ship, brief: pb.ThrustUnit) -> None:
    design, reading, card = ship.design, ship.battle.reading_of(ship), card_of(ship)
    brief.mass = design.mass or reading.mass
    if design.mass:
        points = count(design.points, "point")
        brief.identity, brief.crews = f"{design.name}, {points}", _crews(ship)
        facts = [card.title if card else "", design.name * (design.name != ship.name), points]
        facts += ["a tug"] * ship.is_tug
        notes = ["[secret] " * ship.is_contact + ", ".join(filter(None, facts))]
        notes += [f"aboard: {brief.crews or 'nobody'}"] * bool(ship.seat or brief.crews)
    else:
        cover = "Face down" if ship.part(pb.Salvage).derelict else "Secret sheet"
        brief.identity = cover + f", sensed mass {reading.mass}" * bool(reading.mass)
        brief.sensed = _sensed(reading)
        notes = ["a tug" * ship.is_tug, brief.sensed and f"sensors show {brief.sensed}"]
    states = list(_states(ship))
    brief.states.extend(tag for tag, _ in states if tag)
    brief.notes = sentences(*notes, salvage_told(ship), *(words for _, words in states))


def _crews(ship: Ship) -> str:
    crews = [(by, n) for by, n in ship.parties.items() if n]
    return listed([f"{n} of its own" if by == ship.name else f"{n} of {by}'s" for by, n in crews])


def _sensed(reading: pb.Reading) -> str:
    seen = [f"thrust {reading.thrust}", count(reading.screens, "screen")]
    return listed(seen + [x.name for x in reading.systems]) if reading.HasField("thrust") else ""


def _states(ship: Ship) -> Iterator[tuple[str, str]]:
    """Each as a tag, and at length. Either may be empty."""
    if ship.seat == ship.name and ship.seat not in ship.battle.sides:
        yield "automaton", ""
    elif ship.is_prize and ship.seat:
        yield "prize" if (row := waking_row(ship)) is None else f"prize, row {row}", ""
    yield from _lines(ship)
    yield from (("", words) for words in _damage(ship))
    if ship.is_cloaked:
        turns = (ship.secret(pb.Hideout) or pb.Hideout()).turns
        tag = "cloaked" + f" for {count(turns, 'move')}" * bool(turns)
        yield tag, "cloaked, and shown where it was last seen"
    if ship.true_track != ship.track:
        yield "", f"[secret] It is at {track_told(ship.true_track)}"
    if ship.stance.shrouded:
        yield "shrouded", "under its vapour shroud"
    if resting := listed(ship.stance.resting):
        yield f"{resting} resting", f"resting: {resting}"
    if ship.stance.ecm:
        yield "ECM on", "ECM on"
    if ship.true_track.rolled:
        yield "rolled over", "rolled over"


def _lines(ship: Ship) -> Iterator[tuple[str, str]]:
    if tug := ship.tug:
        yield f"towed by {tug.name}", f"towed by {tug.name}"
    if tow := ship.tow:
        yield f"towing {tow.name}", f"towing {tow.name}, with thrust {ship.thrust()}"
    elif ship.is_tug:
        matched = map(ship.battle.ship, ship.part(pb.Matching).ships)
        loose = [each.name for each in matched if not (each.is_gone or each.tug)]
        yield "tug", f"close enough to tow {listed(loose, 'or')}" if loose else ""


def _damage(ship: Ship) -> Iterator[str]:
    condition, armour = ship.condition, ship.design.armour
    lost, air = list(dict.fromkeys(condition.lost)), condition.life_support_turns
    states = {
        f"armour {armour - condition.armour} of {armour}": condition.armour,
        f"out of action: {listed(lost)}": lost,
        f"life support fails in {count(air, 'turn')}": air,
        "its core is dumped": condition.core_dumped,
        **{f"its {gun} has a charge of {n}": n for gun, n in sorted(condition.charges.items())},
    }
    return (words for words, holds in states.items() if holds)


def _intent(ship: Ship) -> str:
    automaton = ship.part(pb.Salvage).automaton
    return "" if automaton.subdued else _INTENTS.get(automaton.roll, "")


def waking_row(ship: Ship) -> int | None:
    salvage = ship.part(pb.Salvage)
    is_waking = salvage.HasField("hold") and not _intent(ship)
    return waking.row_in(salvage, ship.battle.now.turn) if is_waking else None


def salvage_told(ship: Ship) -> str:
    """Empty for a ship that is neither held as a prize nor a roused automaton."""
    if intent := _intent(ship):
        return f"an automaton that {intent}, from turn {ship.part(pb.Salvage).automaton.turn + 1}"
    if (row := waking_row(ship)) is None:
        return ""
    if ship.allowance.thrust_halves:
        return f"waking row {row}: it may use {waking.allowance_told(ship.allowance)}"
    wakes = ship.battle.now.turn + waking.FIRST_ROW - row
    return f"waking row {row}: nothing works until turn {wakes}"
