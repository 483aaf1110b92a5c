"""A hex ship's sheet, drawn in ASCII so that any terminal or printer can show it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest

from starledger import v1 as pb
from starledger.cli.render.sheet_lines import (
    MARKED,
    WIDTH,
    banner,
    fives,
    labelled,
    left,
    sheet,
    wrapped,
)
from starledger.cli.systems.hex.weapon_charts import own_weapons
from starledger.common.amounts import amount
from starledger.common.words import listed

_IN_A_ROW = 15
_LABEL = 18
_LABELS = {
    "apr": "APR",
    "awr": "AWR",
    "uim": "UIM",
    "derfacs": "DERFACS",
    "excess": "Excess damage",
    "booster-pack": "Booster packs",
}
_OUTLINE = ("/\\", "/  \\", "| () |", "|    |", "_/|    |\\_", "| |____| |", "|_|    |_|")


def draw(
    design: pb.HexDesign, layout: pb.HexLayout, damage: pb.Damage | None = None, title: str = ""
) -> str:
    """With any damage crossed out. `title` is the ship's name."""
    marks = damage or pb.Damage()
    sections = {
        "Shields": _shields(design, marks),
        "Systems": _systems(design, layout, marks),
        "Inert: these only take hits": _inert(design, marks),
        "Weapons": weapons(design, marks),
        "Its own weapons": own_weapons(design),
        "Fighters": _fighters(design),
        "Tracks": _tracks(design, marks),
        f"Turn mode {design.turn_mode}": _turn_modes(layout),
        "Refits": _refits(design),
    }
    return sheet(_heading(design, layout, marks, title), sections)


def _rows(boxes: int, marked: int) -> list[str]:
    groups, across = fives(boxes, marked), _IN_A_ROW // 5
    return [" ".join(groups[start : start + across]) for start in range(0, len(groups), across)]


def _heading(
    design: pb.HexDesign, layout: pb.HexLayout, marks: pb.Damage, title: str
) -> Iterator[str]:
    name = f"{title}, {design.name} class" if title else design.name
    name += f" ({design.navy})" if design.navy else ""
    yield from banner(name, f"{layout.band}, BPV {design.bpv}")
    yield from wrapped(design.notes)
    traits = {
        "Cadet scale": design.cadet,
        "Nimble": layout.nimble,
        f"Cloak {design.cloak} energy": design.cloak,
        f"Built-in ECM {design.ecm}": design.ecm,
        "Doubles engines": design.engine_doubling,
        f"Flotilla of {design.flotilla}": design.flotilla > 1,
        "CRIPPLED": marks.crippled,
    }
    figures = (
        f"Size class {design.size_class}",
        f"Move cost {amount(design.move_cost)}",
        f"Breakdown {design.breakdown}{'-6' if design.breakdown < 6 else ''}",
        f"Explosion {design.explosion}",
    )
    people = (
        f"Crew {left(design.crew, marks.crew)}",
        f"Boarding parties {left(design.boarding_parties, marks.boarding_parties)}",
        *(trait for trait, has in traits.items() if has),
    )
    for row in (figures, people):
        yield from wrapped("   ".join(row))


def _beside(*columns: Sequence[str], width: int) -> Iterator[str]:
    for cells in zip_longest(*columns, fillvalue=""):
        yield "".join(cell.ljust(width) for cell in cells)


