"""Lines of weapons, such as "2 disruptor FA range 30"."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.words import A_SLIP, count, fold, listed, nearest, suggestion, tidy
from starledger.domain.hex.ships.boxes import AIDS, COUNTED
from starledger.domain.hex.ships.shipyard import MOST_WEAPONS
from starledger.domain.hex.ships.weapon_kinds import KINDS, Family
from starledger.domain.hex.space.arcs import ARCS, arc_names, arc_of
from starledger.formats.ship_file.slips import kinds_meant
from starledger.formats.ship_file.words import KEYS, OR_INERT, WEAPON_KINDS, spellings
from starledger.formats.ship_text.values import AS_TYPED, Field, short, slug

_OPTIONS = ("range", "rounds", "group", "named")
_ARC = f"(?:{'|'.join(ARCS)})"
_AFTER_A_NAME = re.compile(
    rf"(?<!type) (?:{_ARC}|(?:range|rounds) [0-9]+|group [abc]|named)(?!\S)", re.IGNORECASE
)
_ARCS_RUN_TOGETHER = re.compile(f"{_ARC}+", re.IGNORECASE)


class _Line(NamedTuple):
    """One line of weapons."""

    mounts: list[pb.Mount]
    known: bool


def read_weapons(line: Field, own: Collection[str] = ()) -> _Line:
    """`own` has the names of the weapons that the file defines."""
    kinds = WEAPON_KINDS | spellings(own, {})
    text = tidy(line.text().translate(AS_TYPED))
    number, words = _counted(text, kinds)
    if not 1 <= number <= MOST_WEAPONS:
        raise line.refusal(f"A line has from 1 to {MOST_WEAPONS} weapons.")
    kind, rest = _kind_in(words, kinds)
    if kind and not _name_goes_on(kind, rest):
        return _Line(_mounts(line, number, kind, rest), True)
    return _Line([pb.Mount(kind=_unknown_weapon(line, words, kinds))] * number, False)


def _counted(text: str, kinds: Mapping[str, str]) -> tuple[int, list[str]]:
    """A number may be part of a name, and the x of "2 xray" is."""
    glued = re.match(r"([0-9]+) ?[x\u00d7]", text, re.IGNORECASE)
    if glued and (" " not in glued[0] or _kind_in(_words(text[glued.end() :]), kinds)[0]):
        return int(glued[1]), _words(text[glued.end() :])
    counted = re.match(r"([0-9]+)(?: ?[x\u00d7])? ", text, re.IGNORECASE)
    if not counted or _kind_in(_words(text), kinds)[0]:
        return 1, _words(text)
    return int(counted[1]), _words(text[counted.end() :])


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,()+/]+", text)


def _kind_in(words: list[str], kinds: Mapping[str, str]) -> tuple[str, list[str]]:
    """The kind that the most of the first words name, and the words that are left."""
    for length in range(len(words), 0, -1):
        if kind := kinds.get(slug(" ".join(words[:length]))):
            return kind, words[length:]
    return "", words


def _name_goes_on(kind: str, rest: list[str]) -> bool:
    """A "fusion lance" is not a fusion beam with a strange arc."""
    word = rest[0] if rest else ""
    is_plain = kind in KINDS and "-" not in kind
    is_a_word = len(word) > 3 and word.isalpha() and not _ARCS_RUN_TOGETHER.fullmatch(word[:12])
    return is_plain and is_a_word and not nearest(word, _OPTIONS, A_SLIP)


def _unknown_weapon(line: Field, words: list[str], kinds: Mapping[str, str]) -> str:
    """Its name, unless it is a slip for something that we know."""
    name = _AFTER_A_NAME.split(" ".join(words), maxsplit=1)[0]
    if KEYS.get(slug(name)) in COUNTED and KEYS[slug(name)] not in AIDS:
        raise line.refusal(f"This is not a weapon. Give it a line of its own, as {name} = 2.")
    if not name[:1].isalpha() or name.upper() in ARCS:
        raise line.refusal('Write a number, a kind and an arc, such as "2 phaser-1 FA".')
    if any(word.isdigit() and _kind_in(words[n:], kinds)[0] for n, word in enumerate(words, 1)):
        raise line.refusal("Give each kind of weapon a line of its own.")
    unknown = f'"{short(name)}" is not a weapon that the referee knows.'
    if meant := kinds_meant(name, kinds):
        hint = f'Did you mean "{meant[0]}"?'
        hint = f"Say which type: {listed(meant, 'or')}." if meant[1:] else hint
        raise line.refusal(f"{unknown} {hint}{OR_INERT}")
    return name


def _mounts(line: Field, number: int, kind: str, words: list[str]) -> list[pb.Mount]:
    mount = pb.Mount(kind=kind)
    arcs: list[str] = []
    names: list[str] = []
    is_rack = kind in KINDS and KINDS[kind].family is Family.RACK
    while words:
        match [fold(word) for word in words]:
            case [arc, *_] if arc.upper().rstrip("°") in ARCS:
                arcs.append(arc.rstrip("°"))
                words = words[1:]
            case ["named", *names]:
                words = []
            case ["group", group, *_] if not mount.group:
                mount.group, words = group, words[2:]
            case [drones, *_] if is_rack and drones not in _OPTIONS and not drones.isdigit():
                match = re.fullmatch(r"(?:([1-9][0-9]?)[x\u00d7])?(?:type-)?(.+)", drones)
                assert match
                mount.drones.extend([match[2].upper().replace("_", "-")] * int(match[1] or 1))
                words = words[1:]
            case ["range" | "rounds" as option, value, *_] | [value, "rounds" as option, *_]:
                if getattr(mount, option) or not (given := replace(line, value=value).number()):
                    raise line.refusal(f"Give the {option} once, as a number above 0.")
                setattr(mount, option, given)
                words = words[2:]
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


def read_removal(line: Field, aboard: list[pb.Mount], own: Collection[str]) -> list[str]:
    """The names of the weapons meant by "ph3", or by "2 phaser-2 FA"."""
    word = fold(line.text())
    if re.fullmatch(r"[a-z]+[0-9]+", word) or any(word == each.name for each in aboard):
        return [word]
    asked = read_weapons(line, own).mounts
    kind, arc = asked[0].kind, asked[0].arc
    found = [m for m in aboard if m.kind == kind and (not arc or arc_of(m.arc) == arc_of(arc))]
    if len(found) < len(asked):
        raise line.refusal(f"The ship has {len(found) or 'none'} of these left to remove.")
    if len(found) > len(asked) and len({arc_of(each.arc) for each in found}) > 1:
        choices = listed(sorted({"+".join(arc_names(each.arc)) for each in found}), "or")
        raise line.refusal(f"Say which arc: {choices}.")
    return [each.name for each in found[: len(asked)]]
