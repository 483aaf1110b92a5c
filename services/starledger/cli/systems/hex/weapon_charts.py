"""The weapons that a design defines for itself, as its sheet prints them."""

from collections.abc import Iterator, Sequence

from starledger import v1 as pb
from starledger.cli.render.sheet_lines import WIDTH, wrapped
from starledger.common.amounts import figure
from starledger.common.words import count

_LABEL, _CELL = 12, 7
_ACROSS = (WIDTH - _LABEL) // _CELL


def own_weapons(design: pb.HexDesign) -> Iterator[str]:
    for weapon in design.own_weapons:
        yield from wrapped(f"{weapon.name}: {', '.join(_traits(weapon))}", "    ")
        yield from _chart("Range", weapon.chart, weapon.dice)
        yield from _chart("Overload", weapon.overload_chart, weapon.dice)


def _traits(weapon: pb.WeaponDesign) -> list[str]:
    traits = {
        f"arms for {' + '.join(map(str, weapon.arming))}": weapon.arming,
        f"holds for {weapon.hold}": weapon.HasField("hold"),
        f"overloads for {weapon.overload}": weapon.overload,
        "cools for a turn": weapon.cools,
        f"{figure(weapon.capacitor)} from the capacitor": weapon.capacitor,
        f"{count(weapon.shots, 'shot')} a turn": weapon.shots,
        f"lost on a {weapon.destroyed_by} hit": True,
        f"repair {weapon.repair}": True,
    }
    return [trait for trait, has in traits.items() if has]


def _span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}-{last}"


def _chart(title: str, chart: Sequence[pb.WeaponBand], dice: int) -> Iterator[str]:
    for bands in (chart[start : start + _ACROSS] for start in range(0, len(chart), _ACROSS)):
        rows = {title: [_span(band.first, band.last) for band in bands]}
        if bands[0].hits_on:
            rows["Hit"] = [_span(dice, band.hits_on) for band in bands]
        for row in range(len(bands[0].damage)):
            label = "Damage" if bands[0].hits_on else f"Roll {dice + row}"
            rows[label] = [str(band.damage[row]) for band in bands]
        for label, cells in rows.items():
            yield f"  {label}".ljust(_LABEL) + "".join(cell.rjust(_CELL) for cell in cells)
