"""Saying which member each player of a game is."""

from collections.abc import Callable, Sequence

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.refusal import Refusal, bad_value, impossible, over_limit
from starledger.common.words import check_name, fold, suggestion
from starledger.domain.league import members
from starledger.domain.league.draft import Draft

_GUEST = 0


def match_players(
    draft: Draft, choices: Sequence[pb.PlayerChoice], earlier: Sequence[pb.PlayerMatch] = ()
) -> list[pb.PlayerMatch]:
    """For the game in the draft's sighting. Any new members are recorded."""
    matching = _Matching(draft)
    matching.take_choices(choices)
    matching.keep(earlier)
    matching.guess()
    return [pb.PlayerMatch(player=x.name, member=matching.found[x.name]) for x in matching.players]


class _Matching:
    def __init__(self, draft: Draft) -> None:
        self._draft, self._league = draft, draft.league
        self.players = draft.sighting.result.players
        self.found: dict[str, int] = {}
        self._playing_as: dict[int, str] = {}
        """By a person's id. Nobody plays twice in one game."""

    def _left(self) -> list[pb.PlayerResult]:
        return [each for each in self.players if each.name not in self.found]

    def _is_free(self, member_id: int) -> bool:
        return self._league.person(member_id).id not in self._playing_as

    def _assign(self, player: pb.PlayerResult, member_id: int) -> None:
        if member_id:
            person = self._league.person(member_id)
            if other := self._playing_as.get(person.id):
                message = f"{other} and {player.name} cannot both be {person.name}."
                raise impossible("players", f"{message} Say who each of them is.")
            self._playing_as[person.id] = player.name
        self.found[player.name] = member_id

    def _named(self, name: str) -> int:
        """The member of this name, who is added if there is none."""
        member = members.find(self._league, name, "member")
        others = (x for x in self._league.members.values() if self._is_free(x.id))
        return (member or members.add(self._draft, name, others)).id

    def take_choices(self, choices: Sequence[pb.PlayerChoice]) -> None:
        if len(choices) > limits.PLAYERS:
            raise over_limit("players", limits.PLAYERS, "players")
        players = {fold(each.name): each for each in self.players}
        for choice in choices:
            check_name(choice.player, "player")
            if (player := players.get(fold(choice.player))) is None:
                hint = suggestion(choice.player, (each.name for each in self.players))
                message = f'Nobody called "{choice.player}" is in that game.{hint}'
                raise Refusal(pb.REASON_UNKNOWN_PLAYER, message, field="players")
            if player.name in self.found:
                raise bad_value("players", f"{player.name} is given twice.")
            if player.bot and choice.member:  # Somebody may have handed it a losing seat.
                self._warn(f"A bot holds {player.name}'s seat, which counts for {choice.member}.")
            self._assign(player, self._named(choice.member) if choice.member else _GUEST)

    def keep(self, earlier: Sequence[pb.PlayerMatch]) -> None:
        were = {each.player: each.member for each in earlier}
        for player in self._left():
            if player.matched_as in were:
                self._assign(player, were[player.matched_as])

    def guess(self) -> None:
        """A name comes before an id, since the organiser sees names, and anybody can give an id."""
        for bot in (each for each in self._left() if each.bot):
            self._assign(bot, _GUEST)
        ways: list[Callable[[pb.PlayerResult], int]] = [self._by_name, self._by_id]
        for way in ways:
            for player in self._left():
                if member_id := way(player):
                    self._assign(player, member_id)
        for player in self._left():
            self._assign(player, self._named(player.name))

    def _by_name(self, player: pb.PlayerResult) -> int:
        member = members.called(self._league, player.name)
        if member is None or not self._is_free(member.id):
            return 0
        person = self._league.person(member.id)
        if (owner := self._owner(player)) and (other := self._league.person(owner)) != person:
            self._warn(f"{player.name} counts for {person.name}, but has {other.name}'s player id.")
        return member.id

    def _by_id(self, player: pb.PlayerResult) -> int:
        if not (owner := self._owner(player)) or not self._is_free(owner):
            return 0
        name = self._league.person(owner).name
        self._warn(f'{player.name} counts for {name}, by the player id "{player.player_id}".')
        return owner

    def _owner(self, player: pb.PlayerResult) -> int:
        """A player id is the first member's who was matched with it, in a game that is not void."""
        player_id = fold(player.player_id)
        for game in self._league.games_marked(("player_id", player_id)):
            for each, match in zip(game.sighting.result.players, game.matches, strict=True):
                if match.member and fold(each.player_id) == player_id:
                    return match.member
        return 0

    def _warn(self, warning: str) -> None:
        self._draft.warnings.append(warning)
