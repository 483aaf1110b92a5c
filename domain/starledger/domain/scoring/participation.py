"""Reading out of a game's history who has taken part in it."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from starledger import v1 as pb
from starledger.common.messages import changed
from starledger.domain.game.access.roles import OFFICIALS, device_of, token_of
from starledger.domain.game.basics.facts import kind_of, named_players
from starledger.domain.game.contracts.scenario import Participation
from starledger.domain.scoring.ledger import Ledger, Part
from starledger.domain.scoring.timeline import OutOfReach

_NOT_PLAY = ("join", "leave", "adjust")


def participation(ledger: Ledger) -> Participation:
    if not ledger.is_whole:
        raise OutOfReach
    timeline, parts = ledger.timeline, ledger.parts
    standing = sorted(timeline.by_id.keys() - timeline.struck)
    parts.update({each: _part(ledger, each) for each in standing if each not in parts})
    first_facts = {parts[each]: each for each in reversed(standing)}
    played: dict[str, int] = {}
    reporters: defaultdict[str, set[int]] = defaultdict(set)
    for fact_id in sorted(first_facts.values()):
        for player in parts[fact_id].players:
            played.setdefault(player, fact_id)
        for player in parts[fact_id].seen:
            reporters[player].add(parts[fact_id].device)
    endings = (number for number, event, _ in ledger.milestones if event.HasField("game_ended"))
    grants = (event.access_granted for _, event, _ in ledger.milestones)
    return Participation(
        began=_began(ledger, filter(partial(_is_play, ledger), map(timeline.fact, standing))),
        ended=max(endings, default=0) if ledger.game.ended else 0,
        played=played,
        tenures=_tenures(ledger),
        reporters=reporters,
        officials={token_of(grant) for grant in grants if grant.role in OFFICIALS},
    )


def _is_play(ledger: Ledger, fact: pb.Fact) -> bool:
    return kind_of(fact) not in (*_NOT_PLAY, *ledger.scenario.declarations)


def _part(ledger: Ledger, fact_id: int) -> Part:
    """Only whoever reports a launch or a volley is taken to have seen its players."""
    fact, (_, event, commit) = ledger.timeline.fact(fact_id), ledger.trails[fact_id][0]
    players = tuple(named_players(fact)) if _is_play(ledger, fact) else ()
    is_reported = commit.command.WhichOneof("kind") in ("report", "transcribe")
    if not is_reported or kind_of(fact) not in ("launch", "hit", "hull-damage"):
        return Part(players)
    ships = event.fact_recorded.outcome.ships
    owners = (ship.owner for ship in ships if ship.owner == ship.controller)
    return Part(players, (*players, *owners), device_of(commit.actor.grant))


def _began(ledger: Ledger, plays: Iterable[pb.Fact]) -> int:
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
    for number, event, _ in ledger.milestones:
        if event.access_granted.role == pb.ROLE_SEAT and not event.access_granted.lent_by:
            grants[number] = event.access_granted
        elif event.HasField("access_revoked"):
            revoked[event.access_revoked.id] = number
        elif event.HasField("player_renamed"):
            was, now = event.player_renamed.player, event.player_renamed.to
            grants |= {x.id: changed(x, name=now) for x in grants.values() if x.name == was}
    return [(grant, revoked.get(grant.id, 0)) for grant in grants.values()]
