"""Which of a ship's weapons a step means."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from starledger.common.refusal import illegal
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.energy.arming import charge_of
from starledger.domain.hex.fire.modes import raised_loads
from starledger.domain.hex.fire.shots import OVERLOADED
from starledger.domain.hex.ships.design import Design, Weapon
from starledger.domain.hex.ships.weapon_groups import ALL, group
from starledger.domain.hex.ships.weapon_kinds import SEEKING, Family

OVERLOADS = "overloads"
ONE_DRONE = "drone"
TRACTORS, WEASEL, ESG = "tractors", "weasel", "esg"

_GROUPS: dict[str, Callable[[Weapon], bool]] = {
    "phasers": lambda weapon: weapon.family is Family.PHASER,
    "drones": lambda weapon: weapon.family is Family.RACK and not weapon.is_plasma_rack,
    "anti-drones": lambda weapon: weapon.fires_as.family is Family.ANTI_DRONE,
    "bolts": lambda weapon: weapon.fires_as.family is Family.PLASMA,
}


class Choice(NamedTuple):
    named: Sequence[Weapon]
    """Each of these must be used, or none is."""
    grouped: Sequence[Weapon]
    """Of these, whichever can."""


def means(word: str, plural: str) -> bool:
    return word in (plural, plural.removesuffix("s"))


@lru_cache(maxsize=4096)
def _members(design: Design, word: str) -> tuple[Weapon, ...]:
    weapons = design.weapons
    if means(word, OVERLOADS):
        return tuple(each for each in weapons.values() if raised_loads(each))
    for name, covers in _GROUPS.items():
        if means(word, name):
            return tuple(filter(covers, weapons.values()))
    covered = group(word, {name: weapon.kind for name, weapon in weapons.items()})
    return tuple(weapons[name] for name in covered or ())


def members(ship: Ship, word: str, *, seeking: bool = False) -> list[Weapon]:
    """Of a group, destroyed or not. "all" leaves out bolts, which throw away half a torpedo."""
    found = _members(ship.design, word)
    if seeking:
        return [each for each in found if each.family in SEEKING]
    if word == ALL:
        return [each for each in found if each.family not in (*SEEKING, Family.ESG)]
    is_drones = means(word, "drones")
    return [x for x in found if x.fires_as.family is not Family.RACK and not is_drones]


def is_overloaded(ship: Ship, weapon: Weapon) -> bool:
    return charge_of(ship, weapon).load in OVERLOADED


def chosen(ship: Ship, words: Iterable[str], *, seeking: bool = False) -> Choice:
    named, grouped = [], list[Weapon]()
    for word in words:
        if weapon := ship.design.weapons.get(word):
            named.append(weapon)
        else:
            found = members(ship, word, seeking=seeking)
            grouped += (x for x in found if not means(word, OVERLOADS) or is_overloaded(ship, x))
    return Choice(named, [each for each in dict.fromkeys(grouped) if each not in named])


def generators(ship: Ship, words: Iterable[str]) -> list[Weapon]:
    """The ESGs among what these words mean."""
    named, grouped = chosen(ship, words) if ship.design.generators else ((), ())
    return [each for each in (*named, *grouped) if each.family is Family.ESG]


def require_weapons(ship: Ship, word: str, *, seeking: bool = False) -> None:
    """That the word means something on this ship."""
    if weapon := ship.design.weapons.get(word):
        if not seeking or weapon.family in SEEKING:
            return
    elif members(ship, word, seeking=seeking):
        return
    if word != ALL and (weapon or members(ship, word, seeking=not seeking)):
        right, wrong = ("fire", "launch") if seeking else ("launch", "fire")
        raise illegal("launch", "plan", f'{ship.name} cannot {wrong} {word}. Write "{right}".')
    raise ship.no_such_weapon(word, "plan")
