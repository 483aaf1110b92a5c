"""Starting a new game from a point of another."""

from collections.abc import Container, Iterator, Sequence

from starledger import v1 as pb
from starledger.app.reading.games import Games
from starledger.app.reading.scenes import scene_at
from starledger.app.writing.commit_builder import CommitBuilder
from starledger.app.writing.signatures import Signed
from starledger.common.messages import copied
from starledger.common.refusal import Refusal, impossible, not_allowed
from starledger.domain.game.game import Game
from starledger.domain.game.record.envelopes import SERVER
from starledger.domain.game.state.refereed import RefereedState
from starledger.domain.scoring.corrections import require_changeable
from starledger.domain.scoring.house_rules.variant import under
from starledger.scenarios import rulings_of, scenario_of


def require_secrets(parent: Game, readable: Container[str]) -> None:
    """Its host could take any seat of a fork, and so learn the parent's secrets."""
    if parent.play and parent.incomplete:
        message = "This copy of the game lacks its secrets, so it cannot be forked."
        raise Refusal(pb.REASON_READ_ONLY, message)
    if parent.play and not all(seat in readable for seat in parent.play.seats):
        raise not_allowed("Until a refereed game ends, only somebody who sees all may fork it.")


class Fork:
    def __init__(self, games: Games, parent: Game, request: pb.ForkGameRequest) -> None:
        scenario_of(parent).require_package()
        self._games, self._parent, self._request = games, parent, request
        point = _last_decision(games, parent, request.at) if parent.play else copied(request.at)
        point.as_corrected = not request.as_recorded
        rules = request.rules if request.HasField("rules") else None
        scenario = scenario_of(parent) if rules is None else under(scenario_of(parent), rules)
        for name in request.rulings:
            require_changeable(scenario, parent, name)
        scene = scene_at(games, parent, point, request.rulings, rules)
        if scene.afresh:
            self._then, self._facts = scene.game, scene.afresh.facts
        else:
            ledger = games.ledger(scene.game)
            self._then, self._facts = ledger.game, list(ledger.timeline.standing())

    def found(self, game_id: str) -> CommitBuilder:
        return _found(self._parent, self._then, self._facts, self._request, game_id)

    def warnings(self) -> Iterator[str]:
        """Of each upheld dispute that the fork does not wholly take up."""
        kept, dispute, missed = {fact.id for fact in self._facts}, 0, set[int]()
        for _, event, _ in self._games.events(self._parent, self._then.events):
            if event.dispute_closed.verdict == pb.VERDICT_UPHELD:
                dispute = event.dispute_closed.dispute
            added = event.fact_added.fact.id
            if dispute and (self._request.as_recorded or (added and added not in kept)):
                missed.add(dispute)
            if event.WhichOneof("kind") in ("rescored", "game_reopened"):
                dispute = 0
        why = "was decided" if self._request.as_recorded else "adds something that comes"
        for each in sorted(missed):
            yield f"The parent's dispute {each} {why} after this point, so the fork lacks that."


def _found(
    parent: Game, then: Game, facts: Sequence[pb.Fact], request: pb.ForkGameRequest, game_id: str
) -> CommitBuilder:
    was = then.created.setup
    setup = pb.Setup(
        title=request.title or was.title,
        scenario=was.scenario,
        rules=then.house_rules,
        rulings=rulings_of(then),
        private=parent.private or bool(parent.play and not parent.ended),
        arbiter=was.arbiter,
        host=request.host,
        refereed=was.refereed,
        turn_limit=was.turn_limit,
        pacing=was.pacing,
        window=was.window,
        deadline_seconds=then.play.wait.seconds if then.play else 0,
        patience=was.patience,
    )
    origin = pb.Parent(game_id=parent.id, event=then.events, hash=then.hash.hex())
    builder = CommitBuilder.found(
        game_id, pb.Create(setup=setup, parent=origin), request.request_id, signed=Signed(request)
    )
    builder.dry_run = request.validate_only
    builder.transcribe(facts)
    if then.play:
        builder.write(pb.Command(resume=position_of(then, then.play)))
    elif then.clock > builder.game.clock:
        builder.write(pb.Command(set_clock=then.clock.message()))
    return builder


def _last_decision(games: Games, parent: Game, point: pb.Point) -> pb.Point:
    """A refereed game can go on only from where it waited for orders."""
    asked = copied(point)
    asked.as_corrected = False
    reached = scene_at(games, parent, asked).game
    game = games.after_commit(parent.id, reached.commits)
    while game.ended or game.events > reached.events:
        game = games.after_commit(parent.id, game.commits - 1)
    if not game.play or not game.play.started:
        raise impossible("at", "The game had not started by then, so there is nothing to fork.")
    return pb.Point(event=game.events)


def position_of(game: Game, play: RefereedState) -> pb.Resume:
    """What a fork takes up."""
    lockers = play.snapshot().lockers
    for locker in lockers:
        if locker.seat == SERVER:
            rules = scenario_of(game).rules(game.rulings)
            locker.contents.CopyFrom(rules.for_a_fork(locker.contents))
    seats = [
        pb.Seat(name=seat.name, side=seat.side, left=seat.left, balance=seat.balance)
        for seat in play.seats.values()
    ]
    return pb.Resume(
        clock=game.clock.message(),
        seats=seats,
        board=play.board.whole(),
        lockers=lockers,
    )
