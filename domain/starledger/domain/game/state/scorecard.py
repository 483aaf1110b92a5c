"""The players and ships that the facts so far add up to."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Self

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.refusal import Refusal
from starledger.common.words import fold, suggestion

_UNWILLING_FATES = (pb.FATE_SHOT_TO_PIECES, pb.FATE_DESTROYED, pb.FATE_STUFFED)


def side_of(player: pb.Player) -> str:
    return player.side or player.name


@dataclass(slots=True)
class Scorecard:
    """Keyed by folded name. Its messages are replaced and never changed, so copies share them."""

    players: dict[str, pb.Player] = field(default_factory=dict)
    ships: dict[str, pb.Ship] = field(default_factory=dict)
    departed: dict[str, pb.Ship] = field(default_factory=dict)
    notes: Mapping[str, str] = field(default_factory=dict)
    """A package's scorer's. They are sorted by name, since a message's map keeps no order."""

    @classmethod
    def of(cls, outcome: pb.Outcome) -> Self:
        card = cls()
        card.apply(outcome)
        return card

    def apply(self, outcome: pb.Outcome) -> None:
        # Replay spends much of its time here, and a slice is quicker to loop over.
        for player in outcome.players[:]:
            self.players[fold(player.name)] = player
        for ship in outcome.ships[:]:
            key = fold(ship.name)
            self.departed.pop(key, None)
            if ship.HasField("departure"):
                self._retire(key, ship)
            else:
                self.ships[key] = ship
        if outcome.HasField("notes"):
            notes = sorted({**self.notes, **outcome.notes.texts}.items())
            self.notes = {name: text for name, text in notes if text}

    def _retire(self, key: str, ship: pb.Ship) -> None:
        self.ships.pop(key, None)
        self.departed[key] = pb.Ship(
            id=ship.id,
            name=ship.name,
            controller=ship.controller,
            departure=ship.departure,
            salvage=ship.salvage if ship.HasField("salvage") else None,
        )
        if len(self.departed) > limits.DEPARTED_SHIPS:
            del self.departed[next(iter(self.departed))]

    def whole(self) -> pb.Outcome:
        ships = [*self.departed.values(), *self.ships.values()]
        notes = pb.Notes(texts=self.notes) if self.notes else None
        return pb.Outcome(players=self.players.values(), ships=ships, notes=notes)

    def copy(self) -> "Scorecard":
        return Scorecard(self.players.copy(), self.ships.copy(), self.departed.copy(), self.notes)

    def player(self, name: str, field: str = "player") -> pb.Player:
        if (player := self.players.get(fold(name))) is None:
            hint = suggestion(name, (player.name for player in self.players.values()))
            message = f'Nobody called "{name}" has joined or launched a ship.{hint}'
            raise Refusal(pb.REASON_UNKNOWN_PLAYER, message, field=field)
        return player

    def known_ship(self, name: str) -> pb.Ship | None:
        """The ship of this name that is in play, or the last one that was."""
        key = fold(name)
        return self.ships.get(key) or self.departed.get(key)

    def losses(self, outcome: pb.Outcome) -> Iterator[tuple[str, str]]:
        """The player and name of each ship that an outcome would wreck or take from its side."""
        for ship in outcome.ships:
            if not (was := self.ships.get(fold(ship.name))) or not was.controller:
                continue
            holder = self.players.get(fold(ship.controller))
            is_kept = holder and side_of(holder) == side_of(self.player(was.controller))
            if not is_kept or ship.departure.fate in _UNWILLING_FATES:
                yield was.controller, ship.name

    def has_had_a_ship(self, player: str) -> bool:
        ships = (*self.ships.values(), *self.departed.values())
        return any(player in (ship.owner, ship.controller) for ship in ships)

    def ships_of(self, player: str) -> list[pb.Ship]:
        return [ship for ship in self.ships.values() if ship.controller == player]
