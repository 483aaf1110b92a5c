"""What the pipeline does with a request to change a league."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.reading.leagues import (
    CurrentLeague,
    Leagues,
    league_code_digest,
    no_such_league,
)
from starledger.app.wall_clock import wall_clock
from starledger.app.writing.pipeline import Decided, Job, Pipeline
from starledger.app.writing.requests import WriteRequest, request_id_reused
from starledger.common.refusal import Refusal
from starledger.domain.game.record.chain import link
from starledger.domain.league.decide import RULES_VERSION, decide
from starledger.domain.league.draft import Draft
from starledger.domain.league.league import League
from starledger.domain.league.narration import entries
from starledger.store.rows import Batch, Credential, IndexedCommit


class Asked(NamedTuple):
    """A command, with what it takes to decide it."""

    command: pb.LeagueCommand
    sender: pb.Organiser | None = None
    sighting: pb.GameSighting | None = None
    code: str = ""
    """What is to open any invitation or link that it issues."""


Ask = Callable[[League], Asked]
"""Given the league as it stands, which has no events if it is new. It refuses a stranger."""


class LeagueWriter:
    def __init__(self, leagues: Leagues, pipeline: Pipeline) -> None:
        self._leagues, self._pipeline = leagues, pipeline

    def submit(
        self, league_id: str, caller: Caller, request: WriteRequest, ask: Ask
    ) -> pb.LeagueReceipt:
        job = _LeagueJob(self._leagues, league_id, caller, request, ask)
        return self._pipeline.submit(job).result()

    def send_own(self, league_id: str, command: pb.LeagueCommand, code: str = "") -> None:
        """For the server or its operator, who is no organiser."""

        def ask(league: League) -> Asked:
            if not league.events:
                raise no_such_league(league_id)
            return Asked(command, code=code)

        request = pb.SubmitLeagueCommandRequest(request_id=secrets.token_hex(8))
        self.submit(league_id, Caller(secrets.token_hex(32)), request, ask)

    def record_restore(self) -> None:
        """In each league, but for any that is damaged."""
        for league_id in self._leagues.store.league_ids():
            try:
                self.send_own(league_id, pb.LeagueCommand(restore=True))
            except Refusal as refusal:
                if refusal.reason not in (pb.REASON_RECORD_DAMAGED, pb.REASON_NOT_FOUND):
                    raise


class _LeagueJob(Job[CurrentLeague, pb.LeagueReceipt]):
    def __init__(
        self, leagues: Leagues, league_id: str, caller: Caller, request: WriteRequest, ask: Ask
    ) -> None:
        super().__init__(league_id, caller, request)
        self._leagues, self._key, self._ask = leagues, leagues.games.key, ask

    def read(self) -> CurrentLeague | None:
        return self._leagues.current(self.record_id)

    def _drafted(self, base: CurrentLeague | None) -> tuple[League, pb.LeagueCommitBody, str]:
        before = base.league if base else League(self.record_id)
        command, sender, sighting, code = self._ask(before)
        draft = Draft(before.copy(), sender or pb.Organiser(), sighting or pb.GameSighting())
        decide(draft, command)
        body = pb.LeagueCommitBody(
            league_id=before.id,
            number=before.commits + 1,
            first_event=before.events + 1,
            time=wall_clock(),
            request_id=self.request.request_id,
            sender=draft.sender if draft.sender.id else None,
            command=command,
            sighting=sighting,
            rules_version=RULES_VERSION,
            events=draft.events,
            warnings=draft.warnings,
        )
        return draft.league, body, code

    def decide(self, base: CurrentLeague | None, *, may_read: bool) -> Decided[pb.LeagueReceipt]:
        league, body, code = self._drafted(base)
        encoded = body.SerializeToString(deterministic=True)
        commit = pb.Commit(body=encoded, hash=link(league.hash, encoded, ()))
        league.move_head(commit, body)
        signed = self._key.sign(league.head, 0)
        batch = Batch(
            [IndexedCommit(league.commits, commit, league.events, None)],
            signed,
            self.identity,
            self._credentials(body, code),
            base.signed_head if base else None,
        )
        publish = partial(self._leagues.remember, CurrentLeague(league, signed))
        return Decided(batch, _receipt(league, body, signed), publish)

    def _credentials(self, body: pb.LeagueCommitBody, code: str) -> list[Credential]:
        found = []
        for event in body.events:
            if event.HasField("organiser_added"):
                found.append(Credential(self.caller.digest, event.organiser_added.id))
            elif event.HasField("code_issued"):
                digest = league_code_digest(code, read_only=event.code_issued.read_only)
                found.append(Credential(digest, event.code_issued.id))
        return found

    def dry_run(self) -> pb.LeagueReceipt:
        league, body, _ = self._drafted(self.read())
        return _receipt(league, body, None)

    def answer_again(self, base: CurrentLeague, digest: str, commits: range) -> pb.LeagueReceipt:
        if digest != self.identity.digest:
            raise request_id_reused()
        commit = self._leagues.games.commit_before(base.signed_head.head, commits[-1])
        body = pb.LeagueCommitBody.FromString(commit.body)
        events = body.first_event + len(body.events) - 1
        head = pb.Head(
            game_id=self.record_id, commits=body.number, events=events, hash=commit.hash.hex()
        )
        return _receipt(base.league, body, self._key.sign(head, 0))


def _receipt(
    league: League, body: pb.LeagueCommitBody, signed: pb.SignedHead | None
) -> pb.LeagueReceipt:
    told = entries(league, body)
    return pb.LeagueReceipt(
        league_id=league.id, signed_head=signed, entries=told, warnings=body.warnings
    )
