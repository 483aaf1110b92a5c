"""A line of systems in our own format, such as "2 beam class 2 FP F FS", read and written."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.common.words import fold, listed, tidy
from starledger.domain.thrust.ships.design import ARCS, Kind, Setting
from starledger.domain.thrust.ships.fighter_types import TYPES
from starledger.domain.thrust.ships.shipyard import MOST_SYSTEMS, kind_hint
from starledger.domain.thrust.ships.system_words import (
    ALL_ROUND,
    IMPROVED_WORDS,
    RATING_WORDS,
    USUAL_RATINGS,
    described,
)
from starledger.formats.ship_text.values import AS_TYPED, Field, short

_SPELLINGS = {kind.replace("-", " "): kind for kind in Kind} | {
    "pulse torpedo": Kind.TORPEDO,
    "needle beam": Kind.NEEDLE,
    "submunition pack": Kind.SUBMUNITION,
    "salvo launcher": Kind.LAUNCHER,
    "salvo rack": Kind.RACK,
    "fire control": Kind.FIRECON,
    "fighter bay": Kind.HANGAR,
    "cloaking field": Kind.CLOAK,
    "ftl drive": Kind.FTL,
    "sensor": Kind.SENSORS,
    "kgun": Kind.K_GUN,
    "scatter gun": Kind.SCATTERGUN,
    "plasma bolt launcher": Kind.PLASMA_BOLT,
    "pbl": Kind.PLASMA_BOLT,
    "vapour shroud": Kind.SHROUD,
    "vapor shroud": Kind.SHROUD,
}
_FLAGS: dict[Kind, Iterable[str | None]] = {Kind.HANGAR: TYPES, Kind.PULSER: Setting}
_OPTIONS = {
    *("from", "named", *map(str.lower, ARCS), *RATING_WORDS.values(), *IMPROVED_WORDS.values()),
    *(each for each in (*TYPES, *Setting) if each not in _SPELLINGS),
}
"""The words at which the name of a kind ends."""
_KINDS = "|".join(each.replace(" ", "[ _-]") for each in sorted(_SPELLINGS, key=len, reverse=True))
_LINE = re.compile(rf"(?:([0-9]{{1,9}}) ?x? ?)?({_KINDS})(?:e?s)?(?: (.*))?")


def read_systems(line: Field) -> list[pb.ThrustSystem]:
    """What follows a colon is a label."""
    written, _, label = line.text().partition(":")
    written = fold(written.translate(AS_TYPED))
    if not (match := _LINE.fullmatch(written)):
        raise line.refusal(_not_a_kind(written))
    if not 1 <= (number := int(match[1] or 1)) <= MOST_SYSTEMS:
        raise line.refusal(f"The number must be from 1 to {MOST_SYSTEMS}.")
    kind = _SPELLINGS[re.sub("[_-]", " ", match[2])]
    system = pb.ThrustSystem(kind=kind, rating=USUAL_RATINGS.get(kind, 0), label=tidy(label))
    options = re.sub(
        "long[ _]range", "long" if kind == Kind.PULSER else "long-range", match[3] or ""
    )
    words = iter(re.findall(r"[^ ,+/]+", options))
    names: list[str] = []
    for word in words:
        if word == "named":
            if len(names := list(words)) != number:
                raise line.refusal(f'After "named", give one name for each of the {number}.')
        else:
            _take(line, system, word, words)
    systems = [copied(system) for _ in range(number)]
    for each, name in zip(systems, names, strict=False):
        each.name = name
    return systems


def _not_a_kind(written: str) -> str:
    first, *rest = re.sub(r"^[0-9]+ ?x? ?", "", written).split(" ")
    if rated := re.fullmatch(r"(?:beam|class)-?([0-9])", first):
        return f'Write a beam as "beam class {rated[1]}".'
    if rated := re.fullmatch(r"k-?(?:gun-?)?([0-9])", first):
        return f'Write a K-gun as "k-gun class {rated[1]}".'
    name = " ".join([first, *takewhile(lambda word: word.isalpha() and word not in _OPTIONS, rest)])
    hint = kind_hint(name) or ' Write one that the referee lacks as "inert: its name".'
    return f'"{short(name)}" is not a kind of system.{hint}'


def _take(line: Field, system: pb.ThrustSystem, word: str, rest: Iterator[str]) -> None:
    kind = Kind(system.kind)
    if word == RATING_WORDS.get(kind):
        if not re.fullmatch("[0-9]{1,6}", number := next(rest, "")):
            raise line.refusal(f'A number must follow "{word}".')
        system.rating = int(number)
    elif word == IMPROVED_WORDS.get(kind):
        system.improved = True
    elif word in TYPES and kind == Kind.HANGAR:
        system.fighter_types.append(word)
    elif kind == Kind.PULSER and word in list(Setting):
        system.setting = word
    elif word == "from" and kind == Kind.LAUNCHER:
        if not (magazine := next(rest, "")):
            raise line.refusal('The name of a magazine must follow "from".')
        system.magazine = magazine
    elif word.upper() in (*ARCS, ALL_ROUND):
        arcs = ARCS if word == ALL_ROUND else [word.upper()]
        system.arcs[:] = dict.fromkeys([*system.arcs, *arcs])
    else:
        rating, improved = RATING_WORDS.get(kind), IMPROVED_WORDS.get(kind)
        flags = _FLAGS.get(kind, [improved])
        options = [f'"{each}"' for each in (rating and f"{rating} N", *flags) if each]
        hint = f" Its options are {listed(options)}." if options else ""
        arcs_are = f"The arcs are {', '.join(ARCS)} and {ALL_ROUND}."
        raise line.refusal(f'"{short(word)}" is no arc, and no option of {kind}. {arcs_are}{hint}')


def written_lines(design: pb.ThrustDesign) -> Iterator[str]:
    """Names are left out if reading the lines would make them all up again."""
    numbered = (
        system.name == f"{system.kind}-{sum(e.kind == system.kind for e in design.systems[:at])}"
        for at, system in enumerate(design.systems, 1)
    )
    named = not all(numbered)
    for (text, label), run in groupby(design.systems, lambda each: (described(each), each.label)):
        names = [system.name for system in run]
        for line in [f"{text} named {name}" for name in names] if named else [text]:
            number = f"{len(names)} " if len(names) > 1 and not named else ""
            yield number + line + (f": {label}" if label else "")
