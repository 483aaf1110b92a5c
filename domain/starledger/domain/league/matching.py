"""Saying which member each player of a game is."""

from collections.abc import Callable, Sequence
from functools import cached_property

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
        if player.player_id:
            person = self._league.person(member.id)
            known = {key for key, owner in self._ids.items() if self._is_same(owner, person)}
            if known and fold(player.player_id) not in known:
                self._warn(f"{player.name} counts for {person.name}, who had another player id.")
        return member.id

    def _by_id(self, player: pb.PlayerResult) -> int:
        member_id = self._ids.get(fold(player.player_id), 0) if player.player_id else 0
        if not member_id or not self._is_free(member_id):
            return 0
        name = self._league.person(member_id).name
        self._warn(f'{player.name} counts for {name}, by the player id "{player.player_id}".')
        return member_id

    def _is_same(self, member_id: int, person: pb.Member) -> bool:
        return self._league.person(member_id).id == person.id

    @cached_property
    def _ids(self) -> dict[str, int]:
        """A player id is the first member's who was matched with it, in a game that is not void."""
        owners: dict[str, int] = {}
        for admission in self._league.games.values():
            for player, match in zip(
                admission.sighting.result.players, admission.matches, strict=True
            ):
                if player.player_id and match.member and not admission.void_reason:
                    owners.setdefault(fold(player.player_id), match.member)
        return owners

    def _warn(self, warning: str) -> None:
        self._draft.warnings.append(warning)
