"""What the readers of every format share."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from starledger import v1 as pb
from starledger.domain.game.refusal import Refusal, over_limit
from starledger.domain.game.words import listed, tidy
from starledger.domain.thrust.design import Kind
from starledger.domain.thrust.shipyard import MOST_SYSTEMS, checked_design
from starledger.formats.ship_file.values import Field, Fields, short

MOST_ITEMS = 1_000
"""In any one list of a file."""


class Entry(NamedTuple):
    """A ship in a file, not yet read."""

    ship: Field
    name: str
    fleet: str
    read: Callable[["Draft"], pb.ThrustDesign]


def optional(table: Field, key: str, default: object) -> Field:
    """JSON's null is as good as no key."""
    value = table.table().get(key)
    return table.part(key, default if value is None else value)


def required(table: Field, key: str) -> Field:
    if (field := optional(table, key, None)).value is None:
        raise field.refusal("It is missing.")
    return field


def items(table: Field, key: str) -> list[Field]:
    field = optional(table, key, [])
    if not isinstance(field.value, list):
        raise field.refusal("It must be a list.")
    if len(field.value) > MOST_ITEMS:
        raise over_limit(f"items in {field.place}", MOST_ITEMS, field.path)
    return field.tables()


def within(field: Field, least: int, most: int) -> int:
    if not least <= (number := field.number()) <= most:
        raise field.refusal(f"It must be from {least:,} to {most:,}, not {number:,}.")
    return number


def words(field: Field) -> str:
    """Text that can be stored. JSON can spell half of a character, and protobuf cannot."""
    return field.text().encode(errors="replace").decode()


def choice(field: Field, known: Iterable[str]) -> str:
    if (word := field.text()) not in (known := list(known)):
        choices = listed([f'"{each}"' for each in known], "or")
        raise field.refusal(f'It must be {choices}, not "{short(word)}".')
    return word


class Draft:
    """A design on its way in, which remembers where each part of it was written."""

    def __init__(self, ship: Field) -> None:
        self.ship = ship
        self.design = pb.ThrustDesign()
        self._sources: Fields = {"": ship}
        self._notices: dict[str, None] = {}
        self._inert: dict[str, int] = {}

    @property
    def notices(self) -> list[str]:
        inert = [f'"{name}"' + f" ({n} of them)" * (n > 1) for name, n in self._inert.items()]
        unknown = [f"The referee does not know {listed(inert)}: loaded as inert."] * bool(inert)
        return [f"{self.ship.place}: {text}" for text in (*unknown, *self._notices)]

    def notice(self, text: str) -> None:
        self._notices[text] = None

    def put(self, name: str, source: Field, value: object) -> None:
        self._sources[name] = source
        if isinstance(value, list):
            getattr(self.design, name).extend(value)
        else:
            setattr(self.design, name, value)

    def label(self, name: Field, kind: Field) -> None:
        """A half-built ship may have no name."""
        self.put("type", kind, words(kind))
        self.put("name", name, tidy(words(name)) or tidy(words(kind)) or "Unnamed ship")

    def fit(self, source: Field, system: pb.ThrustSystem) -> pb.ThrustSystem:
        """Returns the design's own copy."""
        systems = self.design.systems
        if len(systems) == MOST_SYSTEMS:
            raise source.refusal(f"A ship has at most {MOST_SYSTEMS} systems.")
        systems.append(system)
        self._sources[f"systems[{len(systems)}]"] = source
        return systems[-1]

    def fit_inert(self, source: Field, name: str) -> None:
        label = short(name)
        self.fit(source, pb.ThrustSystem(kind=Kind.INERT, label=label))
        self._inert[label] = self._inert.get(label, 0) + 1

    def next_name(self, kind: Kind) -> str:
        """The one that the shipyard would make up."""
        return f"{kind}-{sum(each.kind == kind for each in self.design.systems) + 1}"

    def checked(self) -> pb.ThrustDesign:
        try:
            return checked_design(self.design)
        except Refusal as refusal:
            path = refusal.field
            while path not in self._sources:
                path = path.rpartition(".")[0]
            raise self._sources[path].refusal(refusal.message) from None