def _shields(design: pb.HexDesign, marks: pb.Damage) -> Iterator[str]:
    one, two, three, four, five, six = (
        [f"#{number}: {left(boxes, marked)}", *_rows(boxes, marked)]
        for number, (boxes, marked) in enumerate(
            zip(design.shields, [*marks.shields, *[0] * 6], strict=False), 1
        )
    )
    height = max(map(len, (two, three, five, six)))
    port, starboard = (
        [*fore, *[""] * (height + 1 - len(fore)), *aft] for fore, aft in ((six, five), (two, three))
    )
    above = max(height - len(_OUTLINE) // 2, 0)
    outline = [""] * above + [line.center(16) for line in _OUTLINE]
    for row in (([], [*one, ""], []), (port, outline, starboard), ([], ["", *four], [])):
        yield from (" " * 8 + line for line in _beside(*row, width=24))


def _systems(design: pb.HexDesign, layout: pb.HexLayout, marks: pb.Damage) -> Iterator[str]:
    lines: list[str] = []
    for box in layout.systems:
        boxes, marked = design.boxes[box], marks.boxes.get(box, 0)
        label = _LABELS.get(box, box.replace("-", " ").capitalize())
        lead = f"{label:<{_LABEL}}{max(boxes - marked, 0):>3} "
        rows = enumerate(_rows(boxes, marked))
        lines += ((" " * len(lead) if number else lead) + row for number, row in rows)
    split = (len(lines) + 1) // 2
    while split < len(lines) and lines[split].startswith(" "):
        split += 1
    return _beside(lines[:split], lines[split:], width=WIDTH // 2 + 1)


def _inert(design: pb.HexDesign, marks: pb.Damage) -> Iterator[str]:
    marked = marks.boxes.get("inert", 0)
    for name, boxes in sorted(design.inert.items()):
        yield from labelled(name, fives(boxes, marked), _LABEL + 4, " ")
        marked = max(marked - boxes, 0)


def _description(mount: pb.Mount) -> str:
    """As a ship file would say it."""
    runs = ((len(list(run)), drone) for drone, run in groupby(mount.drones))
    words = (
        mount.kind,
        mount.arc if mount.arc != "360" or not (mount.drones or mount.rounds) else "",
        f"range {mount.range}" if mount.range else "",
        f"rounds {mount.rounds}" if mount.rounds else "",
        *(drone if number == 1 else f"{number}x{drone}" for number, drone in runs),
        f"group {mount.group}" if mount.group else "",
    )
    return " ".join(filter(None, words))


def _alike(mounts: Iterable[pb.Mount]) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for mount in mounts:
        names.setdefault(_description(mount), []).append(mount.name)
    return names


def weapons(design: pb.HexDesign, marks: pb.Damage) -> Iterator[str]:
    for description, names in _alike(design.weapons).items():
        boxes = (f"[{MARKED if name in marks.weapons else ' '}] {name}" for name in names)
        yield from labelled(description, boxes, 32, "  ")


def _tracks(design: pb.HexDesign, marks: pb.Damage) -> Iterator[str]:
    tracks = {
        "sensor": design.sensor,
        "scanner": design.scanner,
        "damage-control": design.damage_control,
    }
    for track, numbers in tracks.items():
        marked = marks.boxes.get(track, 0)
        boxes = (f"[{MARKED if at < marked else number}]" for at, number in enumerate(numbers))
        yield from labelled(track.replace("-", " ").capitalize(), boxes, _LABEL + 4)


def _turn_modes(layout: pb.HexLayout) -> Iterator[str]:
    speeds, modes = "Speed".ljust(_LABEL + 4), "Hexes straight".ljust(_LABEL + 4)
    for mode, faster in zip_longest(layout.turn_modes, layout.turn_modes[1:]):
        speeds += (f"{mode.speed}-{faster.speed - 1}" if faster else f"{mode.speed}+").ljust(7)
        modes += str(mode.hexes).ljust(7)
    yield from (speeds, modes)


def _fighters(design: pb.HexDesign) -> Iterator[str]:
    for each in design.fighters:
        arms = listed([f"{len(names)} {kind}" for kind, names in _alike(each.weapons).items()])
        line = f"{each.count} of speed {each.speed}, destroyed by {each.damage} damage: {arms}"
        yield from wrapped(line, "    ")


def refit_told(refit: pb.Refit) -> str:
    changes = [f"{boxes:+} {box}" for box, boxes in sorted(refit.boxes.items()) if boxes]
    if any(refit.shields):
        changes.insert(0, "shields " + " ".join(f"{boxes:+}" for boxes in refit.shields))
    if refit.remove:
        changes.append(f"removes {listed(refit.remove)}")
    changes += (f"adds {len(names)} {kind}" for kind, names in _alike(refit.weapons).items())
    return f"{refit.name} ({refit.bpv:+} BPV): {'; '.join(changes) or 'no change'}"


def _refits(design: pb.HexDesign) -> Iterator[str]:
    for refit in design.refits:
        yield from wrapped(refit_told(refit), "    ")
