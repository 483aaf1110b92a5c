"""Bringing players' ships into a game."""

import re
from collections.abc import Container, Mapping, Sequence
from itertools import count

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.messages import copied
from starledger.common.refusal import bad_value, impossible, inside_field, over_limit
from starledger.common.words import clean_name, fold, listed
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.ships.design import Kind, has_tug_drive
from starledger.domain.thrust.ships.shipyard import checked_design, checked_setting
from starledger.domain.thrust.ships.troops import boarding_factors

_EVERY_PULSER = "all"
_RESERVED_NAME = re.compile(r"(group-|salvo-|derelict )[0-9]+")


def is_reserved(name: str) -> bool:
    """Whether it is of the kind that the referee gives out."""
    return bool(_RESERVED_NAME.fullmatch(fold(name)))


def checked_fleet(
    muster: pb.Muster, others: Sequence[pb.Muster], *, sealed: bool
) -> pb.ThrustFleet:
    """Every ship has a name of its own. In a sealed fleet, a made-up one hides its class."""
    ships = muster.thrust.ships
    taken = {fold(ship.name) for each in others for ship in each.thrust.ships}
    if not ships:
        raise bad_value("ships", "A fleet needs at least one ship.")
    if len(ships) + len(taken) > limits.SHIPS_ON_A_BOARD:
        raise over_limit("ships in a refereed game", limits.SHIPS_ON_A_BOARD, "ships")
    checked, asked_for = pb.ThrustFleet(), {fold(ship.name[:200]) for ship in ships}
    for number, asked in enumerate(ships, 1):
        with inside_field(f"ships[{number}]"):
            design = checked_design(asked.design)
            _set_pulsers(design, asked.pulsers)
            stem = muster.player if sealed else design.name
            name = asked.name or _unused_name(stem, taken | asked_for, numbered=sealed)
            name = _checked_name(name, taken)
        taken.add(fold(name))
        is_tug = asked.tug if asked.HasField("tug") else has_tug_drive(design)
        checked.ships.add(name=name, design=design, tug=is_tug)
    return checked


def _set_pulsers(design: pb.ThrustDesign, asked: Mapping[str, str]) -> None:
    pulsers = {each.name: each for each in design.systems if each.kind == Kind.PULSER}
    settings = {fold(name[:200]): checked_setting(asked[name], "pulsers") for name in sorted(asked)}
    for name in settings:
        if name not in pulsers and (name != _EVERY_PULSER or not pulsers):
            has = f"has {listed(list(pulsers))}" if pulsers else "has no pulsers"
            raise bad_value("pulsers", f'"{name[:40]}" cannot be set, since {design.name} {has}.')
    for name, pulser in pulsers.items():
        pulser.setting = settings.get(name) or settings.get(_EVERY_PULSER, pulser.setting)


def _checked_name(asked: str, taken: Container[str]) -> str:
    name = clean_name(asked, "name")
    if is_reserved(name):
        raise impossible("name", f'A ship cannot be called "{name}". The referee gives such names.')
    if fold(name) in taken:
        raise impossible("name", f'The name "{name}" is taken.')
    return name


def _unused_name(stem: str, taken: Container[str], *, numbered: bool) -> str:
    stem = f"The {stem}" if is_reserved(f"{stem} 1") or is_reserved(stem) else stem[:90]
    names = (f"{stem} {number}" if numbered or number > 1 else stem for number in count(1))
    return next(name for name in names if fold(name) not in taken)


def points_of(muster: pb.Muster) -> int:
    return sum(ship.design.points for ship in muster.thrust.ships)


def outline(muster: pb.Muster) -> pb.Muster:
    """The score needs each ship's points and hull boxes, so those are never secret."""
    public = copied(muster)
    for ship in public.thrust.ships:
        ship.design.CopyFrom(pb.ThrustDesign(points=ship.design.points, hull=ship.design.hull))
    return public


def commission(battle: Battle, seat: str, ship: pb.Privateer, track: pb.Track) -> None:
    name, design, put = ship.name, ship.design, battle.umpire.put
    for part in (track, pb.Colours(seat=seat, tug=ship.tug), pb.Stance()):
        put(name, part)
    launch = pb.Launch(player=seat, ship=name, bpv=design.points, boxes=design.hull, tug=ship.tug)
    if battle.house.closed_sheets:
        put(name, design, seat)
    else:
        launch.mass, launch.thrust = design.mass, design.thrust
        battle.lay_open(name, design, {seat: boarding_factors(design, battle.house)})
    battle.report(launch=launch)
    if design.damaged:
        battle.identify(battle.ship(name))
