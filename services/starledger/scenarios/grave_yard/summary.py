"""What became of the Grave Yard's derelicts and privateers."""

from typing import NamedTuple

from starledger import v1 as pb
from starledger.domain.game.contracts.bots import MatchResult, Summary, Table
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


def _fate(ship: pb.Ship, result: MatchResult, board: Board) -> tuple[str, str]:
    """With its holder."""
    is_prize = ship.HasField("salvage")
    holder = ship.controller if is_prize else ""
    if ship.departure.fate == pb.FATE_RETRIEVED:
        awards = (each.award for each in result.awards if each.award.ship == ship.name)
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


def _stories(result: MatchResult) -> list[_Story]:
    """The derelicts first. The score knows nothing of one whose card was never shown."""
    _, _, board, lockers = Position.of(result.board)
    stories = []
    for ship in result.ships:
        fate, holder = _fate(ship, result, board)
        what = ship.salvage.card, ship.label, ship.bpv
        stories.append(_Story(ship.name, ship.owner, *what, fate, holder, ship.departure.at.turn))
    for name, design in lockers[SERVER].parts(pb.ThrustDesign).items():
        if name not in board.parts(pb.ThrustDesign):
            card = lockers[SERVER].parts(pb.Salvage)[name].card
            stories.append(_Story(name, "", card, design.name, design.points, "untouched"))
    return sorted(stories, key=lambda each: (0, each.name) if each.card else (1, ""))


def summary(result: MatchResult) -> Summary:
    stories = _stories(result)
    derelicts = [(e.name, e.card, e.label, e.points, e.told()) for e in stories if e.card]
    privateers = [(e.name, e.player, e.points, e.told()) for e in stories if not e.card]
    tables = [
        Table(["Derelict", "Card", "Ship", ">Points", "Fate"], derelicts),
        Table(["Privateer", "Player", ">Points", "Fate"], privateers),
    ]
    return Summary(tables, [story._asdict() for story in stories])
