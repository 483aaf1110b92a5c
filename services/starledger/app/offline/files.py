"""Scoring sheets and replaying exported games, with no server and no store."""

import secrets
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from starledger import v1 as pb
from starledger.app.reading import views
from starledger.app.reading.boards import add_briefs, board_view, table_view
from starledger.app.reading.scenes import scene_at
from starledger.app.verifying.verification import examine_export, require_sound
from starledger.app.writing.commit_builder import PendingCommits
from starledger.app.writing.sheets import found_from_sheet, require_sheets, sheet_for
from starledger.common.clock import Time
from starledger.common.progress import Progress, unheeded
from starledger.domain.game.access.roles import Everything
from starledger.domain.game.contracts.scenario import Scenario
from starledger.domain.game.game import Game
from starledger.domain.scoring.ledger import Ledger
from starledger.domain.scoring.standings import ranks
from starledger.formats.export import ExportReader, write_export
from starledger.formats.sheet import RULES_ROW
from starledger.formats.sheet_writer import write_sheet
from starledger.scenarios import scenario_for, scenario_of


@dataclass(frozen=True)
class Score:
    standings: pb.Standings
    awards: list[pb.AwardView]


@dataclass(frozen=True)
class ScoredSheet:
    game: Game
    commits: list[pb.Commit]
    notices: list[str]

    def score(self) -> Score:
        return recorded_score(self.game, self.commits)

    def export(self) -> Iterator[bytes]:
        standings = ranks(self.game)
        return write_export(self.commits, pb.SignedHead(head=self.game.head), standings)


def score_sheet(
    data: bytes,
    title: str,
    rulings: Mapping[str, str],
    progress: Progress = unheeded,
    rules: str = "",
    scenario: str = "",
) -> ScoredSheet:
    setup = pb.Setup(title=title, scenario=scenario, rulings=rulings, rules=rules)
    sheet = sheet_for(scenario_for(setup), data)
    builder = found_from_sheet(secrets.token_hex(6), setup, sheet, "score", progress)
    return ScoredSheet(
        builder.game, [each.commit for each in builder.pending.commits], sheet.notices
    )


def recorded_score(game: Game, commits: list[pb.Commit]) -> Score:
    scenario = scenario_of(game)
    awards = [
        views.award_view(scenario, event.points_awarded, number)
        for body in (pb.CommitBody.FromString(commit.body) for commit in commits[: game.commits])
        for number, event in enumerate(body.events, body.first_event)
        if number <= game.events and event.HasField("points_awarded")
    ]
    return Score(views.standings(game), awards)


class ExportedGame:
    """A file that has been verified, since nothing read from a bad one could be believed."""

    def __init__(self, data: bytes, progress: Progress = unheeded) -> None:
        self._pending = PendingCommits()
        examination = examine_export(ExportReader(data), pending=self._pending, progress=progress)
        require_sound(examination.findings)
        self._game = examination.game
        self._transcript = examination.auditor.transcript

    @property
    def scenario(self) -> Scenario:
        return scenario_of(self._game)

    def sheet(self) -> str:
        scenario = self.scenario
        require_sheets(scenario, "file")
        in_force = scenario.in_force(self._game)
        rulings = {
            each.name: in_force[each.name] for each in scenario.choices() if each.name in in_force
        }
        rulings |= {RULES_ROW: scenario.title} if scenario.house_rules else {}
        return write_sheet(scenario.forms, rulings, self._transcript.ledger().timeline.standing())

    def board(self, point: pb.Point, *, vantage: pb.Vantage) -> pb.BoardView:
        """With whatever secrets the file holds."""
        game = scene_at(self, self._game, point).game
        if game.play is None:
            return table_view(self, self._game, game, vantage)
        add_briefs(game, view := board_view(game, Everything(), ()), vantage)
        return view

    def replay(
        self, point: pb.Point, rulings: Mapping[str, str], rules: str | None = None
    ) -> Score:
        """The standings at a point, under the game's own rules and rulings or others."""
        scene = scene_at(self, self._game, point, rulings, rules)
        scenario = scenario_of(scene.game)
        if scene.afresh is None:
            return recorded_score(scene.game, self._transcript.commits)
        awards = [views.award_view(scenario, award) for award in scene.afresh.awards]
        return Score(views.standings(scene.game), awards)

    # As a Record

    def after_commit(self, game_id: str, commits: int) -> Game:
        return self._transcript.after_commit(commits)

    def commit(self, game_id: str, number: int) -> pb.Commit:
        return self._transcript.commits[number - 1]

    def commit_holding(self, game_id: str, event: int) -> int:
        return next(each.number for each in self._pending.commits if each.last_event >= event)

    def commits_around(self, game_id: str, time: Time) -> tuple[int, int]:
        timed = {each.number: each.time for each in self._pending.commits if each.time}
        last = max(number for number in timed if timed[number] <= time)
        return last, min((number for number in timed if number > last), default=0)

    def ledger(self, game: Game) -> Ledger:
        return self._transcript.ledger(game)
