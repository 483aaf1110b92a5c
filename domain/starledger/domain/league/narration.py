"""A league's events as lines to read aloud, with the names that things had at the time."""

from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.words import listed
from starledger.domain.game.basics.handlers import Handlers, on
from starledger.domain.league.league import League
from starledger.domain.league.scheme import Scheme


class _Then(NamedTuple):
    league: League
    event: int
    sender: str

    def name(self, named_id: int) -> str:
        return self.league.name_at(named_id, self.event)

    def former_name(self, named_id: int) -> str:
        return self.league.name_at(named_id, self.event - 1)


def game_called(game_id: str, title: str) -> str:
    return f'"{title}" ({game_id})' if title else f"game {game_id}"


def _game(admission: pb.Admission) -> str:
    return game_called(admission.game_id, admission.sighting.result.title)


def _when(then: _Then, admission: pb.Admission) -> str:
    season = f", in {then.name(admission.season)}" if admission.season else ""
    return f"played on {admission.date}{season}"


def _players(then: _Then, admission: pb.Admission) -> str:
    said = []
    for player, match in zip(admission.sighting.result.players, admission.matches, strict=True):
        if not match.member:
            said.append(f"{player.name} (a {'bot' if player.bot else 'guest'})")
        else:
            name = then.name(match.member)
            said.append(name if name == player.name else f"{name} (as {player.name})")
    return listed(said) or "no players yet"


def _code(code: pb.LeagueCode) -> str:
    kind = "read-only link" if code.read_only else "invitation"
    return f"{kind} {code.id}" + (f", for {code.label}" if code.label else "")


def _season_scheme(then: _Then, season: pb.Season) -> str:
    if not season.HasField("scheme"):
        return f"{then.sender} put {season.name} back on the league's scheme."
    return f"{then.sender} set the points for {season.name}: {Scheme.of(season.scheme).in_words()}"


def _deed(then: _Then, deed: str) -> str:
    return f"{then.sender} {deed}."


_RESTORED = (
    "The league was restored from a backup. Any later changes are lost, revocations among them."
)

_LINES = Handlers[pb.LeagueEvent, _Then, str](
    pb.LeagueEvent,
    league_founded=on(str, lambda t, name: _deed(t, f"started the league {name}")),
    league_renamed=on(str, lambda t, name: _deed(t, f"renamed the league {name}")),
    league_restored=on(bool, lambda t, _: _RESTORED),
    scheme_set=on(
        pb.PointsScheme, lambda t, x: f"{t.sender} set the points: {Scheme.of(x).in_words()}"
    ),
    organiser_added=on(pb.Organiser, lambda t, x: f"{x.name} became an organiser."),
    organiser_revoked=on(pb.Organiser, lambda t, x: _deed(t, f"revoked the organiser {x.name}")),
    code_issued=on(pb.LeagueCode, lambda t, x: _deed(t, f"issued {_code(x)}")),
    code_closed=on(pb.LeagueCode, lambda t, x: _deed(t, f"closed {_code(x)}")),
    member_added=on(pb.Member, lambda t, x: f"{x.name} became a member."),
    member_renamed=on(
        pb.Member, lambda t, x: _deed(t, f"renamed {t.former_name(x.id)} to {x.name}")
    ),
    member_merged=on(
        pb.Member, lambda t, x: _deed(t, f"merged {x.name} into {t.name(x.merged_into)}")
    ),
    member_unmerged=on(pb.Member, lambda t, x: _deed(t, f"undid the merge of {x.name}")),
    member_removed=on(pb.Member, lambda t, x: _deed(t, f"removed the member {x.name}")),
    season_started=on(pb.Season, lambda t, x: _deed(t, f"started the season {x.name}")),
    season_renamed=on(
        pb.Season, lambda t, x: _deed(t, f"renamed the season {t.former_name(x.id)} to {x.name}")
    ),
    season_scheme_set=on(pb.Season, _season_scheme),
    game_admitted=on(
        pb.Admission,
        lambda t, x: _deed(t, f"admitted {_game(x)}, {_when(t, x)}, with {_players(t, x)}"),
    ),
    game_moved=on(pb.Admission, lambda t, x: _deed(t, f"recorded {_game(x)} as {_when(t, x)}")),
    players_matched=on(
        pb.Admission, lambda t, x: _deed(t, f"matched the players of {_game(x)}: {_players(t, x)}")
    ),
    game_voided=on(pb.Admission, lambda t, x: f"{t.sender} voided {_game(x)}: {x.void_reason}"),
    game_reinstated=on(pb.Admission, lambda t, x: _deed(t, f"reinstated {_game(x)}")),
).complete()


def entries(league: League, body: pb.LeagueCommitBody) -> list[pb.LeagueEntry]:
    """`league` is as it stood after that commit, or at any time since."""
    found = []
    for number, event in enumerate(body.events, body.first_event):
        kind = event.WhichOneof("kind") or ""
        text = _LINES.handle(_Then(league, number, body.sender.name or "The operator"), event, kind)
        sender = body.sender if body.sender.id else None
        found.append(
            pb.LeagueEntry(
                number=number, kind=kind, text=text, event=event, sender=sender, time=body.time
            )
        )
    return found
