"""A hex game's plans: where one would take its ships, and how to write one."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.cli.render.terminal import say
from starledger.cli.systems.hex import board
from starledger.cli.systems.hex.battlefield import Battlefield
from starledger.cli.systems.hex.spelling import label, word
from starledger.cli.systems.interface import Plans

_POINTS_A_LINE = 6
_REMINDER = """\
One step a line. With several ships, put "Anvil:" before the steps of each.
  4: slip left           pursue Brand at 5        from 13: head for 2215
  7: fire ph1 at Brand   fire overloads within 4  always fire phasers within 2
  launch drones          defend with phasers      tractor Brand within 1
  break within 8         break on launch          break on damage 5
Save and leave to go on. With no steps, nothing is filed."""


def _point(point: pb.Waypoint) -> str:
    place = f"{point.hex} {point.facing}" if point.hex else "gone"
    return f"{point.impulse:>2}: {place}" + f" ({point.note})" * bool(point.note)


def _paths(view: pb.BoardView, paths: Sequence[pb.PlannedPath], with_map: bool) -> None:
    trail: dict[str, str] = {}
    for path in paths:
        start, points = path.points[0], [_point(each) for each in path.points[1:]]
        then = "Then, by impulse:" if points else "It stays there."
        say(f"\n{path.ship} is in {start.hex} facing {start.facing}. {then}")
        for first in range(0, len(points), _POINTS_A_LINE):
            say("  " + "   ".join(points[first : first + _POINTS_A_LINE]))
        trail |= {each.hex: f"{each.impulse:02}" for each in path.points[1:] if each.hex}
    if with_map and trail:
        board.draw_trail(Battlefield(view), trail)
        say("A number is the impulse on which the path is in that hex.")


def _example(view: pb.BoardView, asked: pb.PromptView) -> list[str]:
    field, units = Battlefield(view), asked.prompt.units
    for name in units:
        say(f"  {field.whereabouts(name)}")
    piece, foe = field.pieces[units[0]], field.briefs[units[0]].nearest_enemy.unit
    lines = [f"pursue {word(foe)}" if foe else "straight"]
    is_armed = bool(piece.ship.design.weapons or piece.craft.design.weapons)
    lines += ["always fire all within 4", "defend"] * is_armed
    lines += ["break within 8"] * (view.game.setup.pacing == pb.PACING_BREAKS)
    return [label(piece.name)] * (len(units) > 1) + lines


PLANS = Plans(paths=_paths, example=_example, reminder=_REMINDER)
