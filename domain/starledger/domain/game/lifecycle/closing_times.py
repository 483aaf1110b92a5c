"""When waits, votes and requests close, and putting those times off after an outage."""

from collections.abc import Iterator

from google.protobuf.timestamp_pb2 import Timestamp

from starledger import v1 as pb
from starledger.common.refusal import impossible
from starledger.domain.game.disputes import voting
from starledger.domain.game.draft import Draft
from starledger.domain.game.game import Game
from starledger.domain.game.seats import consent


def closing_times(game: Game) -> Iterator[tuple[int, Timestamp, pb.Command]]:
    """For each wait, vote and request: its id, when it closes, and what the server then sends."""
    if game.incomplete:
        return
    if (play := game.play) and play.prompts and play.wait.HasField("deadline"):
        prompt = play.wait.prompt
        yield prompt, play.wait.deadline, pb.Command(time_out=pb.TimeOut(prompt=prompt))
    for request in game.requests.values():
        yield request.id, request.closes, pb.Command(expire=pb.Expire(id=request.id))
    for vote in game.disputes.values() if game.by_vote else ():
        # A vote from older rules has no closing time. It is due at once, so that the server's
        # command upgrades the game and gives it one.
        closes = vote.closes if vote.as_of else game.create_time
        yield vote.id, closes, pb.Command(expire=pb.Expire(id=vote.id))


def expire(draft: Draft, command: pb.Expire) -> None:
    game, now = draft.game, draft.now.ToNanoseconds()
    due = {number for number, closes, _ in closing_times(game) if closes.ToNanoseconds() <= now}
    if command.id in due and command.id in game.requests:
        consent.expire(draft, game.requests[command.id])
    elif command.id in due and command.id in game.disputes:
        voting.count_votes(draft, command.id, closing=True)
    elif not draft.events:
        raise impossible("id", f"Nothing with the number {command.id} is due to close.")


def give_back_time(draft: Draft, command: pb.GiveBackTime) -> None:
    if any(number <= command.after for number, _, _ in closing_times(draft.game)):
        draft.record(pb.Event(time_given_back=command))
