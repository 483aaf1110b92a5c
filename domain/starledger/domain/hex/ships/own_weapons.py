"""The direct-fire weapons that a design defines for itself: checking one, and making it a kind."""

import re
from collections.abc import Sequence
from functools import lru_cache

from starledger import v1 as pb
from starledger.common.amounts import amount, spelled, typed_amount
from starledger.common.refusal import Refusal, bad_value, require_within
from starledger.common.words import clean_name, fold
from starledger.domain.hex.fire.charts import Chart
from starledger.domain.hex.ships.weapon_groups import ALL
from starledger.domain.hex.ships.weapon_kinds import (
    KINDS,
    OVERLOAD,
    STANDARD,
    Cycle,
    Family,
    Hit,
    Kind,
)

RULE = "own-weapons"
MOST_OWN_WEAPONS = 8
MOST_TURNS, MOST_SHOTS = 4, 4
MOST_ENERGY, MOST_REPAIR = 100, 100
MOST_COLUMNS, LONGEST_RANGE, MOST_DAMAGE = 20, 100, 200
PHASER_REPAIR, HEAVY_REPAIR = 5, 8

_HITS = {fold(hit): hit for hit in Hit}
_TAKEN = {
    *KINDS,
    *(word for kind in KINDS.values() for word in (kind.tag, kind.name.rpartition("-")[0])),
    *(ALL, "overload", "drone", "bolt", "shuttle", "fighter", "shield", "weasel", "tractor"),
}
"""In an order, these already mean something."""


def _is_taken(word: str) -> bool:
    return bool({word, word.removesuffix("s")} & _TAKEN)


def check_own_weapons(weapons: Sequence[pb.WeaponDesign]) -> None:
    """Tidy each and fill its blanks, or refuse it, naming the field."""
    what = "The number of a ship's own weapons"
    require_within(len(weapons), 0, MOST_OWN_WEAPONS, "own_weapons", what)
    for index, weapon in enumerate(weapons):
        try:
            _check(weapon)
            if fold(weapon.name) in (fold(each.name) for each in weapons[:index]):
                raise bad_value("name", f'Two weapons are called "{weapon.name}".')
        except Refusal as refusal:
            raise bad_value(f"own_weapons[{index + 1}].{refusal.field}", refusal.message) from None


def _check(weapon: pb.WeaponDesign) -> None:
    weapon.name = clean_name(weapon.name, "name")
    if _is_taken(fold(weapon.name).replace(" ", "-")):
        raise bad_value("name", f'"{weapon.name}" already means something. Choose another name.')
    if bool(weapon.arming) == bool(weapon.capacitor):
        message = (
            "Give either its arming, as the energy for each turn, or what a shot takes from "
            "the phaser capacitor."
        )
        raise bad_value("arming", message)
    is_phaser = bool(weapon.capacitor)
    (_check_phaser if is_phaser else _check_arming)(weapon)
    weapon.destroyed_by = fold(weapon.destroyed_by[:20] or (Hit.PHASER if is_phaser else Hit.TORP))
    if weapon.destroyed_by not in _HITS:
        raise bad_value("destroyed_by", 'The hit that destroys it is "phaser", "torp" or "drone".')
    weapon.repair = weapon.repair or (PHASER_REPAIR if is_phaser else HEAVY_REPAIR)
    require_within(weapon.repair, 1, MOST_REPAIR, "repair", "The cost of repair")
    weapon.dice = weapon.dice or 1
    require_within(weapon.dice, 1, 2, "dice", "The number of dice")
    _check_chart(weapon.chart, weapon.dice, "chart")
    if weapon.overload_chart and not weapon.overload:
        raise bad_value("overload", "Its chart has an overload, so give the energy for that.")
    if weapon.overload:
        _check_chart(weapon.overload_chart, weapon.dice, "overload_chart")


def _check_phaser(weapon: pb.WeaponDesign) -> None:
    shot = typed_amount(weapon.capacitor, "capacitor")
    if not 0 < shot <= MOST_ENERGY or (4 * shot).denominator > 1:
        message = f"A shot takes from 0.25 to {MOST_ENERGY} energy, in quarters."
        raise bad_value("capacitor", message)
    weapon.capacitor, weapon.shots = spelled(shot), weapon.shots or 1
    require_within(weapon.shots, 1, MOST_SHOTS, "shots", "The number of shots in a turn")
    for field, _ in weapon.ListFields():
        if field.name in ("hold", "overload", "overload_chart", "cools"):
            message = "Only a weapon with an arming is held, overloaded or left to cool."
            raise bad_value(field.name, message)


