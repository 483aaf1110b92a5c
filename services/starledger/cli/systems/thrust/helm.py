"""What a ship's written order can do, before it is sent and afterwards."""

from collections.abc import Iterator, Mapping, Sequence

from starledger import v1 as pb
from starledger.cli.render.terminal import say
from starledger.cli.systems.interface import Examples, Review
from starledger.cli.systems.thrust.battlefield import Battlefield
from starledger.client import Game
from starledger.common.phrases import track_told
from starledger.common.words import count, listed
from starledger.common.written_moves import read_move

FEW = 3
"""How many moves or ships are named, unless all are asked for."""


def offer(game: Game, field: Battlefield, prompt: pb.PromptView, in_full: bool) -> Examples:
    options, seat = prompt.thrust.plots, prompt.prompt.seat
    examples = [_offer(field, x, game.forecast(survey=x.ship, seat=seat), in_full) for x in options]
    several = "For several ships, write one after another, or add --more to all but the last."
    return Examples(examples[:FEW], advice=several if options[1:] else "")


def _offer(
    field: Battlefield, option: pb.PlotOptions, survey: pb.PlotForecast, in_full: bool
) -> list[str]:
    """Returns an example."""
    ship, ends = field[option.ship], {each.move: each for each in survey.moves}
    if option.HasField("thrusters"):
        turning, few = f", and {count(option.thrusters, 'thruster point')}", _furthest
    else:
        turning = f", of which {option.turn_points} may turn it" if option.thrust else ""
        few = _extremes
    power = f"{tug} tows it" if (tug := ship.piece.tow.tug) else f"Thrust {option.thrust}{turning}"
    say(f"  {ship.name} is at {track_told(ship.brief.track)}. {power}.")
    shown = list(ends) if in_full else few(ends)
    width = max([6, *map(len, shown)])
    for move in shown:
        edge = ends[move].edge
        leaving = f": off by {edge}'s edge" if edge else " (default)" * (move == "-")
        say(f"    {move:<{width}} to {track_told(ends[move].track)}{leaving}")
    most = None if in_full else FEW
    for each in survey.rendezvous[: most and 2 * most]:
        tow = f", with --tow {field.short(each.ship)}" * each.tow
        say(f"    To {each.purpose}{tow}: {_some(each.moves, most)}.")
    for advice in (each for each in survey.advice if each.note):
        say(f"    {advice.text}: {_spoken(advice.move)}. {advice.note}")
    if switches := _switches(option):
        say(f"    It can also {listed(switches, 'or')}.")
    best = survey.advice[0] if survey.advice else pb.Advice(move=next(reversed(ends), "-"))
    towing = ["--tow", field.short(best.tow)] if best.tow else []
    return ["plot", field.short(ship.name), *best.move.split(", "), *towing]


def _extremes(ends: Mapping[str, pb.Prospect]) -> list[str]:
    """Straight on, the hardest turn each way, and the greatest change of speed each way."""
    moves = list(map(read_move, ends))
    turns = [move for move in moves if not move.change]
    changes = [move for move in moves if not move.turns]
    picked = [*turns[:1], *turns[-1:], *changes[:1], *changes[-1:]]
    return list(dict.fromkeys(["-", *map(str, picked)])) if ends else []


def _furthest(ends: Mapping[str, pb.Prospect]) -> list[str]:
    """Straight on, and the moves that end furthest north, east, south and west."""
    places = {move: each.track.at for move, each in ends.items()}
    ways = ((0, 1), (1, 0), (0, -1), (-1, 0)) if ends else ()
    picked = [max(places, key=lambda m: places[m].x * x + places[m].y * y) for x, y in ways]
    return list(dict.fromkeys(["-", *picked])) if ends else []


def _spoken(move: str) -> str:
    """With no comma, which would part it in a list."""
    return "straight on" if move == "-" else move.replace(", ", " ")


def _some(moves: Sequence[str], most: int | None) -> str:
    shown = list(map(_spoken, moves[:most]))
    return listed(shown + [f"{len(moves) - len(shown)} more"] * (len(moves) > len(shown)), "or")


def _switches(option: pb.PlotOptions) -> list[str]:
    switches = {
        "--cloak TURNS": option.cloak,
        "--charge": option.charge,
        "--ecm": option.ecm,
        "--shroud": option.shroud,
        "--scan " + ",".join(["SHIP"] * min(option.scans, len(option.scan))): option.scan,
        f"--launch {','.join(option.launch)}": option.launch,
        "--release": option.release,
    }
    return [words for words, is_open in switches.items() if is_open]


def preview(review: Review) -> None:
    for each in review.forecast.ordered:
        say("\n  ".join([f"{each.ship} ends at {track_told(each.track)}.", *each.nearest]))


def remarks(review: Review) -> Iterator[str]:
    return (warning for each in review.forecast.ordered for warning in each.warnings)
