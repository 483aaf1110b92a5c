"""A system in words, such as "beam class 2 FP F FS", for sheets and ship files."""

from starledger import v1 as pb
from starledger.domain.thrust.ships.design import ARCS, CLASSED, FIGHTERS_IN_A_GROUP, Kind

RATING_WORDS = {
    **dict.fromkeys(CLASSED, "class"),
    Kind.MAGAZINE: "salvos",
    Kind.HANGAR: "fighters",
    Kind.HOLD: "mass",
    Kind.FTL: "tug",
}
IMPROVED_WORDS = {
    Kind.MAGAZINE: "extended",
    Kind.RACK: "extended",
    Kind.HANGAR: "fast",
    Kind.SENSORS: "superior",
    Kind.ECM: "area",
}
USUAL_RATINGS = {Kind.MAGAZINE: 2, Kind.HANGAR: FIGHTERS_IN_A_GROUP}
ALL_ROUND = "360"


def described(system: pb.ThrustSystem) -> str:
    """A checked system's line, without a number, names or a label."""
    kind = Kind(system.kind)
    rated = kind in RATING_WORDS and (system.rating or kind in USUAL_RATINGS)
    words = (
        kind,
        f"{RATING_WORDS[kind]} {system.rating}" if rated else "",
        IMPROVED_WORDS[kind] if system.improved else "",
        *system.fighter_types,
        system.setting,
        ALL_ROUND if len(system.arcs) == len(ARCS) else " ".join(system.arcs),
        f"from {system.magazine}" if system.magazine else "",
    )
    return " ".join(filter(None, words))
