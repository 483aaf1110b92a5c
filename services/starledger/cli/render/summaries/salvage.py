"""What became of the Grave Yard's derelicts and privateers."""

from collections.abc import Sequence
from typing import NamedTuple

from starledger import v1 as pb
from starledger.app.offline.simulation import Debrief, Entrant
from starledger.cli.render.terminal import say, table
from starledger.domain.game.record.envelopes import SERVER
from starledger.domain.game.state.board import Board, Position


class _Story(NamedTuple):
    name: str
    player: str
    """Who launched it. Empty for a derelict."""
    card: str
    label: str
    points: int
    fate: str
    holder: str = ""
    """Who had it at the last, if it was a prize."""
    turn: int = 0
    """In which it left the table."""

    def told(self) -> str:
        fate = self.fate.replace("-", " ")
        if self.holder:
            is_theirs = self.fate in ("flown-home", "towed-home", "held", "in-tow")
            fate += f" by {self.holder}" if is_theirs else f" as {self.holder}'s prize"
        return f"{fate} in turn {self.turn}" if self.turn else fate


def _fate(ship: pb.Ship, debrief: Debrief, board: Board) -> tuple[str, str]:
    """With its holder."""
    is_prize = ship.HasField("salvage")
    holder = ship.controller if is_prize else ""
    if ship.departure.fate == pb.FATE_RETRIEVED:
        awards = (each.award for each in debrief.score.awards if each.award.ship == ship.name)
        return "towed-home" if any(each.prize.tug for each in awards) else "flown-home", holder
    if ship.departure.fate == pb.FATE_DISENGAGED:
        return "got-away" if is_prize else "withdrew", holder
    if ship.departure.fate:
        return "destroyed", holder
    if not is_prize:
        return "damaged" if ship.marked.internals else "intact", ""
    colours = board.parts(pb.Colours)
    if colours[ship.name].seat == ship.name:
        return "awake", ""
    if ship.towed_by:
        return "in-tow", holder or colours[ship.towed_by].seat
    return "held" if holder else "adrift", holder


def _stories(debrief: Debrief) -> list[_Story]:
    """The derelicts first. The score knows nothing of one whose card was never shown."""
    _, _, board, lockers = Position.of(debrief.board)
    stories = []
    for ship in debrief.ships:
        fate, holder = _fate(ship, debrief, board)
        what = ship.salvage.card, ship.label, ship.bpv
        stories.append(_Story(ship.name, ship.owner, *what, fate, holder, ship.departure.at.turn))
    for name, design in lockers[SERVER].parts(pb.ThrustDesign).items():
        if name not in board.parts(pb.ThrustDesign):
            card = lockers[SERVER].parts(pb.Salvage)[name].card
            stories.append(_Story(name, "", card, design.name, design.points, "untouched"))
    return sorted(stories, key=lambda each: (0, each.name) if each.card else (1, ""))


def ships(debrief: Debrief) -> list[dict[str, object]]:
    return [story._asdict() for story in _stories(debrief)]


def show(entrants: Sequence[Entrant], debrief: Debrief) -> None:
    stories = _stories(debrief)
    derelicts = ((e.name, e.card, e.label, e.points, e.told()) for e in stories if e.card)
    table(["Derelict", "Card", "Ship", ">Points", "Fate"], derelicts)
    say()
    privateers = ((e.name, e.player, e.points, e.told()) for e in stories if not e.card)
    table(["Privateer", "Player", ">Points", "Fate"], privateers)