def _check_arming(weapon: pb.WeaponDesign) -> None:
    require_within(len(weapon.arming), 1, MOST_TURNS, "arming", "The number of turns of arming")
    for energy in weapon.arming:
        require_within(energy, 0, MOST_ENERGY, "arming", "The energy for a turn")
    require_within(weapon.hold, 0, MOST_ENERGY, "hold", "The energy to hold it")
    if weapon.overload and not weapon.arming[-1] < weapon.overload <= 2 * MOST_ENERGY:
        message = (
            f"An overload is paid in place of the last {weapon.arming[-1]} of its arming, so it is "
            f"more than that, and at most {2 * MOST_ENERGY}."
        )
        raise bad_value("overload", message)
    if weapon.shots:
        raise bad_value("shots", "A weapon with an arming fires once each time it is armed.")


def _check_chart(chart: Sequence[pb.WeaponBand], dice: int, field: str) -> None:
    if not chart:
        raise bad_value(field, f"The {field.replace('_', ' ')} is missing.")
    require_within(len(chart), 1, MOST_COLUMNS, field, "The number of columns in a chart")
    start, rolls = chart[0].first, 5 * dice + 1
    for band in chart:
        for distance in (band.first, band.last):
            require_within(distance, 0, LONGEST_RANGE, field, "A range")
        if band.last < band.first:
            raise bad_value(field, f"The ranges {band.first}-{band.last} run backwards.")
        if band.first != start:
            message = (
                f"After range {start - 1}, the next column starts at {start}, not {band.first}."
            )
            raise bad_value(field, message)
        start = band.last + 1
        if bool(band.hits_on) != bool(chart[0].hits_on):
            raise bad_value(field, "Either every column has a roll to hit, or none has.")
        if band.hits_on:
            require_within(band.hits_on, dice, 6 * dice, field, "The highest roll that hits")
        if len(band.damage) != (1 if band.hits_on else rolls):
            message = (
                f"A column has a roll to hit and one damage, or else {rolls}, one for each roll."
            )
            raise bad_value(field, message)
        for damage in band.damage:
            require_within(damage, 0, MOST_DAMAGE, field, "The damage")
    if not any(any(band.damage) for band in chart):
        raise bad_value(field, "This chart does no damage.")


def kinds_of(design: pb.HexDesign) -> dict[str, Kind]:
    """All that it may mount. Its own must have been checked."""
    return KINDS | {each.name: _kind(each.SerializeToString()) for each in design.own_weapons}


@lru_cache(maxsize=1024)
def _kind(encoded: bytes) -> Kind:
    weapon = pb.WeaponDesign.FromString(encoded)
    cycle = Cycle(
        tuple(weapon.arming),
        hold=weapon.hold if weapon.HasField("hold") else None,
        raised={OVERLOAD: weapon.overload} if weapon.overload else {},
        cools=weapon.cools,
    )
    charts = {STANDARD: weapon.chart, OVERLOAD: weapon.overload_chart}
    return Kind(
        name=weapon.name,
        family=Family.GUN if weapon.arming else Family.PHASER,
        tag=_tag(weapon.name),
        hit=_HITS[weapon.destroyed_by],
        repair=weapon.repair,
        rule=RULE,
        cycle=cycle if weapon.arming else None,
        charts={load: _chart(bands) for load, bands in charts.items() if bands},
        dice=weapon.dice,
        shot=amount(weapon.capacitor),
        per_turn=weapon.shots or 1,
        burst=weapon.shots or 1,
    )


def _tag(name: str) -> str:
    """Its first plain word that means nothing else."""
    words = re.findall(r"\b[a-z]{2,16}\b", fold(name))
    return next((word for word in words if not _is_taken(word) and word != "the"), "gun")


def _chart(bands: Sequence[pb.WeaponBand]) -> Chart:
    nearest = bands[0].first
    if not bands[0].hits_on:
        return Chart({band.last: tuple(band.damage) for band in bands}, nearest=nearest)
    hits = {band.last: band.hits_on for band in bands}
    return Chart(hits=hits, damage={band.last: band.damage[0] for band in bands}, nearest=nearest)
