"""Seeds, rolls and shuffles."""

from collections.abc import Callable

from starledger import v1 as pb
from starledger.domain.game.record.chain import withhold
from tests.support.battle import design
from tests.support.forgery import bodies_of, exported, resealed
from tests.support.signed_games import SignedGame
from tools.vectors.manifest import Manifest
from tools.vectors.table import KEY, table


def add_to(vectors: Manifest) -> None:
    _battle(vectors)
    _lots(vectors)


def _duel() -> SignedGame:
    """As far as its first roll."""
    game = SignedGame("duel", title="Duel", scenario="fleet-battle", refereed=True)
    for name, ship, place, facing in ("Red", "Anvil", "1010", "D"), ("Blue", "Bolt", "1012", "A"):
        cruiser = pb.Commission(name=ship, design=design("phaser-1"), hex=place, facing=facing)
        game.send(name, muster={"hex": {"ships": [cruiser]}})
    game.send("Host", start={})
    while not game.game.dice.rolls:
        seat, prompt = next(x for x in game.game.play.prompts.items() if not x[1].answered)
        order = pb.Order(prompt=prompt.id)
        if (seat, prompt.question) == ("Red", pb.QUESTION_FIRE):
            order.fire.shots.add(ship="Anvil", weapons=["ph1"], target="Bolt")
        game.send(seat, order=order)
    return game


def _altered(game: SignedGame, number: int, alter: Callable[[pb.Event], None]) -> bytes:
    """Its export with that event changed, and every hash made to fit."""

    def find(body: pb.CommitBody, envelopes: object) -> None:
        if 0 <= number - body.first_event < len(body.events):
            alter(body.events[number - body.first_event])

    return bytes(exported(resealed(game.commits, find), KEY))


def _last(game: SignedGame, fits: Callable[[pb.Event], object]) -> int:
    events = (event for body in bodies_of(game.commits) for event in body.events)
    return max(number for number, event in enumerate(events, 1) if fits(event))


def _battle(vectors: Manifest) -> None:
    game = _duel()
    reds = vectors.export(
        "duel-for-red", game.export(KEY, [withhold(x, {"Red"}) for x in game.commits])
    )
    vectors.expect("sound", reds, "Red's copy of a battle in play, without the seed.")

    def reroll(event: pb.Event) -> None:
        event.rolls[0].faces[0] = event.rolls[0].faces[0] % 6 + 1

    rolled = _last(game, lambda event: event.rolls)
    file = vectors.export("false-roll", _altered(game, rolled, reroll))
    vectors.expect("unsound", file, "A die does not show what the seed gives.", event=rolled)
    game.send("Host", end={})
    vectors.expect("sound", vectors.export("duel", game.export(KEY)), "That battle, once ended.")


def _lots(vectors: Manifest) -> None:
    game, lots = table(), {"purpose": "seats", "choices": list("ABCDEFGH"), "entropy": "luck"}
    game.send("Host", fetch_dice={})
    game.send("Host", draw_lots=lots)
    game.record(None, pb.Command(restore=pb.Restore()))
    game.send("Host", draw_lots=lots)

    def reverse(event: pb.Event) -> None:
        event.rolls[0].faces.reverse()
        event.lots_drawn.drawn.reverse()

    drawn = _last(game, lambda event: event.rolls)
    file = vectors.export("false-shuffle", _altered(game, drawn, reverse))
    vectors.expect("unsound", file, "A draw is in another order than the seed gives.", event=drawn)

    game.send("Host", end={})
    file = vectors.export("restored", game.export(KEY))
    vectors.expect("sound", file, "Draws before and after a restore, which changes the seed.")

    def swap(event: pb.Event) -> None:
        event.game_ended.seed = "00" * 32

    ended = _last(game, lambda event: event.HasField("game_ended"))
    file = vectors.export("false-seed", _altered(game, ended, swap))
    vectors.expect("unsound", file, "The seed at the end is not the one promised.", event=ended)
