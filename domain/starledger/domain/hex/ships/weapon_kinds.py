"""The kinds of weapon, and the types of drone."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from starledger import v1 as pb
from starledger.domain.hex.fire import charts
from starledger.domain.hex.fire.charts import OVERLOAD_RANGE, Chart

Load: TypeAlias = pb.Load.ValueType
STANDARD, OVERLOAD = pb.LOAD_UNSPECIFIED, pb.LOAD_OVERLOAD
QUARTER_TURN = 8
MOST_WEB_ENERGY = MOST_ESG_ENERGY = 5
ENERGY_PER_PULSE = 2


class Family(Enum):
    """Weapons that need code of their own. The rest of what tells them apart is in `Kind`."""

    PHASER = auto()
    GUN = auto()
    """Armed on the form, and fired by its chart."""
    FIGHTER_FUSION = auto()
    PHOTON = auto()
    PLASMA = auto()
    RACK = auto()
    ANTI_DRONE = auto()
    WEB = auto()
    ESG = auto()
    PPD = auto()


HEAVY = (Family.GUN, Family.PHOTON, Family.PLASMA, Family.WEB, Family.PPD)
"""Those that are fired with the charge that they hold."""
SEEKING = (Family.RACK, Family.PLASMA)
UNFIRED = (Family.RACK, Family.ESG)
"""Those that have no direct fire."""


class Hit(StrEnum):
    """The results of damage allocation that destroy weapons."""

    PHASER = "Phaser"
    TORP = "Torp"
    DRONE = "Drone"


@dataclass(frozen=True, slots=True)
class Cycle:
    """What a heavy weapon takes from the energy form."""

    turns: tuple[int, ...]
    """The payment on each turn of arming."""
    hold: int | None = None
    """For each turn that it is kept ready, if it can be."""
    raised: Mapping[Load, int] = field(default_factory=dict)
    """The last payment for each load but the standard one."""
    rolls_over: bool = False
    """If it is not fired, it needs only its last payment again."""
    cools: bool = False
    """It cannot be armed on the turn after it fired."""

    def last_payment(self, load: Load) -> int:
        return self.raised.get(load, self.turns[-1])


@dataclass(frozen=True, slots=True, eq=False)
class Kind:
    name: str
    family: Family
    tag: str
    """The start of its name on a sheet."""
    hit: Hit
    repair: int
    """Points of continuous repair."""
    rule: str
    """Its row on the rules page."""
    cycle: Cycle | None = None
    charts: Mapping[Load, Chart] = field(default_factory=dict)
    """Of its direct fire."""
    dice: int = 1
    envelops: bool = False
    """It strikes every shield, before or after the other weapons."""
    pulses: int = 0
    """For a PPD: the impulses for which a standard load fires."""
    shot: Fraction = Fraction(0)
    """For a phaser: the energy of one shot."""
    per_turn: int = 1
    gap: int = QUARTER_TURN
    """The impulses between uses."""
    burst: int = 1
    """The uses that fit within one gap."""
    rack: "Rack | None" = None
    pellets: int = 0
    """For a plasma launcher: the type Fs of its shotgun."""


@dataclass(frozen=True, slots=True)
class Rack:
    spaces: int
    drones: tuple[str, ...] | None = None
    """The types that it takes, the usual one first, unless it takes all."""
    round: Kind | None = None
    """What else it can hold. That gives it a defensive mode, with a use on every impulse."""
    round_spaces: Fraction = Fraction(1)
    usual_rounds: int = 0
    activation: Fraction = Fraction(0)
    """The energy that a round needs once it is reloaded."""
    has_reloads: bool = True


def _phaser(mark: str, repair: int, shot: str, shots: int = 1) -> Kind:
    name = f"phaser-{mark}"
    return Kind(
        name,
        Family.PHASER,
        "ph",
        Hit.PHASER,
        repair,
        "phasers",
        charts={STANDARD: Chart(charts.PHASERS[name])},
        shot=Fraction(shot),
        per_turn=shots,
        burst=shots,
    )


def _rack(letter: str, rack: Rack, per_turn: int = 1, gap: int = QUARTER_TURN) -> Kind:
    return Kind(
        f"rack-{letter}",
        Family.RACK,
        "rack",
        Hit.DRONE,
        3,
        "launch",
        per_turn=per_turn,
        gap=gap,
        rack=rack,
    )


def _plasma(letter: str, repair: int, cycle: Cycle | None, pellets: int = 0) -> Kind:
    name = f"plasma-{letter}"
    halved = {flown: warhead // 2 for flown, warhead in charts.PLASMA[name].items()}
    bolt = Chart(hits=charts.BOLT_HITS, damage=halved)
    return Kind(
        name,
        Family.PLASMA,
        "plasma",
        Hit.TORP,
        repair,
        "bolt",
        cycle,
        {STANDARD: bolt},
        pellets=pellets,
    )


def _twice(payment: int) -> dict[Load, int]:
    return dict.fromkeys((pb.LOAD_ENVELOPING, pb.LOAD_SHOTGUN), 2 * payment)


_PLASMA_RACK = Kind(
    "plasma-d",
    Family.RACK,
    "plasma",
    Hit.TORP,
    6,
    "plasma-d",
    rack=Rack(4, (), _plasma("d", 0, None), usual_rounds=4, activation=Fraction(1, 2)),
)
_PHOTON = Kind(
    "photon",
    Family.PHOTON,
    "photon",
    Hit.TORP,
    8,
    "photon",
    cycle=Cycle((2, 2), hold=1),
    charts={
        STANDARD: Chart(hits=charts.PHOTON_HITS, damage={30: charts.PHOTON_WARHEAD}, nearest=2),
        OVERLOAD: Chart(hits=charts.PHOTON_HITS, damage={OVERLOAD_RANGE: charts.PHOTON_WARHEAD}),
        pb.LOAD_PROXIMITY: Chart(
            hits=charts.PROXIMITY_HITS,
            damage={30: charts.PROXIMITY_WARHEAD},
            nearest=charts.PROXIMITY_FROM,
        ),
    },
)
DISRUPTOR = Kind(
    "disruptor",
    Family.GUN,
    "disruptor",
    Hit.TORP,
    8,
    "disruptor",
    cycle=Cycle((2,), raised={OVERLOAD: 4}),
    charts={
        STANDARD: Chart(hits=charts.DISRUPTOR_HITS, damage=charts.DISRUPTOR, nearest=1),
        OVERLOAD: Chart(hits=charts.DISRUPTOR_HITS, damage=charts.DISRUPTOR_OVERLOAD, feedback=2),
    },
)
FUSION = Kind(
    "fusion",
    Family.GUN,
    "fusion",
    Hit.TORP,
    6,
    "fusion",
    cycle=Cycle((2,), hold=1, raised={OVERLOAD: 4, pb.LOAD_SUICIDE: 7}, cools=True),
    charts={
        STANDARD: Chart(charts.FUSION),
        OVERLOAD: Chart(charts.FUSION_OVERLOAD, farthest=OVERLOAD_RANGE),
        pb.LOAD_SUICIDE: Chart(charts.FUSION_SUICIDE, farthest=OVERLOAD_RANGE),
    },
)
FIGHTER_FUSION = replace(
    FUSION,
    family=Family.FIGHTER_FUSION,
    rule="fighter-fusion",
    cycle=None,
    charts={STANDARD: Chart(charts.FUSION, farthest=10)},
    per_turn=2,
)
"""What a fighter means by "fusion" (J4.83)."""
FUSION_CHARGES, ONE_CHARGE_RANGE = 2, 3
_HELLBORE = Kind(
    "hellbore",
    Family.GUN,
    "hellbore",
    Hit.DRONE,
    10,
    "hellbore",
    cycle=Cycle((3, 3), raised={OVERLOAD: 6}, rolls_over=True),
    charts={
        STANDARD: Chart(hits=charts.HELLBORE_HITS, damage=charts.HELLBORE, nearest=1),
        OVERLOAD: Chart(hits=charts.HELLBORE_HITS, damage=charts.HELLBORE_OVERLOAD),
    },
    dice=2,
    envelops=True,
)
_ANTI_DRONE = Kind("anti-drone", Family.ANTI_DRONE, "add", Hit.DRONE, 3, "anti-drone", gap=1)
_WEB_CASTER = Kind(
    "web-caster", Family.WEB, "caster", Hit.DRONE, 10, "web-fist", Cycle((MOST_WEB_ENERGY,))
)
_ESG = Kind("esg", Family.ESG, "esg", Hit.DRONE, 10, "esg", Cycle((MOST_ESG_ENERGY,), hold=0))
_PULSE = Chart(
    hits=charts.PPD_HITS,
    damage={longest: sum(parts) for longest, parts in charts.PPD_SPLASH.items()},
    nearest=charts.PPD_FROM,
)
_PPD = Kind(
    "ppd",
    Family.PPD,
    "ppd",
    Hit.DRONE,
    10,
    "ppd",
    cycle=Cycle((4, 4), hold=2, raised={OVERLOAD: 8}),
    charts={STANDARD: _PULSE, OVERLOAD: replace(_PULSE, farthest=OVERLOAD_RANGE)},
    dice=2,
    pulses=4,
)

KINDS = {
    kind.name: kind
    # From the least valuable to the most.
    for kind in (
        _ANTI_DRONE,
        _phaser("3", 2, "1/2"),
        _phaser("2", 4, "1"),
        _rack("f", Rack(4, has_reloads=False)),
        _rack("a", Rack(4)),
        _rack("e", Rack(4, drones=("VI-M", "VI", "VI-F")), per_turn=4),
        _rack("c", Rack(4), per_turn=2, gap=12),
        _rack("b", Rack(6)),
        _rack("g", Rack(4, round=_ANTI_DRONE, round_spaces=Fraction(1, 2), usual_rounds=4)),
        _phaser("g", 6, "1/4", shots=4),
        _phaser("1", 5, "1"),
        FUSION,
        _PLASMA_RACK,
        _plasma("f", 8, Cycle((1, 1, 3), hold=0)),
        DISRUPTOR,
        _PHOTON,
        _phaser("4", 10, "2"),
        _plasma("g", 10, Cycle((2, 2, 3), hold=1, raised=_twice(3)), pellets=2),
        _ESG,
        _WEB_CASTER,
        _HELLBORE,
        _PPD,
        _plasma("s", 10, Cycle((2, 2, 4), hold=2, raised=_twice(4)), pellets=3),
        _plasma("r", 10, Cycle((2, 2, 5), raised=_twice(5)), pellets=5),
    )
}
_WORTH = {kind: place for place, kind in enumerate(KINDS.values())}


def worth_of(kind: Kind) -> int:
    """Its place in the order of value. One that is not in that goes by its cost of repair."""
    if kind in _WORTH:
        return _WORTH[kind]
    return max((_WORTH[each] for each in _WORTH if each.repair <= kind.repair), default=0)


class Drone(NamedTuple):
    speed: int
    turns: int
    warhead: int
    toughness: int
    """The damage that kills it."""
    spaces: Fraction
    self_guiding: bool = False
    warhead_on_pf: int = 0
    warhead_on_craft: int = 0
    """Where they differ."""


_STANDARD = {
    "I": Drone(8, 3, 12, 4, Fraction(1)),
    "II": Drone(12, 2, 12, 4, Fraction(1)),
    "III": Drone(12, 25, 12, 4, Fraction(1), self_guiding=True),
    "IV": Drone(8, 3, 24, 6, Fraction(2)),
    "V": Drone(12, 2, 24, 6, Fraction(2)),
    "VI": Drone(12, 1, 2, 3, Fraction(1, 2), warhead_on_pf=4, warhead_on_craft=8),
}
_ENGINES = {"M": 20, "F": 32}
DRONES = {
    **_STANDARD,
    **{
        f"{name}-{engine}": drone._replace(speed=speed)
        for name, drone in _STANDARD.items()
        for engine, speed in _ENGINES.items()
    },
    "CADET": Drone(32, 3, 6, 4, Fraction(1)),
}
USUAL_DRONE, CADET_DRONE = "I-M", "CADET"
