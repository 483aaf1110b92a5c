"""Full Thrust's tables, as data."""

from starledger import v1 as pb
from starledger.domain.game.contracts.charts import ROLLS, table
from starledger.domain.thrust.damage.hull import threshold
from starledger.domain.thrust.fighters.strikes import damage_chart
from starledger.domain.thrust.fire import wave_gun
from starledger.domain.thrust.fire.flak import FLAK
from starledger.domain.thrust.fire.weapons import BEAM_DAMAGE, PULSERS, range_bands
from starledger.domain.thrust.ships.design import USUAL_ROWS, Kind
from starledger.domain.thrust.ships.fighter_types import STANDARD, TYPES, fighters_of
from starledger.domain.thrust.space.geometry import ARC_DEGREES

_CLASSES = range(1, 5)
_LIMIT = "A ruling says which band has a target that is exactly on a limit."


def _bands(kind: Kind, rating: int = 0) -> list[tuple[int, int]]:
    """How far each reaches, and the weapon's strength in it."""
    width, strengths = range_bands(pb.ThrustSystem(kind=kind, rating=rating))
    return [(width * band, strength) for band, strength in enumerate(strengths, 1)]


def _weapons() -> list[pb.RulesTable]:
    beams = ((rating, *band) for rating in _CLASSES for band in _bands(Kind.BEAM, rating))
    torpedoes = ((reach, 7 - faces) for reach, faces in _bands(Kind.TORPEDO))
    k_guns = ((reach, 7 - faces) for reach, faces in _bands(Kind.K_GUN))
    waves = ((wave_gun.BAND * band, *each) for band, each in enumerate(wave_gun.TEMPLATES, 1))
    return [
        table(
            "thrust/beam-dice",
            "Beam batteries",
            ["Class", "Up to MU", "Dice"],
            beams,
            f"Higher classes go on likewise. {_LIMIT}",
        ),
        table(
            "thrust/beam-damage",
            "Beam damage",
            ["Screens", *ROLLS],
            ((screens, *faces) for screens, faces in enumerate(BEAM_DAMAGE)),
            "With rerolls, a 6 earns another die, which ignores screens and armour.",
        ),
        table("thrust/torpedo", "Pulse torpedo", ["Up to MU", "Hits from"], torpedoes, _LIMIT),
        table(
            "thrust/submunition",
            "Submunition pack",
            ["Up to MU", "Dice"],
            _bands(Kind.SUBMUNITION),
            _LIMIT,
        ),
        table("thrust/wave-gun", "Wave gun", ["Up to MU", "Diameter", "Dice"], waves),
        table(
            "thrust/point-defence",
            "Point defence",
            ["Weapon", *ROLLS],
            ((each.title, *each.craft) for each in FLAK.values()),
            "Fighters or missiles killed.",
        ),
        table(
            "thrust/heavy-fighter-defence",
            "Point defence against heavy fighters",
            ["Weapon", *ROLLS],
            ((each.title, *each.heavy) for each in FLAK.values()),
        ),
        table(
            "thrust/bolt-defence",
            "Point defence against a plasma bolt",
            ["Weapon", *ROLLS],
            ((each.title, *each.bolt) for each in FLAK.values() if each.bolt),
            "Classes taken off.",
        ),
        table("thrust/k-gun", "K-gun", ["Up to MU", "Hits from"], k_guns, _LIMIT),
        table(
            "thrust/pulser",
            "Pulser",
            ["Setting", "Up to MU", "Dice"],
            ((setting, each.width, *each.strengths) for setting, each in PULSERS.items()),
        ),
    ]


def _fighters() -> list[pb.RulesTable]:
    types = {"standard": STANDARD} | {name: fighters_of((name,)) for name in TYPES}
    return [
        table(
            "thrust/fighters",
            "Fighters",
            ["Type", "Points for six", "Moves MU", "Endurance"],
            ((name, each.points, each.reach, each.endurance) for name, each in types.items()),
        ),
        table(
            "thrust/fighter-attacks",
            "Fighters against ships",
            ["Type", *ROLLS],
            ((name, *damage_chart(each)) for name, each in types.items()),
            "Damage with no screens. Torpedoes ignore screens, and are fired once in a game.",
        ),
        table(
            "thrust/dogfights",
            "Dogfights",
            ["Type", *ROLLS],
            ((name, *each.against(STANDARD)) for name, each in types.items()),
            "Fighters killed. A 4, after an interceptor adds its 1, does nothing to heavy ones.",
        ),
    ]


def tables() -> list[pb.RulesTable]:
    return [
        *_weapons(),
        *_fighters(),
        table(
            "thrust/thresholds",
            "Threshold checks",
            ["Hull row", "Lost from"],
            ((row, threshold(row)) for row in range(1, USUAL_ROWS)),
            "One less for each further row that is passed at once, and one more for a core system.",
        ),
        table(
            "thrust/vector-orders",
            "Vector orders",
            ["Order", "Effect", "Cost"],
            [
                ("MDn", "n MU ahead", "n thrust"),
                ("TPn, TSn", "Faces n points to port or starboard", "1 thruster point"),
                ("PPn, PSn, PRn", "n MU to port, starboard or astern", "n thruster points"),
            ],
            "With movement=vector. A ship has half its thrust again in thruster points.",
        ),
        table(
            "thrust/arcs",
            "Arcs",
            ["Arc", "From", "To"],
            ((arc, *degrees) for arc, degrees in ARC_DEGREES.items()),
            "In degrees clockwise from the bow.",
        ),
    ]
