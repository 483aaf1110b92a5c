"""The Grave Yard's tables, as data."""

from collections.abc import Iterator, Mapping

from starledger import v1 as pb
from starledger.domain.game.contracts.charts import Span, Value, table
from starledger.domain.scenarios.grave_yard import waking
from starledger.domain.scenarios.grave_yard.cards import CARDS
from starledger.domain.thrust import charts as thrust_charts

_LAST_ROW = 7
_AUTOMATONS = {
    Span(1, waking.ESCAPES - 1): "a normal salvage",
    Span(waking.ESCAPES, waking.ESCAPES): "tries to escape",
    Span(waking.HUNTS_BOARDERS, waking.HUNTS_BOARDERS): "hunts its boarders' side",
    Span(waking.HUNTS_EVERYBODY, waking.HUNTS_EVERYBODY): "hunts everybody",
    Span(waking.OBEYS, waking.OBEYS): "obeys its boarders, fully awake",
}


def _waking_rows() -> Iterator[list[Value]]:
    for row in range(1, _LAST_ROW + 1):
        may = waking.row_allowance(row)
        screens = may.screens if may.HasField("screens") else None
        thrust = ("none", "half", "full")[may.thrust_halves]
        yield [
            row,
            may.core,
            thrust,
            screens,
            may.firecons,
            may.weapons,
            may.auxiliaries,
            may.cloak,
        ]


def tables(rulings: Mapping[str, str]) -> list[pb.RulesTable]:
    return [
        *thrust_charts.tables(),
        table(
            "grave-yard/waking",
            "Waking a prize",
            [
                *("Turns held", "Core systems", "Thrust", "Screens", "Fire controls", "Weapons"),
                *("Sensors, ECM and hangars", "Cloak"),
            ],
            _waking_rows(),
            "With no number of screens, it has them all. Each later turn adds a fire control.",
        ),
        table("grave-yard/automatons", "Automatons", ["Roll", "Result"], _AUTOMATONS.items()),
        table(
            "grave-yard/cards",
            "Cards",
            ["Card", "Title", "Label", "Automaton", "Locked out", "False mass"],
            (
                (
                    c.code,
                    c.title,
                    " or ".join(c.labels),
                    c.automaton,
                    c.locked_out,
                    c.false_mass or None,
                )
                for c in CARDS.values()
            ),
            "The catalogue has the ship behind each.",
        ),
    ]
