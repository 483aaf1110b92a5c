"""Reading out of a game's history who has taken part in it."""

from collections import defaultdict
from collections.abc import Iterator

from starledger import v1 as pb
from starledger.domain.game.facts import changed, named_players
from starledger.domain.game.protocols import Participation
from starledger.domain.game.roles import device_of
from starledger.domain.scoring.ledger import Ledger
from starledger.domain.scoring.timeline import OutOfReach


def participation(ledger: Ledger) -> Participation:
    if not ledger.is_whole:
        raise OutOfReach
    launched: dict[str, int] = {}
    for fact in sorted(ledger.timeline.standing(), key=lambda fact: fact.id):
        if fact.HasField("launch"):
            launched.setdefault(fact.launch.player, fact.id)
    return Participation(_began(ledger), launched, _tenures(ledger), _reporters(ledger))


def _events(ledger: Ledger) -> Iterator[tuple[int, pb.Event]]:
    for commit in ledger.commits:
        yield from enumerate(commit.events, commit.first_event)


def _began(ledger: Ledger) -> int:
    """At the first points for play, or the next turn, once two players have launched.

    It goes by the record as it was made, so that no undo can move it.
    """
    launchers, turn, fact = set[str](), 0, pb.Fact()
    for number, event in _events(ledger):
        if event.HasField("fact_recorded"):
            fact = event.fact_recorded.fact
            if len(launchers) > 1 and fact.at.turn > turn:
                return number - 1
            if fact.HasField("launch"):
                launchers.add(fact.launch.player)
                turn = fact.at.turn
        is_for_play = fact.WhichOneof("happening") not in ("launch", "adjust")
        if event.HasField("points_awarded") and is_for_play and len(launchers) > 1:
            return number
    return 0


def _tenures(ledger: Ledger) -> list[tuple[pb.Grant, int]]:
    grants: dict[int, pb.Grant] = {}
    revoked: dict[int, int] = {}
    for number, event in _events(ledger):
        if event.access_granted.role == pb.ROLE_SEAT and not event.access_granted.lent_by:
            grants[number] = event.access_granted
        elif event.HasField("access_revoked"):
            revoked[event.access_revoked.id] = number
        elif event.HasField("player_renamed"):
            was, now = event.player_renamed.player, event.player_renamed.to
            grants |= {x.id: changed(x, name=now) for x in grants.values() if x.name == was}
    return [(grant, revoked.get(grant.id, 0)) for grant in grants.values()]


def _reporters(ledger: Ledger) -> dict[str, set[int]]:
    """Only volleys count, since those are seen across the table."""
    reporters: defaultdict[str, set[int]] = defaultdict(set)
    for fact in ledger.timeline.standing():
        _, event, commit = ledger.trails[fact.id][0]
        if commit.command.report.HasField("hit") or commit.command.report.HasField("hull_damage"):
            victims = (
                x.owner for x in event.fact_recorded.outcome.ships if x.owner == x.controller
            )
            for player in (*named_players(fact), *victims):
                reporters[player].add(device_of(commit.actor.grant))
    return reporters
