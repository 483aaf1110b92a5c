"""An automaton that has woken plays itself, by what everybody can see."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.domain.scenarios.grave_yard import waking
from starledger.domain.scenarios.grave_yard.refereed.edges import is_between_edges, yard_of
from starledger.domain.scenarios.grave_yard.refereed.rulings import YardRules
from starledger.domain.thrust import tactics
from starledger.domain.thrust.battle_view import Ship
from starledger.domain.thrust.space.geometry import FORWARD_ARCS, Point
from starledger.domain.thrust.space.tracks import coasted, facing_of

LAUNCHING_RANGE = 36

_OFF_THE_TABLE, _NEARLY_OFF = 10_000, 100
_OUT_OF_ARC = 6
"""In MU of range, what a hunter would give to have its prey ahead."""


def foes_of(ship: Ship, rules: YardRules) -> list[Ship]:
    """The nearest first. One that is running has none."""
    automaton = ship.part(pb.Salvage).automaton
    forces = sorted(
        (each for each in ship.battle.targets_for(ship) if each.seat), key=ship.range_to
    )
    if automaton.roll == waking.HUNTS_BOARDERS:
        return [each for each in forces if each.side == automaton.side]
    if automaton.roll == waking.HUNTS_EVERYBODY:
        return [e for e in forces if not (rules.five_spares_boarders and e.side == automaton.side)]
    return []


def orders_for(ship: Ship, view: pb.PromptView, rules: YardRules) -> pb.Order:
    battle, options, foes = ship.battle, view.thrust, foes_of(ship, rules)
    names, marks = [foe.name for foe in foes], [tactics.heading_for(foe) for foe in foes]
    marks = [mark for mark in marks if is_between_edges(battle, mark.y)]
    match view.prompt.question:
        case pb.QUESTION_PLOT:
            return pb.Order(plot=pb.Plot(ships=[_plot(ship, p, foes) for p in options.plots]))
        case pb.QUESTION_FLIGHT if marks:
            return pb.Order(flight=tactics.flight_to(battle, options.groups[0], marks[0]))
        case pb.QUESTION_MISSILES:
            return pb.Order(missiles=_missiles(ship, options.launchers, marks))
        case pb.QUESTION_SORTIES:
            prey = [foe for foe in foes if is_between_edges(battle, foe.at.y)]
            sorties = [tactics.sortie_at(battle, group, prey) for group in options.groups]
            return pb.Order(sorties=pb.Sorties(groups=sorties))
        case pb.QUESTION_BROADSIDE:
            worth = {name: 1 / place for place, name in enumerate(names, 1)}
            return pb.Order(broadside=tactics.best_broadside(options.broadsides[0], worth)[0])
    return view.default_order


def _missiles(
    ship: Ship, launchers: Sequence[pb.LauncherOptions], marks: list[Point]
) -> pb.Missiles:
    """It puts no plasma bolt where it is heading itself."""
    missiles = tactics.salvos_at(ship.battle, [each for each in launchers if not each.bolt], marks)
    for each in (each for each in launchers if each.bolt):
        clear = [x for x in marks if not x.is_within(each.seeks, tactics.heading_for(ship))]
        missiles.salvos.extend(tactics.salvos_at(ship.battle, [each], clear).salvos)
    return missiles


def _plot(ship: Ship, options: pb.PlotOptions, foes: list[Ship]) -> pb.ShipOrder:
    if ship.part(pb.Salvage).automaton.roll == waking.ESCAPES:
        return pb.ShipOrder(ship=ship.name, move=_escape(ship, options).move)
    order = pb.ShipOrder(ship=ship.name, charge=options.charge)
    courses = {course.move: _cost(ship, course, foes) for course in options.courses}
    may_coast = courses["-"] < _NEARLY_OFF
    if options.launch and may_coast and foes and ship.is_within(LAUNCHING_RANGE, foes[0]):
        order.launch.extend(options.launch)
    else:
        order.move = min(courses, key=lambda move: (courses[move], move != "-"))
    return order


def _escape(ship: Ship, options: pb.PlotOptions) -> pb.Course:
    """For the nearer edge. From the very middle, for the one away from its boarders."""
    from_north = ship.part(pb.Salvage).automaton.side == yard_of(ship.battle).north
    north = 1 if ship.at.y > 0 or (ship.at.y == 0 and not from_north) else -1
    return max(options.courses, key=lambda course: (north * coasted(course, 2).y, course.velocity))


def _cost(ship: Ship, course: pb.Course, foes: list[Ship]) -> float:
    """A hunter stays on the table, closes on the nearest foe, and tries to face it."""
    battle, end = ship.battle, Point.of(course.at)
    cost = _OFF_THE_TABLE * (not is_between_edges(battle, end.y))
    if not is_between_edges(battle, (later := coasted(course, 2)).y):
        cost += _NEARLY_OFF + int(abs(later.y))
    if not foes:
        return cost
    prey = tactics.heading_for(foes[0])
    is_ahead = any(arc in FORWARD_ARCS for arc in end.arcs_holding(facing_of(course), prey))
    overshoot = coasted(course, 1).range_to(tactics.heading_for(foes[0], 2))
    return (
        cost
        + min(end.range_to(prey) + overshoot / 2, _NEARLY_OFF - 1)
        + _OUT_OF_ARC * (not is_ahead)
    )
