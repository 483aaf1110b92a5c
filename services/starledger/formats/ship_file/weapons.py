"""Lines of weapons, such as "2 disruptor FA range 30"."""

import re
from dataclasses import replace
from difflib import get_close_matches
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.words import count, fold, listed, suggestion, tidy
from starledger.domain.hex.ships.boxes import COUNTED
from starledger.domain.hex.ships.shipyard import MOST_WEAPONS
from starledger.domain.hex.ships.weapon_kinds import KINDS, Family
from starledger.domain.hex.space.arcs import ARCS, arc_names, arc_of
from starledger.formats.ship_file.words import KEYS, OR_INERT, WEAPON_KINDS
from starledger.formats.ship_text.values import AS_TYPED, Field, short, slug

_WEAPON_WORDS = {
    *("ph", "phaser", "gatling", "pl", "plasma", "photon", "disruptor"),
    *("fusion", "hellbore", "rack", "drone", "add", "antidrone"),
}
_OPTIONS = ("range", "rounds", "group", "named")


class _Line(NamedTuple):
    """One line of weapons."""

    mounts: list[pb.Mount]
    known: bool


def read_weapons(line: Field) -> _Line:
    text = tidy(line.text().translate(AS_TYPED))
    counted = re.match(r"([0-9]+)(?: ?[x\u00d7] | ?[x\u00d7](?=[adfhpr])| )", text, re.IGNORECASE)
    number = int(counted[1]) if counted else 1
    if not 1 <= number <= MOST_WEAPONS:
        raise line.refusal(f"A line has from 1 to {MOST_WEAPONS} weapons.")
    words = re.findall(r"[^\s,()+/]+", text[counted.end() if counted else 0 :])
    for length in range(min(len(words), 4), 0, -1):
        if kind := WEAPON_KINDS.get(slug(" ".join(words[:length]))):
            return _Line(_mounts(line, number, kind, words[length:]), True)
    return _Line([pb.Mount(kind=_unknown_weapon(line, words))] * number, False)


def _unknown_weapon(line: Field, words: list[str]) -> str:
    """Its name, unless it looks like a slip for something that we know."""
    arc = next((n for n, word in enumerate(words) if n and word.upper() in ARCS), len(words))
    name = " ".join(words[:arc])
    if KEYS.get(slug(name)) in COUNTED:
        raise line.refusal(f"This is not a weapon. Give it a line of its own, as {name} = 2.")
    parts = slug(" ".join(words)).split("-")
    slips = (get_close_matches(part, _WEAPON_WORDS, 1, 0.7) for part in parts)
    if get_close_matches(slug(name), WEAPON_KINDS, 1, 0.75) or any(slips):
        near = get_close_matches(slug(name), WEAPON_KINDS, 1, 0)
        hint = f'Did you mean "{WEAPON_KINDS[near[0]]}"?{OR_INERT}'
        raise line.refusal(f'"{short(name)}" is not a weapon that the referee knows. {hint}')
    if not name[:1].isalpha() or name.upper() in ARCS:
        raise line.refusal('Write a number, a kind and an arc, such as "2 phaser-1 FA".')
    return name


def _mounts(line: Field, number: int, kind: str, words: list[str]) -> list[pb.Mount]:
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
    return f'"{short(word)}" is not an arc.' + (hint or f" The arcs are {listed(list(ARCS))}.")


def read_removal(line: Field, aboard: list[pb.Mount]) -> list[str]:
    """The names of the weapons meant by "ph3", or by "2 phaser-2 FA"."""
    word = fold(line.text())
    if re.fullmatch(r"[a-z]+[0-9]+", word) or any(word == each.name for each in aboard):
        return [word]
    asked = read_weapons(line).mounts
    kind, arc = asked[0].kind, asked[0].arc
    found = [m for m in aboard if m.kind == kind and (not arc or arc_of(m.arc) == arc_of(arc))]
    if len(found) < len(asked):
        raise line.refusal(f"The ship has {len(found) or 'none'} of these left to remove.")
    if len(found) > len(asked) and len({arc_of(each.arc) for each in found}) > 1:
        choices = listed(sorted({"+".join(arc_names(each.arc)) for each in found}), "or")
        raise line.refusal(f"Say which arc: {choices}.")
    return [each.name for each in found[: len(asked)]]
