"""Verifying a league's record, in a file or in the store."""

from collections.abc import Callable, Iterable, Sequence

from starledger import v1 as pb
from starledger.app.verifying.summary import wrong_at
from starledger.common.signed_heads import is_genuine, leading_to, successors
from starledger.common.words import count
from starledger.domain.league.audit import audit_commit
from starledger.domain.league.league import League
from starledger.domain.scoring.audit.bad_event import BadEvent
from starledger.formats.league_export import read_league
from starledger.store.store import Store

_GAMES_UNCHECKED = "The games' own records. Verify each of those for itself."
_RESULTS_UNCHECKED = "That the results which it admitted are those of the games' own records."

ResultCheck = Callable[[pb.GameResult], bool | None]
"""Whether a game's own record bears out a result. None if that record cannot be read."""


def verify_league_export(
    data: bytes, saved_heads: Sequence[pb.Head] = (), trusted_key: str = ""
) -> pb.Verification:
    commits, signed, handovers = read_league(data)
    examination = _Examination(signed.head.game_id, saved_heads)
    return examination.of(commits, signed, trusted_key, handovers)


def verify_stored_league(
    store: Store,
    league_id: str,
    public_key: str,
    saved_heads: Sequence[pb.Head] = (),
    is_borne_out: ResultCheck | None = None,
) -> pb.Verification:
    """It is checked up to the head that it had at the start."""
    last_commit = store.last_commit(league_id)
    signed = store.signed_head(league_id) or pb.SignedHead()
    commits = store.commits(league_id, 0, max(last_commit, signed.head.commits))
    handovers = leading_to(signed.public_key, league_id, store.handovers.of(league_id))
    examination = _Examination(league_id, saved_heads, is_borne_out)
    return examination.of(commits, signed, public_key, handovers)


class _Examination:
    def __init__(
        self,
        league_id: str,
        saved_heads: Sequence[pb.Head],
        is_borne_out: ResultCheck | None = None,
    ) -> None:
        self._league, self._saved = League(league_id), saved_heads
        self._is_borne_out = is_borne_out
        self._unread: set[str] = set()
        self._findings = pb.Verification(game_id=league_id, deep=True)

    def of(
        self,
        commits: Iterable[pb.Commit],
        signed: pb.SignedHead,
        trusted_key: str,
        handovers: Sequence[pb.KeyHandover],
    ) -> pb.Verification:
        findings = self._findings
        try:
            self._replay(commits)
            self._check_head(signed, trusted_key, handovers)
        except BadEvent as bad:
            findings.events, findings.summary = bad.number - 1, wrong_at(bad.number)
            findings.problems.add(
                message=str(bad), event=bad.number, reason=pb.REASON_RECORD_DAMAGED
            )
        else:
            self._describe()
        return findings

    def _replay(self, commits: Iterable[pb.Commit]) -> None:
        league, findings, heads = self._league, self._findings, {}
        for commit in commits:
            body = audit_commit(league, commit)
            self._check_sighting(body)
            findings.commands += bool(body.sender.id)
            heads[league.commits] = commit.hash.hex()
        for saved in self._saved:
            if saved.game_id != league.id or heads.get(saved.commits) != saved.hash:
                cause = "the history up to here is not that of the head that was saved"
                raise BadEvent(min(max(saved.events, 1), league.events + 1), cause)

    def _check_sighting(self, body: pb.LeagueCommitBody) -> None:
        command, result = body.command, body.sighting.result
        if not (game_id := command.admit.game_id or command.match.game_id):
            return
        if result.head.game_id != game_id:
            raise BadEvent(body.first_event, f"its result is not that of game {game_id}")
        if self._is_borne_out is None:
            return
        if (holds := self._is_borne_out(result)) is None:
            self._unread.add(game_id)
        elif not holds:
            raise BadEvent(body.first_event, f"game {game_id} never stood as it says")

    def _check_head(
        self, signed: pb.SignedHead, trusted_key: str, handovers: Sequence[pb.KeyHandover]
    ) -> None:
        league, key = self._league, signed.public_key
        if not league.commits or signed.head.commits > league.commits:
            cause = "it is missing, though the head says that the record goes on"
            raise BadEvent(league.events + 1, cause)
        if signed.head.commits < league.commits:
            raise BadEvent(max(signed.head.events, 0) + 1, "it comes after the head of the record")
        if signed.head != league.head:
            raise BadEvent(1, "from here on, the record does not lead to its head")
        if not is_genuine(signed):
            raise BadEvent(1, "nothing from here on is vouched for: the signature is false")
        if trusted_key and key not in successors(trusted_key, league.id, handovers):
            raise BadEvent(1, "nothing from here on is vouched for: the trusted key did not sign")
        self._findings.public_key = key
        self._findings.trust = pb.TRUST_TRUSTED if trusted_key else pb.TRUST_SELF_SIGNED

    def _describe(self) -> None:
        league, findings = self._league, self._findings
        findings.ok, findings.events = True, league.events
        has = f"{count(len(league.people), 'member')} and {count(len(league.games), 'game')}"
        findings.summary = f"This record holds: the league {league.name} has {has}."
        findings.proved.append("Its commits form one chain, which ends at the signed head.")
        findings.proved.append("Each command came from an organiser, or from the operator.")
        findings.proved.append("Each command, decided again, gives the same events.")
        if self._is_borne_out is None:
            findings.unchecked.append(_RESULTS_UNCHECKED)
        elif self._unread:
            games = ", ".join(sorted(self._unread))
            findings.unchecked.append(f"The results of games that cannot be read: {games}.")
        else:
            findings.proved.append("Each admitted result is what its game's own record then gave.")
        findings.unchecked.append(_GAMES_UNCHECKED)
