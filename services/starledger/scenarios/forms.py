"""The forms of the happenings that several scenarios share, and the means to write others."""

from typing import Any

from starledger import v1 as pb


def form(name: str, title: str, when: str, *fields: pb.FormField, **more: Any) -> pb.HappeningForm:
    return pb.HappeningForm(name=name, title=title, help=when, fields=fields, **more)


def field(name: str, label: str, kind: pb.FieldType.ValueType, **more: Any) -> pb.FormField:
    """Unless it says otherwise, its sheet column and its option are named after it."""
    flags = [] if more.get("position") else [f"--{name.replace('_', '-')}"]
    usual: dict[str, Any] = {"column": name, "flags": flags}
    return pb.FormField(name=name, label=label, type=kind, **usual | more)


def needed(
    name: str, label: str, kind: pb.FieldType.ValueType, position: int, reminder: str, **more: Any
) -> pb.FormField:
    return field(name, label, kind, required=True, position=position, reminder=reminder, **more)


def player(label: str, **more: Any) -> pb.FormField:
    return needed("player", label, pb.FIELD_TYPE_PLAYER, 1, "Choose a player.", **more)


def ship(label: str = "Ship", position: int = 1, name: str = "ship", **more: Any) -> pb.FormField:
    return needed(name, label, pb.FIELD_TYPE_SHIP, position, f"Choose the {label.lower()}.", **more)


def _boxes(name: str, **more: Any) -> pb.FormField:
    flags = f"--{name}", f"-{name[0]}"
    return field(name, name.title(), pb.FIELD_TYPE_COUNT, flags=flags, **more)


def _facing(**more: Any) -> pb.FormField:
    return field("facing", "Facing", pb.FIELD_TYPE_TEXT, choices=list("ABCDEF"), **more)


OWN_SHIP = ship(own=True)
ANY_PLAYER = needed("player", "Player", pb.FIELD_TYPE_ANY_PLAYER, 1, "Name the player.")
NEW_SHIP = needed("ship", "Ship's name", pb.FIELD_TYPE_TEXT, 2, "Name the ship.")
_PLAYER_ID = field(
    "player_id", "Player id", pb.FIELD_TYPE_TEXT, help="Who they are across games.", rare=True
)
_DAMAGE = (
    _boxes("shields", reminder="Say how many boxes."),
    _boxes("internals"),
    _boxes("weapons", help="among the internals"),
)

# In any game

JOIN = form("join", "Join", "A player sits down, or comes back.", ANY_PLAYER, _PLAYER_ID)
TAKE_A_SIDE = form(
    "join",
    "Take a side",
    "A player sits down, on a side.",
    ANY_PLAYER,
    field("side", "Side", pb.FIELD_TYPE_SIDE, help="Such as North."),
    _PLAYER_ID,
)
LEAVE = form(
    "leave",
    "Leave",
    "A player gets up. They keep their points, and their ships leave play.",
    player("Player", own=True),
)
ADJUST = form(
    "adjust",
    "Adjust points",
    "Points are given or taken by hand.",
    player("Player"),
    needed(
        "points", "Points", pb.FIELD_TYPE_POINTS, 0, "Give the points.", help="Such as 5, or -2.5."
    ),
    needs_reason=True,
    for_officials=True,
)
DESTROYED = form(
    "destroyed", "Destroyed", "A ship is destroyed.", OWN_SHIP, headline=True, befalls=True
)
CRIPPLED = form(
    "crippled", "Crippled", "A ship is crippled.", OWN_SHIP, headline=True, befalls=True
)
DISENGAGE = form(
    "disengage",
    "Disengage",
    "A ship leaves the battle, and is nobody's prize.",
    OWN_SHIP,
    headline=True,
)

# On hexes

LAUNCH = form(
    "launch",
    "Launch a ship",
    "A player takes a new ship. A new name joins the game.",
    ANY_PLAYER,
    NEW_SHIP,
    needed("bpv", "BPV", pb.FIELD_TYPE_BPV, 3, "Give its BPV."),
    field(
        "weapons",
        "Weapons",
        pb.FIELD_TYPE_OPTIONAL_NUMBER,
        help="If known, for the Legendary Gunner bonus.",
        flags=("--weapons", "-w"),
    ),
    field(
        "boxes",
        "Boxes",
        pb.FIELD_TYPE_OPTIONAL_NUMBER,
        help="If known: the internals that it can take.",
    ),
    field("pf", "It is a PF", pb.FIELD_TYPE_FLAG, column="kind", choices=("ship", "pf")),
    field("hex", "Hex", pb.FIELD_TYPE_HEX, help="Such as 0203.", rare=True),
    _facing(rare=True),
)
MOVE = form(
    "move",
    "Move",
    "Where a ship is now. It changes no points.",
    OWN_SHIP,
    needed("hex", "Hex", pb.FIELD_TYPE_HEX, 2, "Give the hex.", help="Such as 0203."),
    _facing(position=3),
)
HIT = form(
    "hit",
    "Volley",
    "The boxes that one volley marked.",
    ship("Target"),
    field(
        "attackers",
        "Who fired",
        pb.FIELD_TYPE_ATTACKERS,
        help="Several for a shared volley; nobody for terrain.",
        column="player",
        flags=["--by"],
    ),
    *_DAMAGE,
    field(
        "overkill",
        "Overkill",
        pb.FIELD_TYPE_COUNT,
        help="if the ship's boxes were not given",
        column="",
        rare=True,
    ),
    needs_one_of=("shields", "internals"),
)
REPAIR = form(
    "repair",
    "Repair",
    "Boxes are restored. It changes no points.",
    OWN_SHIP,
    *_DAMAGE,
    needs_one_of=("shields", "internals"),
)
_KILLER = player("Who did it", own=True)
SHUTTLE = form("shuttle", "Shuttle kill", "A player destroys an enemy's shuttle.", _KILLER)
FIGHTER = form("fighter", "Fighter kill", "A player destroys an enemy's fighter.", _KILLER)
CAPTURE = form(
    "capture",
    "Capture",
    "A player takes control of a ship.",
    ship(position=2),
    player("Who took it"),
    headline=True,
)
SELF_DESTRUCT = form(
    "self_destruct", "Self-destruct", "A ship blows itself up.", OWN_SHIP, headline=True
)
