"""A game's state as one message, and back."""

from decimal import Decimal

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.points import written
from starledger.domain.game.game import Game
from starledger.domain.game.record.dice import Dice
from starledger.domain.game.state.refereed import RefereedState
from starledger.domain.game.state.scorecard import Scorecard

EVENTS_PER_SNAPSHOT = 500


def snapshot_is_due(first_event: int, after: Game) -> bool:
    return (first_event - 1) // EVENTS_PER_SNAPSHOT < after.events // EVENTS_PER_SNAPSHOT


def take_snapshot(game: Game) -> pb.Snapshot:
    return pb.Snapshot(
        head=game.head,
        created=game.created,
        create_time=game.create_time,
        update_time=game.update_time,
        rulings=game.rulings,
        house_rules=game.house_rules,
        victory=game.victory,
        rules_version=game.rules_version,
        private=game.private,
        ended=game.ended,
        incomplete=game.incomplete,
        clock_set=game.clock_set.message(),
        latest=game.latest.message(),
        furthest=game.furthest.message(),
        scorecard=game.card.whole(),
        totals={player: written(total) for player, total in game.totals.items()},
        grants=game.grants.values(),
        invitations=game.invitations.values(),
        disputes=game.disputes.values(),
        requests=game.requests.values(),
        reopened=game.reopened,
        erasures=game.erasures,
        restored=game.restored,
        access_unseen=game.access_unseen,
        recent=[pb.RecentFact(fact=fact, reporter=grant) for fact, _, grant in game.recent],
        dice=game.dice.message(),
        play=game.play.snapshot() if game.play else None,
    )


def restore(snapshot: pb.Snapshot) -> Game:
    return Game(
        id=snapshot.head.game_id,
        commits=snapshot.head.commits,
        events=snapshot.head.events,
        hash=bytes.fromhex(snapshot.head.hash),
        created=snapshot.created,
        create_time=snapshot.create_time,
        update_time=snapshot.update_time,
        rulings=dict(snapshot.rulings),
        house_rules=snapshot.house_rules,
        victory=snapshot.victory,
        rules_version=snapshot.rules_version,
        private=snapshot.private,
        ended=snapshot.ended,
        incomplete=snapshot.incomplete,
        clock_set=Time.of(snapshot.clock_set),
        latest=Time.of(snapshot.latest),
        furthest=Time.of(snapshot.furthest),
        card=Scorecard.of(snapshot.scorecard),
        totals={player: Decimal(total) for player, total in snapshot.totals.items()},
        grants={grant.id: grant for grant in snapshot.grants},
        invitations={invitation.id: invitation for invitation in snapshot.invitations},
        disputes={dispute.id: dispute for dispute in snapshot.disputes},
        requests={request.id: request for request in snapshot.requests},
        reopened=snapshot.reopened,
        erasures=snapshot.erasures,
        restored=snapshot.restored,
        access_unseen=snapshot.access_unseen,
        recent=[(each.fact, Time.of(each.fact.at), each.reporter) for each in snapshot.recent],
        dice=Dice.of(snapshot.dice),
        play=RefereedState.of(snapshot.play) if snapshot.HasField("play") else None,
    )
