"""The hex rules' charts, as data."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import count

from starledger import v1 as pb
from starledger.domain.game.contracts.charts import ROLLS, Span, Value, bands, spans_from, table
from starledger.domain.hex.damage import charts as damage_charts
from starledger.domain.hex.damage import repair
from starledger.domain.hex.energy import form
from starledger.domain.hex.equipment import boarding, cloak, spheres, transporters
from starledger.domain.hex.fire import charts
from starledger.domain.hex.house_rules import TURN_LENGTH
from starledger.domain.hex.movement import turn_modes
from starledger.domain.hex.movement.impulse_chart import moves_on
from starledger.domain.hex.seekers import strength
from starledger.domain.hex.ships import weapon_kinds
from starledger.domain.hex.ships.weapon_kinds import Cycle, Family
from starledger.domain.hex.shuttles import weasels
from starledger.domain.hex.space import hazards


def _by_roll(name: str, title: str, chart: Mapping[int, charts.Faces]) -> pb.RulesTable:
    rows: list[list[Value]] = [[span, *faces] for span, faces in bands(chart)]
    return table(f"hex/{name}", title, ["Range", *ROLLS], rows, "Damage, by effective range.")


def _by_range(
    name: str, title: str, columns: Mapping[str, Mapping[int, int]], note: str, first: int = 0
) -> pb.RulesTable:
    """Several charts side by side, in the finest bands that any of them has."""
    tops = dict.fromkeys(sorted({top for chart in columns.values() for top in chart}))
    rows = (
        (span, *(charts.column(chart, span.first) for chart in columns.values()))
        for span, _ in bands(tops, first)
    )
    return table(f"hex/{name}", title, ["Range", *columns], rows, note)


def _direct_fire() -> Iterator[pb.RulesTable]:
    for kind, chart in charts.PHASERS.items():
        yield _by_roll(kind, f"Phaser-{kind[-1].upper()}", chart)
    yield _by_roll("fusion", "Fusion beam", charts.FUSION)
    yield _by_roll("fusion-overload", "Fusion beam, overloaded", charts.FUSION_OVERLOAD)
    yield _by_roll("fusion-suicide", "Fusion beam, suicide overload", charts.FUSION_SUICIDE)
    hits = "The highest roll that hits goes by effective range"
    warhead = {max(charts.PHOTON_HITS): charts.PHOTON_WARHEAD}
    yield _by_range(
        "photon",
        "Photon torpedo",
        {"Hits on": charts.PHOTON_HITS, "Damage": warhead},
        f"{hits}. Only an overload fires at a true range of 0 or 1.",
    )
    warhead = {max(charts.PROXIMITY_HITS): charts.PROXIMITY_WARHEAD}
    columns = {"Hits on": charts.PROXIMITY_HITS, "Damage": warhead}
    yield _by_range(
        "photon-proximity", "Proximity photon", columns, f"{hits}.", charts.PROXIMITY_FROM
    )
    note = f"{hits}, and damage by true range. Only an overload fires at range 0."
    columns = {"Hits on": charts.DISRUPTOR_HITS, "Damage": charts.DISRUPTOR}
    yield _by_range(
        "disruptor", "Disruptor", columns | {"Overload": charts.DISRUPTOR_OVERLOAD}, note
    )
    columns = {"Hits on": charts.HELLBORE_HITS, "Damage": charts.HELLBORE}
    columns["Overload"] = charts.HELLBORE_OVERLOAD
    yield _by_range("hellbore", "Hellbore", columns, f"Two dice. {note}")
    parts = enumerate(("Facing shield", "Stronger neighbour", "Weaker neighbour"))
    splash = {name: {top: x[part] for top, x in charts.PPD_SPLASH.items()} for part, name in parts}
    note = f"Two dice for each pulse, until one hits. {hits}, and damage by true range."
    yield _by_range("ppd", "PPD", {"Hits on": charts.PPD_HITS} | splash, note, charts.PPD_FROM)
    energies = [f"{energy} energy" for energy in range(1, weapon_kinds.MOST_ESG_ENERGY + 1)]
    strengths = ((radius, *each) for radius, each in enumerate(spheres.STRENGTHS))
    yield table("hex/esg", "ESG", ["Radius", *energies], strengths, "The strength of its field.")
    note = f"{hits}. It does half of what the torpedo would."
    yield _by_range("plasma-bolt", "Plasma bolt", {"Hits on": charts.BOLT_HITS}, note)
    yield _by_range("web-fist", "Web fist", {"Hits on": charts.WEB_FIST_HITS}, f"{hits}.", 1)
    note = "The highest roll that hits, by true range."
    yield _by_range("anti-drone", "Anti-drone", {"Hits on": charts.ANTI_DRONE_HITS}, note, 1)


def _seeking_weapons() -> Iterator[pb.RulesTable]:
    columns = {f"Plasma-{kind[-1].upper()}": chart for kind, chart in charts.PLASMA.items()}
    yield _by_range("plasma", "Plasma torpedoes", columns, "The warhead, by the hexes flown.")
    yield table(
        "hex/drones",
        "Drones",
        ["Type", "Speed", "Turns", "Warhead", "Killed by", "Spaces", "Self-guiding"],
        (
            (name, d.speed, d.turns, d.warhead, d.toughness, d.spaces, d.self_guiding)
            for name, d in weapon_kinds.DRONES.items()
        ),
    )
    note = "Rolled at impact, with the shift for ECM. Any higher misses."
    yield table("hex/jamming", "Jamming", ["Roll", "Divisor"], bands(strength.JAMMED, 1), note)
    splash = [*bands(weasels.SPLASH), (Span(max(weasels.SPLASH) + 1), weasels.BIGGEST_SPLASH)]
    note = "By the damage that a wild weasel takes, what each unit in its hex does."
    yield table("hex/weasel", "Collateral damage", ["Damage", "Collateral"], splash, note)


def _damage_chart(name: str, title: str, chart: damage_charts.Chart) -> pb.RulesTable:
    width = max(map(len, chart.rows.values()))
    rows: list[list[Value]] = [
        [roll, *(cell.system + "*" * cell.once for cell in cells)]
        for roll, cells in chart.rows.items()
    ]
    columns = ["Roll", *(chr(ord("A") + place) for place in range(width))]
    note = "Read from the left, and then excess damage. A starred cell scores once in a volley."
    return table(f"hex/{name}", title, columns, rows, note)


def _damage() -> Iterator[pb.RulesTable]:
    yield _damage_chart("damage-allocation", "Damage allocation", damage_charts.STANDARD)
    yield _damage_chart("damage-allocation-cadet", "Cadet damage allocation", damage_charts.CADET)
    yield _damage_chart("damage-allocation-pf", "PF damage allocation", damage_charts.PF)
    costs = {str(box): cost for box, cost in repair.COSTS.items()}
    costs |= {name: kind.repair for name, kind in weapon_kinds.KINDS.items()}
    yield table("hex/repair", "Continuous repair", ["Box", "Points"], costs.items())
    rows = zip(count(1), *boarding.CASUALTIES, strict=False)
    yield table("hex/boarding", "Boarding combat", ["Parties", *ROLLS], rows, "Casualty points.")
    raids = (
        (roll, *raid, guarded is None, guarded[1] if guarded else None)
        for roll, raid, guarded in zip(count(1), transporters.RAID, transporters.GUARDED)
    )
    columns = ["Roll", "Box destroyed", "Party returns", "Passes a guard", "Returns from a guard"]
    note = "Against a guard, roll for that first."
    yield table("hex/raids", "Hit-and-run raids", columns, raids, note)


def _movement() -> Iterator[pb.RulesTable]:
    for length in (int(option.value) for option in TURN_LENGTH.options):
        speeds = range(1, length + 1)
        yield table(
            f"hex/impulses-{length}",
            f"Impulse chart, for {length} impulses",
            ["Impulse", *(f"Speed {speed}" for speed in speeds)],
            ((now, *(moves_on(speed, now, length) for speed in speeds)) for now in speeds),
            "Whether a unit moves, by the hexes that it flies in a turn.",
        )
    starts = {**turn_modes.CATEGORIES, "Craft": turn_modes.CRAFT_SPEEDS}
    modes = [f"Mode {mode}" for mode in range(1, max(map(len, starts.values())) + 1)]
    rows: list[list[Value]] = [[name, *spans_from(speeds)] for name, speeds in starts.items()]
    yield table("hex/turn-modes", "Turn modes", ["Category", *modes], rows, "The speeds of each.")
    columns, thresholds = ["Category", "Mode 2 from speed"], turn_modes.CADET_THRESHOLDS
    yield table("hex/turn-modes-cadet", "Cadet turn modes", columns, thresholds.items())
    rocks = ((span, *faces) for span, faces in bands(hazards.ASTEROIDS, endless=True))
    yield table("hex/asteroids", "Asteroids", ["Speed", *ROLLS], rocks, "Damage for each hex.")
    dust = (
        (impulse, Span(band[0], None if band.stop == hazards.ANY_SPEED else band[-1]))
        for impulse, speeds in hazards.DUST.items()
        for band in speeds
    )
    yield table("hex/dust", "Dust", ["Impulse", "Speed"], dust, "When dust does a point.")


def _cycles(family: Family) -> list[tuple[str, Cycle]]:
    kinds = weapon_kinds.KINDS.values()
    return [(kind.name, kind.cycle) for kind in kinds if kind.family is family and kind.cycle]


def _energy() -> Iterator[pb.RulesTable]:
    shields = form.SHIELD_COSTS
    costs = (shields[pb.SHIELD_LEVEL_UNSPECIFIED], shields[pb.SHIELD_LEVEL_MINIMUM])
    rows = zip(count(1), *(map(Decimal, each) for each in (form.LIFE_SUPPORT, *costs)))
    columns = ["Size class", "Life support", "Full shields", "Minimum shields"]
    yield table("hex/housekeeping", "Energy by size class", columns, rows)
    loads = (pb.LOAD_OVERLOAD, pb.LOAD_SUICIDE)
    yield table(
        "hex/arming",
        "Arming",
        ["Weapon", "Standard", "Overload", "Suicide"],
        ((name, x.turns[-1], *map(x.raised.get, loads)) for name, x in _cycles(Family.GUN)),
        "The energy, on the turn of firing.",
    )
    yield table(
        "hex/plasma-arming",
        "Arming plasma",
        ["Launcher", "Turn 1", "Turn 2", "Turn 3", "Hold", "Enveloping"],
        (
            (name, *each.turns, each.hold, each.raised.get(pb.LOAD_ENVELOPING))
            for name, each in reversed(_cycles(Family.PLASMA))
        ),
    )
    for name, chart in (("Range", cloak.RANGE_FACTOR), ("Speed", cloak.SPEED_FACTOR)):
        title = f"Lock-on to a cloaked ship, by {name.lower()}"
        yield table(
            f"hex/cloak-{name.lower()}", title, [name, "Factor"], bands(chart, endless=True)
        )
    divisors = enumerate(cloak.DIVISORS, 1)
    yield table("hex/cloak-damage", "Damage to a cloaked ship", ["Roll", "Divisor"], divisors)


def tables() -> list[pb.RulesTable]:
    return [*_direct_fire(), *_seeking_weapons(), *_damage(), *_movement(), *_energy()]
