"""Reading out of a game's history who has taken part in it."""

from collections import defaultdict
from collections.abc import Iterator

from starledger import v1 as pb
from starledger.common.messages import changed
from starledger.domain.game.access.roles import OFFICIALS, device_of, token_of
from starledger.domain.game.basics.facts import kind_of, named_players
from starledger.domain.game.contracts.scenario import Participation
from starledger.domain.scoring.ledger import Ledger
from starledger.domain.scoring.timeline import OutOfReach

_NOT_PLAY = ("join", "leave", "adjust", "insure")


def participation(ledger: Ledger) -> Participation:
    if not ledger.is_whole:
        raise OutOfReach
    facts = sorted(ledger.timeline.standing(), key=lambda fact: fact.id)
    plays = [fact for fact in facts if kind_of(fact) not in _NOT_PLAY]
    played: dict[str, int] = {}
    for fact in plays:
        for player in named_players(fact):
            played.setdefault(player, fact.id)
    endings = (number for number, event in _events(ledger) if event.HasField("game_ended"))
    grants = (event.access_granted for _, event in _events(ledger))
    return Participation(
        began=_began(ledger, plays),
        ended=max(endings, default=0) if ledger.game.ended else 0,
        played=played,
        tenures=_tenures(ledger),
        reporters=_reporters(ledger, plays),
        officials={token_of(grant) for grant in grants if grant.role in OFFICIALS},
    )


def _events(ledger: Ledger) -> Iterator[tuple[int, pb.Event]]:
    for commit in ledger.commits:
        yield from enumerate(commit.events, commit.first_event)


def _began(ledger: Ledger, plays: list[pb.Fact]) -> int:
    """At the first points for more than a launch, or the next turn, once two have played."""
    players, turn = set[str](), 0
    for fact in plays:
        if len(players) > 1 and fact.at.turn > turn:
            return fact.id - 1
        players.update(named_players(fact))
        turn = fact.at.turn
        if len(players) > 1 and ledger.paid.get(fact.id) and not fact.HasField("launch"):
            return fact.id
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


def _reporters(ledger: Ledger, plays: list[pb.Fact]) -> dict[str, set[int]]:
    """Only launches and volleys count, since whoever reports those has seen the player."""
    reporters: defaultdict[str, set[int]] = defaultdict(set)
    for fact in plays:
        _, event, commit = ledger.trails[fact.id][0]
        is_reported = commit.command.WhichOneof("kind") in ("report", "transcribe")
        if is_reported and kind_of(fact) in ("launch", "hit", "hull-damage"):
            ships = event.fact_recorded.outcome.ships
            owners = (ship.owner for ship in ships if ship.owner == ship.controller)
            for player in (*named_players(fact), *owners):
                reporters[player].add(device_of(commit.actor.grant))
    return reporters
