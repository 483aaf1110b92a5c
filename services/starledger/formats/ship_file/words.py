"""The keys and weapons that a ship file may name, with their other spellings and defaults."""

from collections.abc import Iterable

from starledger.domain.hex.ships.boxes import AIDS, COUNTED, Box
from starledger.domain.hex.ships.weapon_kinds import KINDS
from starledger.formats.ship_text.values import slug

# For size classes 1 to 5.
USUAL: dict[str, tuple[object, ...]] = {
    "move_cost": ("2", "3/2", "1", "1/2", "1/5"),
    "turn_mode": ("F", "E", "C", "B", "AA"),
    "breakdown": (2, 4, 5, 5, 6),
    "crew": (100, 56, 40, 20, 3),
    "boarding_parties": (40, 20, 12, 6, 1),
    "explosion": (45, 28, 18, 10, 6),
    "sensor": (*["6 6 6 5 4 3 2 1 0"] * 2, "6 6 5 3 1 0", "6 5 3 0", "6 0"),
    "scanner": (*["0 0 0 1 2 3 4 5 9"] * 2, "0 0 1 3 5 9", "0 1 3 9", "0 9"),
    "damage_control": (*["6 6 4 4 4 2 2 2 0"] * 2, "4 4 2 2 2 0", "2 2 2 0", "2 0"),
    Box.BRIDGE: (4, 3, 2, 1, 1),
    Box.EXCESS: (20, 10, 6, 4, 1),
}
SHARED_OUT = {
    "warp": (Box.LEFT_WARP, Box.CENTRE_WARP, Box.RIGHT_WARP),
    "hull": (Box.FORWARD_HULL, Box.CENTRE_HULL, Box.AFT_HULL),
}
_FITTINGS = ("name", "bpv", "shields", "weapons", "inert", "boxes", *SHARED_OUT, *COUNTED)
REFIT_KEYS = (*_FITTINGS, "remove")
SHIP_KEYS = (
    *(*_FITTINGS, *USUAL, "size_class", "navy", "notes", "cadet", "nimble", "refit"),
    *("cloak", "flotilla", "fighters", "own_weapon", "ecm", "engine_doubling"),
)
OPTIONAL_EQUIPMENT = (*AIDS, "ecm", "engine_doubling")
SQUADRON_KEYS = ("count", "speed", "damage", "weapons")
OWN_WEAPON_KEYS = (
    *("name", "arming", "hold", "overload", "cools", "capacitor", "shots"),
    *("destroyed_by", "repair", "dice", "chart", "overload_chart"),
)
_OTHER_KEYS = {
    "own_weapon": "custom-weapon",
    "arming": "arm",
    "hold": "holding",
    "chart": "table",
    "navy": "empire race",
    "notes": "note",
    "bpv": "points",
    "size_class": "size sc",
    "move_cost": "movement-cost mc",
    "turn_mode": "turn tm",
    "breakdown": "bd",
    "crew": "crew-units",
    "boarding_parties": "boarding-party bp",
    "damage_control": "dam-con damcon",
    "shields": "shield",
    "weapons": "weapon",
    "cloak": "cloak-cost cloaking-device",
    "fighters": "fighter",
    "ecm": "built-in-ecm stealth",
    "engine_doubling": "doubling",
    Box.LEFT_WARP: "l-warp",
    Box.CENTRE_WARP: "c-warp center-warp",
    Box.RIGHT_WARP: "r-warp",
    Box.IMPULSE: "imp",
    Box.APR: "reactor",
    Box.BATTERY: "batteries btty",
    Box.FLAG_BRIDGE: "flag",
    Box.EMERGENCY_BRIDGE: "emergency emer emer-bridge",
    Box.AUXILIARY_CONTROL: "auxiliary aux aux-con aux-control",
    Box.SECURITY: "scty",
    Box.FORWARD_HULL: "f-hull",
    Box.CENTRE_HULL: "c-hull center-hull",
    Box.AFT_HULL: "a-hull rear-hull r-hull",
    Box.TRANSPORTER: "tran trans",
    Box.TRACTOR: "trac",
    Box.SHUTTLE: "shtl",
    Box.ARMOUR: "armor",
    Box.EXCESS: "excess-damage ex-dam",
    Box.UIM: "ubitron-interface-module",
    Box.PACK: "warp-booster-pack wbp",
}
_OTHER_KINDS = {
    "anti-drone": "add antidrone",
    "disruptor": "disr disrupter disruptor-bolt",
    "esg": "expanding-sphere-generator",
    "ppd": "plasmatic-pulsar plasmatic-pulsar-device",
    "fusion": "fus fusion-beam",
    "hellbore": "hb",
    "web-caster": "webcaster caster wc",
    "photon": "phot photon-torpedo photon-torpedoes photon-torp",
    **{f"phaser-{mark}": f"ph-{mark} ph{mark} p-{mark}" for mark in "1234"},
    "phaser-g": "ph-g phg p-g gatling gatling-phaser",
    **{f"plasma-{t}": f"pl-{t} plas-{t} plasma-{t}-torpedo plasma-torpedo-{t}" for t in "dfgsr"},
    **{f"rack-{t}": f"drone-{t} drone-rack-{t} {t}-rack type-{t}-drone-rack" for t in "abcefg"},
}
OR_INERT = " Equipment that the referee does not know goes under inert."


def spellings(words: Iterable[str], others: dict[str, str]) -> dict[str, str]:
    return {
        slug(spelling + plural): word
        for word in words
        for spelling in (word, *others.get(word, "").split())
        for plural in ("", "s")
    }


KEYS = spellings((*SHIP_KEYS, *REFIT_KEYS, *SQUADRON_KEYS, *OWN_WEAPON_KEYS), _OTHER_KEYS)
WEAPON_KINDS = spellings(KINDS, _OTHER_KINDS)
