"""A league's state, and how events change it. As in a game, `apply` runs no rule."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from google.protobuf.timestamp_pb2 import Timestamp

from starledger import v1 as pb
from starledger.common.refusal import Refusal
from starledger.common.words import fold
from starledger.domain.game.basics.handlers import Handlers, on
from starledger.domain.game.record.chain import GENESIS, BrokenChain, body_of

Mark = tuple[str, object]


def _marks_of(sighting: pb.GameSighting) -> Iterator[Mark]:
    yield "family", sighting.family
    for player in sighting.result.players:
        if player.place == 1:
            yield "leader", (fold(player.name), player.total)
        if player.player_id:
            yield "player_id", fold(player.player_id)


@dataclass(slots=True)
class League:
    """The messages in it are replaced and never changed, so copies of a league share them."""

    id: str
    commits: int = 0
    events: int = 0
    hash: bytes = GENESIS
    name: str = ""
    create_time: Timestamp = field(default_factory=Timestamp)
    update_time: Timestamp = field(default_factory=Timestamp)
    scheme: pb.PointsScheme = field(default_factory=pb.PointsScheme)
    organisers: dict[int, pb.Organiser] = field(default_factory=dict)
    codes: dict[int, pb.LeagueCode] = field(default_factory=dict)
    members: dict[int, pb.Member] = field(default_factory=dict)
    """With those that were merged into others, so that a merge can be undone."""
    seasons: dict[int, pb.Season] = field(default_factory=dict)
    games: dict[str, pb.Admission] = field(default_factory=dict)
    namings: dict[int, tuple[tuple[int, str], ...]] = field(default_factory=dict)
    """Each name that a member or a season has had, with the number of the event that gave it."""
    _index: dict[Mark, tuple[str, ...]] = field(default_factory=dict)
    """The games that have ever had each mark, so that no admission looks through them all."""

    @property
    def head(self) -> pb.Head:
        return pb.Head(
            game_id=self.id, commits=self.commits, events=self.events, hash=self.hash.hex()
        )

    @property
    def people(self) -> list[pb.Member]:
        """The members who have lines of their own in a table."""
        return [each for each in self.members.values() if not each.merged_into]

    def person(self, member_id: int) -> pb.Member:
        """Whom a member's games count for."""
        member = self.members[member_id]
        while member.merged_into:
            member = self.members[member.merged_into]
        return member

    def games_marked(self, mark: Mark) -> Iterator[pb.Admission]:
        """Those that are not void. One that was matched again may have lost the mark since."""
        admissions = (self.games[game_id] for game_id in self._index.get(mark, ()))
        return (each for each in admissions if not each.void_reason)

    def name_at(self, named_id: int, event: int) -> str:
        return next(name for since, name in reversed(self.namings[named_id]) if since <= event)

    def copy(self) -> "League":
        return replace(
            self,
            organisers=self.organisers.copy(),
            codes=self.codes.copy(),
            members=self.members.copy(),
            seasons=self.seasons.copy(),
            games=self.games.copy(),
            namings=self.namings.copy(),
            _index=self._index.copy(),
        )

    def follow(self, commit: pb.Commit) -> None:
        """Replay the next commit."""
        body = self.open(commit)
        for event in body.events:
            self.apply(event)
        self.move_head(commit, body)

    def open(self, commit: pb.Commit) -> pb.LeagueCommitBody:
        """Check that a commit comes next, and return its body."""
        body = body_of(pb.LeagueCommitBody, self.hash, commit)
        if body.league_id != self.id or commit.envelopes:
            raise BrokenChain("its commit does not belong to this league")
        if body.number != self.commits + 1 or body.first_event != self.events + 1:
            raise BrokenChain("its commit is numbered out of sequence")
        return body

    def move_head(self, commit: pb.Commit, body: pb.LeagueCommitBody) -> None:
        self.commits += 1
        self.hash, self.update_time = commit.hash, body.time
        if self.commits == 1:
            self.create_time = body.time

    def apply(self, event: pb.LeagueEvent) -> None:
        if (kind := event.WhichOneof("kind")) is None:
            message = f"Event {self.events + 1} of this league needs a newer Starledger."
            raise Refusal(pb.REASON_TOO_NEW, message)
        self.events += 1
        _APPLIERS.handle(self, event, kind)

    def _set_name(self, name: str) -> None:
        self.name = name

    def _set_scheme(self, scheme: pb.PointsScheme) -> None:
        self.scheme = scheme

    def _put_member(self, member: pb.Member) -> None:
        self.members[member.id] = member
        self._note_name(member)

    def _put_season(self, season: pb.Season) -> None:
        self.seasons[season.id] = season
        self._note_name(season)

    def _note_name(self, named: pb.Member | pb.Season) -> None:
        earlier = self.namings.get(named.id, ())
        if not earlier or earlier[-1][1] != named.name:
            self.namings[named.id] = (*earlier, (self.events, named.name))

    def _put_game(self, admission: pb.Admission) -> None:
        self.games[admission.game_id] = admission

    def _put_and_index_game(self, admission: pb.Admission) -> None:
        game_id = admission.game_id
        self.games[game_id] = admission
        for mark in _marks_of(admission.sighting):
            if game_id not in (marked := self._index.get(mark, ())):
                self._index[mark] = (*marked, game_id)


_APPLIERS = Handlers[pb.LeagueEvent, League, object](
    pb.LeagueEvent,
    league_founded=on(str, League._set_name),
    league_renamed=on(str, League._set_name),
    league_restored=on(bool, lambda league, _: None),
    scheme_set=on(pb.PointsScheme, League._set_scheme),
    organiser_added=on(pb.Organiser, lambda league, x: league.organisers.update({x.id: x})),
    organiser_revoked=on(pb.Organiser, lambda league, x: league.organisers.pop(x.id)),
    code_issued=on(pb.LeagueCode, lambda league, x: league.codes.update({x.id: x})),
    code_closed=on(pb.LeagueCode, lambda league, x: league.codes.pop(x.id)),
    member_added=on(pb.Member, League._put_member),
    member_renamed=on(pb.Member, League._put_member),
    member_merged=on(pb.Member, League._put_member),
    member_unmerged=on(pb.Member, League._put_member),
    member_removed=on(pb.Member, lambda league, x: league.members.pop(x.id)),
    season_started=on(pb.Season, League._put_season),
    season_renamed=on(pb.Season, League._put_season),
    season_scheme_set=on(pb.Season, League._put_season),
    game_admitted=on(pb.Admission, League._put_and_index_game),
    game_moved=on(pb.Admission, League._put_game),
    players_matched=on(pb.Admission, League._put_and_index_game),
    game_voided=on(pb.Admission, League._put_game),
    game_reinstated=on(pb.Admission, League._put_game),
).complete()
