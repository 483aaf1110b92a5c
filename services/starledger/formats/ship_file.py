"""Ship designs, as people type them from a paper sheet. docs/ships.md describes the format."""

import json
import re
import tomllib
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from fractions import Fraction
from typing import NamedTuple

from starledger import v1 as pb
from starledger.domain.game.refusal import Refusal, bad_value, over_limit
from starledger.domain.game.words import count, fold, listed, suggestion, tidy
from starledger.domain.hex.arcs import ARCS, arc_names, arc_of
from starledger.domain.hex.armoury import KINDS, Family
from starledger.domain.hex.boxes import COUNTED, Box
from starledger.domain.hex.shipyard import MOST_WEAPONS, checked_design

MAX_BYTES = 256 * 2**10
MOST_SHIPS = 200

_LONGEST_LINE = 200
_MOST_DOTS = 100
_BIGGEST = 10**6

# For size classes 1 to 5.
_USUAL: dict[str, tuple[object, ...]] = {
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
_CADET_SIZE_CLASS = 3

_NUMBERS = ("size_class", "crew", "boarding_parties", "explosion")
_TRACKS = ("sensor", "scanner", "damage_control")
_SHARED_OUT = {
    "warp": (Box.LEFT_WARP, Box.CENTRE_WARP, Box.RIGHT_WARP),
    "hull": (Box.FORWARD_HULL, Box.CENTRE_HULL, Box.AFT_HULL),
}
_FITTINGS = ("name", "bpv", "shields", "weapons", "inert", "boxes", *_SHARED_OUT, *COUNTED)
_REFIT_KEYS = (*_FITTINGS, "remove")
_SHIP_KEYS = (*_FITTINGS, *_USUAL, "size_class", "navy", "notes", "cadet", "nimble", "refit")
_OTHER_KEYS = {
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
}
_OTHER_KINDS = {
    "anti-drone": "add antidrone",
    "disruptor": "disr disrupter disruptor-bolt",
    "fusion": "fus fusion-beam",
    "hellbore": "hb",
    "photon": "phot photon-torpedo photon-torpedoes photon-torp",
    **{f"phaser-{mark}": f"ph-{mark} ph{mark} p-{mark}" for mark in "1234"},
    "phaser-g": "ph-g phg p-g gatling gatling-phaser",
    **{f"plasma-{t}": f"pl-{t} plas-{t} plasma-{t}-torpedo plasma-torpedo-{t}" for t in "fgsr"},
    **{f"rack-{t}": f"drone-{t} drone-rack-{t} {t}-rack type-{t}-drone-rack" for t in "abc"},
}
_WEAPON_WORDS = {
    *("ph", "phaser", "gatling", "pl", "plasma", "photon", "disruptor"),
    *("fusion", "hellbore", "rack", "drone", "add", "antidrone"),
}
_OPTIONS = ("range", "rounds", "group", "named")
_OR_INERT = " Equipment that the referee does not know goes under inert."

_AS_TYPED = str.maketrans(
    "\u201c\u201d\u201e\u2018\u2019\u00a0\u2010\u2011\u2013\u2212", '"""\'\' ----'
)
_FRACTIONS = str.maketrans(
    {"½": " 1/2", "⅓": " 1/3", "⅔": " 2/3", "¼": " 1/4", "¾": " 3/4", "⅕": " 1/5", ",": "."}
)


class ShipFile(NamedTuple):
    designs: list[pb.HexDesign]
    notices: list[str]


def read_ship_file(data: bytes) -> ShipFile:
    if len(data) > MAX_BYTES:
        raise over_limit("bytes for a ship file", MAX_BYTES, "file")
    table = _parse(_decode(data))
    shared = {key: value for key, value in table.items() if _slug(key) not in ("ship", "ships")}
    ships = [
        ship
        for key, value in table.items()
        if key not in shared
        for ship in _Field(value, key, key).tables()
    ]
    if len(ships) > MOST_SHIPS:
        raise over_limit("ships in a file", MOST_SHIPS, "file")
    if not shared and not ships:
        raise bad_value("file", "This file has no ship in it.")
    if not ships:
        ships, shared = [_Field(shared)], {}
    _require_shareable(shared)
    read = ShipFile([], [])
    for ship in ships:
        design = _Draft(ship.by_name(), read.notices).design(shared)
        if any(fold(design.name) == fold(each.name) for each in read.designs):
            raise bad_value(f"{ship.path}.name", f'Two ships are called "{design.name}".')
        read.designs.append(design)
    return read


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
        text.encode()
    except UnicodeError:
        if encoding != "utf-8":
            raise bad_value("file", "The file's text is damaged, or cut short.") from None
        text = data.decode("cp1252", errors="replace")
    if "\x00" in text:
        raise bad_value("file", "This file is not text. Save it as plain text.")
    return re.sub(r"\r\r?\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))


def _parse(text: str) -> dict[str, object]:
    text = re.sub(r"^```(toml)? *$", "", text, flags=re.MULTILINE)  # As pasted from a forum.
    lines = text.split("\n")
    too_much = bad_value("file", "This file nests too deeply, or has a number that is too long.")
    # The cost of a dotted key grows as the square of its length.
    if any(len(re.findall(r"\.[ \t]*[^\s.]", line)) > _MOST_DOTS for line in lines):
        raise too_much
    failures = []
    # A word processor curls quotation marks, but within a string they may be meant.
    for attempt in (text, text.translate(_AS_TYPED)):
        try:
            return tomllib.loads(attempt + "\n")
        except tomllib.TOMLDecodeError as error:
            cause, _, where = str(error).rpartition(" (at ")
            line = re.search(r"\d+", where)
            failures.append((min(int(line[0]), len(lines)) if line else len(lines) + 1, cause))
        except (ValueError, RecursionError):
            raise too_much from None
    number, cause = max(failures)
    if number > len(lines):
        raise bad_value("file", "The file ends with a bracket or a quotation mark still open.")
    shown = _short(lines[number - 1])
    raise bad_value("file", f"Line {number} ({shown}): {_advice(cause, shown)}")


def _advice(cause: str, line: str) -> str:
    if cause.startswith(("Cannot overwrite", "Cannot declare")):
        return "This is given twice. Start each of several ships with [[ship]]."
    if cause.startswith("Unclosed array"):
        return "A comma or a closing bracket is missing, here or on the line before."
    if cause.startswith(("Invalid value", "Expected newline")) and "=" in line:
        return 'Words and fractions go in quotation marks, as "2/3", and lists in [brackets].'
    return f'{_short(cause)}. A ship file is TOML, with lines such as turn_mode = "C".'


def _short(text: str) -> str:
    text = "".join(letter if letter.isprintable() else "?" for letter in tidy(text[:200]))
    return text if len(text) <= 60 else f"{text[:57]}..."


def _slug(words: str) -> str:
    """What "PH1", "ph_1" and "Ph 1" have in common."""
    return "-".join(re.findall(r"[^\W\d_]+|\d+", fold(words[:_LONGEST_LINE])))


def _spellings(words: Iterable[str], others: dict[str, str]) -> dict[str, str]:
    return {
        _slug(spelling + plural): word
        for word in words
        for spelling in (word, *others.get(word, "").split())
        for plural in ("", "s")
    }


_KEYS = _spellings((*_SHIP_KEYS, *_REFIT_KEYS), _OTHER_KEYS)
_KINDS = _spellings(KINDS, _OTHER_KINDS)


@dataclass(frozen=True)
class _Field:
    """A value, and where its writer will find it."""

    value: object
    path: str = ""
    place: str = ""

    def refusal(self, cause: str) -> Refusal:
        return bad_value(self.path, f"{self.place}: {cause}")

    def part(self, key: str, value: object) -> "_Field":
        key = _short(key)
        return _Field(value, f"{self.path}.{key}".lstrip("."), f"{self.place}, {key}")

    def by_name(self, kind: str = "") -> "_Field":
        """The same table, to be spoken of by its name if it has one."""
        for key, value in self.table().items():
            if _slug(key) == "name" and isinstance(value, str) and tidy(value):
                return replace(self, place=f'{kind or "Ship"} "{_short(value)}"')
        return replace(self, place=self.place or "The ship")

    def table(self) -> dict[str, object]:
        if not isinstance(self.value, dict):
            raise self.refusal("It must be a table of keys and values.")
        return self.value

    def tables(self) -> list["_Field"]:
        values = self.value if isinstance(self.value, list) else [self.value]
        return [
            _Field(value, f"{self.path}[{number}]", f"{self.place} {number}")
            for number, value in enumerate(values, 1)
        ]

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.refusal("It must be text, in quotation marks.")
        return self.value

    def lines(self) -> list["_Field"]:
        values = self.value.splitlines() if isinstance(self.value, str) else self.value
        if not isinstance(values, list) or not all(isinstance(each, str) for each in values):
            raise self.refusal('It must be a list of lines, such as ["2 phaser-1 FA"].')
        if len(values) > MOST_WEAPONS or any(len(each) > _LONGEST_LINE for each in values):
            raise self.refusal(f"The limit is {MOST_WEAPONS} lines of {_LONGEST_LINE} characters.")
        return [
            _Field(line, f"{self.path}[{n}]", f'{self.place} line {n} ("{_short(line)}")')
            for n, line in enumerate(values, 1)
            if tidy(line)
        ]

    def flag(self) -> bool:
        word = fold(self.value) if isinstance(self.value, str) else self.value
        if word not in (True, "true", "yes", False, "false", "no"):
            raise self.refusal("It must be true or false.")
        return word in (True, "true", "yes")

    def number(self, written: str = r"([+-]?[0-9]{1,9})") -> int:
        value = self.value
        if isinstance(value, str):
            if not (match := re.fullmatch(written, fold(value.translate(_AS_TYPED)))):
                raise self.refusal(f'It must be a whole number, not "{_short(value)}".')
            value = int(match[1])
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise self.refusal("It must be a whole number.")
        if abs(value) > _BIGGEST:
            raise self.refusal("The number is far too big.")
        if value % 1:
            raise self.refusal(f"It must be a whole number, not {value}.")
        return int(value)

    def numbers(self) -> list[int]:
        values = self.value
        if isinstance(values, str):
            values = re.split(r"[ ,/]+|(?<=[0-9])-", tidy(values.translate(_AS_TYPED)))
        values = values if isinstance(values, list) else [values]
        return [replace(self, value=value).number() for value in values]


_Fields = dict[str, _Field]


def _require_shareable(shared: dict[str, object]) -> None:
    """In TOML, a [[refit]] that follows a [[ship]] belongs to the file and not to the ship."""
    for key in map(_short, shared):
        if (known := _KEYS.get(_slug(key))) in ("name", "refit", "inert", "boxes"):
            heading = {"name": "it under [[ship]]", "refit": "[[ship.refit]]"}
            advice = heading.get(known, f"[ship.{known}]")
            raise bad_value(key, f"With [[ship]], {key} belongs to one ship. Write {advice}.")


def _fields(table: _Field, allowed: Collection[str]) -> _Fields:
    """A table's values, by our own words for their keys."""
    fields: _Fields = {}
    for written, value in table.table().items():
        field = table.part(written, value)
        key = _KEYS.get(_slug(written), "")
        if key not in allowed:
            raise field.refusal(_not_a_key(written, allowed))
        if key == "boxes":
            found = _fields(field, (*COUNTED, *_SHARED_OUT))
        else:
            found = _share_out(key, field) if key in _SHARED_OUT else {key: field}
        if twice := fields.keys() & found.keys():
            raise field.refusal(f"This is already given, as {fields[min(twice)].path}.")
        fields |= found
    return fields


def _not_a_key(written: str, allowed: Collection[str]) -> str:
    slug = _slug(written)
    if slug in _KINDS:
        return f'Weapons go in a list, such as weapons = ["2 {_KINDS[slug]} FA"].'
    if _KEYS.get(slug) == "remove":
        return "Only a refit can remove weapons."
    if slug in _KEYS:
        return "It does not belong in this table. A ship's own keys go above any [heading]."
    near = get_close_matches(slug, [each for each in _KEYS if _KEYS[each] in allowed], 1, 0.7)
    hint = f' Did you mean "{_KEYS[near[0]].replace("-", "_")}"?' if near else _OR_INERT
    return f"There is no such field.{hint}"


def _share_out(key: str, field: _Field) -> _Fields:
    first, centre, last = _SHARED_OUT[key]
    match field.numbers():
        case [boxes] if key == "hull":
            shares = {first: 0, centre: boxes, last: 0}
        case [boxes] if boxes % 2 == 0:
            shares = {first: boxes // 2, centre: 0, last: boxes // 2}
        case [one, other]:
            shares = {first: one, last: other}
        case [one, middle, other]:
            shares = {first: one, centre: middle, last: other}
        case _:
            raise field.refusal(f"Write it as [{first}, {last}] or [{first}, {centre}, {last}].")
    return {box: replace(field, value=boxes) for box, boxes in shares.items()}


def _shields(field: _Field) -> list[int]:
    match field.numbers():
        case [all_round]:
            return [all_round] * 6
        case [front, bow, quarter, rear]:
            return [front, bow, quarter, rear, quarter, bow]
        case six if len(six) == 6:
            return six
        case others:
            raise field.refusal(
                f"Give shields #1 to #6, or #1 to #4, or one number for all; not {len(others)}."
            )


def _move_cost(field: _Field) -> str:
    value = field.value
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < _BIGGEST:
        value = str(value)
    text = tidy(value.translate(_FRACTIONS)) if isinstance(value, str) else ""
    if match := re.fullmatch(r"(?:([0-9]) )?([0-9]{1,2}) ?/ ?([1-9][0-9]?)", text):
        return str(int(match[1] or 0) + Fraction(int(match[2]), int(match[3])))
    # Sheets print a third as 0.33, which is not the same after 30 hexes.
    if match := re.fullmatch(r"([0-9]?)\.(?:(33+)|6+[67])", text):
        return str(int(match[1] or 0) + Fraction(1 if match[2] else 2, 3))
    if not text:
        raise field.refusal('It must be a number or a fraction, such as 1.5 or "2/3".')
    return text


class _Battery(NamedTuple):
    """One line of weapons."""

    mounts: list[pb.Mount]
    known: bool


def _battery(line: _Field) -> _Battery:
    text = tidy(line.text().translate(_AS_TYPED))
    counted = re.match(r"([0-9]+)(?: ?[x\u00d7] | ?[x\u00d7](?=[adfhpr])| )", text, re.IGNORECASE)
    number = int(counted[1]) if counted else 1
    if not 1 <= number <= MOST_WEAPONS:
        raise line.refusal(f"A line has from 1 to {MOST_WEAPONS} weapons.")
    words = re.findall(r"[^\s,()+/]+", text[counted.end() if counted else 0 :])
    for length in range(min(len(words), 4), 0, -1):
        if kind := _KINDS.get(_slug(" ".join(words[:length]))):
            return _Battery(_mounts(line, number, kind, words[length:]), True)
    return _Battery([pb.Mount(kind=_unknown_weapon(line, words))] * number, False)


def _unknown_weapon(line: _Field, words: list[str]) -> str:
    """Its name, unless it looks like a slip for something that we know."""
    arc = next((n for n, word in enumerate(words) if n and word.upper() in ARCS), len(words))
    name = " ".join(words[:arc])
    if _KEYS.get(_slug(name)) in COUNTED:
        raise line.refusal(f"This is not a weapon. Give it a line of its own, as {name} = 2.")
    parts = _slug(" ".join(words)).split("-")
    slips = (get_close_matches(part, _WEAPON_WORDS, 1, 0.7) for part in parts)
    if get_close_matches(_slug(name), _KINDS, 1, 0.75) or any(slips):
        near = get_close_matches(_slug(name), _KINDS, 1, 0)
        hint = f'Did you mean "{_KINDS[near[0]]}"?{_OR_INERT}'
        raise line.refusal(f'"{_short(name)}" is not a weapon that the referee knows. {hint}')
    if not name[:1].isalpha() or name.upper() in ARCS:
        raise line.refusal('Write a number, a kind and an arc, such as "2 phaser-1 FA".')
    return name


def _mounts(line: _Field, number: int, kind: str, words: list[str]) -> list[pb.Mount]:
    mount = pb.Mount(kind=kind)
    arcs: list[str] = []
    names: list[str] = []
    while words:
        match [fold(word) for word in words]:
            case [arc, *_] if arc.upper().rstrip("°") in ARCS:
                arcs.append(arc.rstrip("°"))
                words = words[1:]
            case ["named", *names]:
                words = []
            case ["group", group, *_] if not mount.group:
                mount.group, words = group, words[2:]
            case ["range" | "rounds" as option, value, *_] | [value, "rounds" as option, *_]:
                if getattr(mount, option) or not (given := replace(line, value=value).number()):
                    raise line.refusal(f"Give the {option} once, as a number above 0.")
                setattr(mount, option, given)
                words = words[2:]
            case [drones, *_] if KINDS[kind].family is Family.RACK:
                match = re.fullmatch(r"(?:([1-9][0-9]?)[x\u00d7])?(?:type-)?(.+)", drones)
                assert match
                mount.drones.extend([match[2].upper().replace("_", "-")] * int(match[1] or 1))
                words = words[1:]
            case _:
                raise line.refusal(_not_an_arc(words[0]))
    if names and len(names) != number:
        raise line.refusal(f"It has {count(number, 'weapon')} but {count(len(names), 'name')}.")
    mount.arc = "+".join(arcs)
    mounts = [pb.Mount(name=name) for name in names or [""] * number]
    for each in mounts:
        each.MergeFrom(mount)
    return mounts


def _not_an_arc(word: str) -> str:
    if fold(word) in _OPTIONS:
        return f'"{word}" comes once, and needs a value after it.'
    hint = suggestion(word, _OPTIONS) if len(word) > 3 else ""
    return f'"{_short(word)}" is not an arc.' + (hint or f" The arcs are {listed(list(ARCS))}.")


def _removed(line: _Field, aboard: list[pb.Mount]) -> list[str]:
    """The names of the weapons meant by "ph3", or by "2 phaser-2 FA"."""
    word = fold(line.text())
    if re.fullmatch(r"[a-z]+[0-9]+", word) or any(word == each.name for each in aboard):
        return [word]
    asked = _battery(line).mounts
    kind, arc = asked[0].kind, asked[0].arc
    found = [m for m in aboard if m.kind == kind and (not arc or arc_of(m.arc) == arc_of(arc))]
    if len(found) < len(asked):
        raise line.refusal(f"The ship has {len(found) or 'none'} of these left to remove.")
    if len(found) > len(asked) and len({arc_of(each.arc) for each in found}) > 1:
        choices = listed(sorted({"+".join(arc_names(each.arc)) for each in found}), "or")
        raise line.refusal(f"Say which arc: {choices}.")
    return [each.name for each in found[: len(asked)]]


class _Draft:
    """One ship, from its table to a checked design."""

    def __init__(self, ship: _Field, notices: list[str]) -> None:
        self._ship = ship
        self._notices = notices
        self._sources: _Fields = {"": ship}

    def design(self, shared: dict[str, object]) -> pb.HexDesign:
        fields = _fields(_Field(shared, "", self._ship.place), _SHIP_KEYS)
        fields |= _fields(self._ship, _SHIP_KEYS)
        design = self._checked(self._hull(self._completed(fields)))
        if "refit" not in fields:
            return design
        self._sources["refits"] = fields["refit"]
        for number, table in enumerate(fields["refit"].tables(), 1):
            table = table.by_name(fields["refit"].place)
            design.refits.append(self._refit(table, design, f"refits[{number}]"))
        return self._checked(design)

    def _checked(self, design: pb.HexDesign) -> pb.HexDesign:
        try:
            return checked_design(design)
        except Refusal as refusal:
            path = refusal.field
            while path not in self._sources:
                path = path.rpartition(".")[0]
            raise self._sources[path].refusal(refusal.message) from None

    def _completed(self, fields: _Fields) -> _Fields:
        if "cadet" in fields and fields["cadet"].flag():
            fields.setdefault("size_class", self._ship.part("size_class", _CADET_SIZE_CLASS))
        _require(self._ship, fields, ("name", "bpv", "size_class", "shields"))
        size_class = fields["size_class"].number()
        if not 1 <= size_class <= 5:
            raise fields["size_class"].refusal("It runs from 1 for a starbase to 5 for a PF.")
        usual = {key: self._ship.part(key, each[size_class - 1]) for key, each in _USUAL.items()}
        return usual | fields

    def _hull(self, fields: _Fields) -> pb.HexDesign:
        self._sources |= fields
        design = pb.HexDesign(
            bpv=fields["bpv"].number(r"(?:[0-9]+ ?/ ?)?([0-9]{1,9})"),
            breakdown=fields["breakdown"].number(r"([0-9])(?:\+| ?- ?6)?"),
            move_cost=_move_cost(fields["move_cost"]),
            shields=_shields(fields["shields"]),
            boxes=self._boxes(fields, ""),
            inert=_inert(fields),
        )
        for key, field in fields.items():
            if key in ("name", "navy", "notes", "turn_mode"):
                setattr(design, key, field.text())
            elif key in ("cadet", "nimble"):
                setattr(design, key, field.flag())
            elif key in _NUMBERS:
                setattr(design, key, field.number())
            elif key in _TRACKS:
                getattr(design, key).extend(field.numbers())
        design.weapons.extend(self._weapons(fields, "", design))
        for name, boxes in sorted(design.inert.items()):
            self._notices.append(
                f'{self._ship.place}: The referee does not know "{name}", so it is loaded as '
                f"{count(boxes, 'inert box', 'inert boxes')}, which can only take hits."
            )
        return design

    def _refit(self, table: _Field, design: pb.HexDesign, path: str) -> pb.Refit:
        fields = _fields(table, _REFIT_KEYS)
        _require(table, fields, ("name", "bpv"))
        self._sources |= {path: table} | {f"{path}.{key}": each for key, each in fields.items()}
        unknown = pb.HexDesign(inert=_inert(fields))
        refit = pb.Refit(
            name=fields["name"].text(),
            bpv=fields["bpv"].number(),
            shields=_shields(fields["shields"]) if "shields" in fields else (),
            boxes=self._boxes(fields, f"{path}."),
            weapons=self._weapons(fields, f"{path}.", unknown),
        )
        for line in fields["remove"].lines() if "remove" in fields else ():
            aboard = [mount for mount in design.weapons if mount.name not in refit.remove]
            refit.remove.extend(_removed(line, aboard))
        self._notices += (
            f'{table.place}: The referee does not know "{name}", so the refit leaves it out.'
            for name in sorted(unknown.inert)
        )
        return refit

    def _boxes(self, fields: _Fields, path: str) -> dict[str, int]:
        given = {str(box): fields[box] for box in COUNTED if box in fields}
        self._sources |= {f"{path}boxes.{box}": field for box, field in given.items()}
        return {box: boxes for box, field in given.items() if (boxes := field.number())}

    def _weapons(self, fields: _Fields, path: str, design: pb.HexDesign) -> list[pb.Mount]:
        """Those that the referee knows. The rest join the design's inert boxes."""
        mounts: list[pb.Mount] = []
        for line in fields["weapons"].lines() if "weapons" in fields else ():
            battery = _battery(line)
            for mount in battery.mounts:
                if battery.known:
                    mounts.append(mount)
                    self._sources[f"{path}weapons[{len(mounts)}]"] = line
                else:
                    design.inert[fold(mount.kind)] += 1
                    self._sources.setdefault(f"{path}inert", line)
        return mounts


def _require(table: _Field, fields: _Fields, keys: Iterable[str]) -> None:
    for key in keys:
        if key not in fields:
            raise table.part(key, None).refusal("It is missing.")


def _inert(fields: _Fields) -> dict[str, int]:
    inert: dict[str, int] = {}
    for written, value in fields["inert"].table().items() if "inert" in fields else ():
        field, name = fields["inert"].part(written, value), fold(written.replace("_", " "))
        if _slug(written) in _KEYS or _slug(written) in _KINDS:
            raise field.refusal(f"The referee knows this. {_not_a_key(written, ())}")
        if name in inert:
            raise field.refusal("This is already given.")
        inert[name] = field.number()
    return {name: boxes for name, boxes in inert.items() if boxes}
