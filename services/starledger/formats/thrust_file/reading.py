"""What the readers of every format share."""

from collections.abc import Callable
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.words import fold, listed, tidy
from starledger.domain.thrust.ships.costing import faults
from starledger.domain.thrust.ships.design import Kind, Setting
from starledger.domain.thrust.ships.shipyard import MOST_SYSTEMS, checked_design
from starledger.formats.ship_text.values import Field, Fields, blaming, short

STREAMLINED = "Its streamlining has no effect in play."
_SETTINGS = {word: each for each in Setting for word in (each, each[0])} | {"short": Setting.CLOSE}
_NOT_SET = ("", "undefined")


class Entry(NamedTuple):
    """A ship in a file, not yet read."""

    ship: Field
    name: str
    fleet: str
    read: Callable[["Draft"], pb.ThrustDesign]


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

    def notice_faults(self, design: pb.ThrustDesign) -> None:
        for fault in faults(design):
            self.notice(f"It breaks the design rules, and is played as written. {fault}")

    def notice_cost(self, cost: int | str) -> None:
        self.notice(f"It is played at the file's {self.design.points} points, but costs {cost}.")

    def notice_unpaid_fighters(self, points: int) -> None:
        self.notice(f"The file's {self.design.points} points leave out {points} for its fighters.")

    def put(self, name: str, source: Field, value: object) -> None:
        self._sources[name] = source
        if isinstance(value, list):
            getattr(self.design, name).extend(value)
        else:
            setattr(self.design, name, value)

    def label(self, name: Field, kind: Field) -> None:
        """A half-built ship may have no name."""
        self.put("type", kind, kind.words())
        self.put("name", name, tidy(name.words()) or tidy(kind.words()) or "Unnamed ship")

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

    def fit_next(self, source: Field, kind: Kind) -> pb.ThrustSystem:
        """Under the name that the shipyard would make up."""
        number = sum(each.kind == kind for each in self.design.systems) + 1
        return self.fit(source, pb.ThrustSystem(name=f"{kind}-{number}", kind=kind))

    def set_pulser(self, pulser: pb.ThrustSystem, source: Field) -> None:
        if (word := fold(short(source.text()))) in _SETTINGS:
            pulser.setting = _SETTINGS[word]
        elif word not in _NOT_SET:
            self.notice(f'"{word}" is no setting of a pulser, so that one is set to medium.')

    def checked(self) -> pb.ThrustDesign:
        with blaming(self._sources):
            return checked_design(self.design)
