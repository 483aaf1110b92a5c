"""Answering a request to read an order's lines, or to write them."""

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.reading.games import Games
from starledger.common.people import seats_held
from starledger.common.refusal import illegal, impossible, not_allowed
from starledger.domain.game.access.roles import seat_named, which_seat
from starledger.domain.game.game import Game
from starledger.domain.game.refereed.orders import open_prompt
from starledger.scenarios import scenario_of


def read_order(
    games: Games, now: Game, game: Game, caller: Caller, request: pb.ReadOrderRequest
) -> pb.ReadOrderResponse:
    """The lines are read in `game`. What the caller may see goes by `now`."""
    order = request.order
    if (play := game.play) is None:
        raise impossible("game_id", "A table game has no orders.")
    seat, rules = _seat(games, now, caller, request.seat), scenario_of(game).rules(game.rulings)
    if request.text or request.HasField("fire_all"):
        order.prompt = order.prompt or play.prompts.get(seat, pb.Prompt()).id
        if (prompt := open_prompt(play, seat, order.prompt)).question == pb.QUESTION_PLAN:
            raise illegal("sequence", "text", "Play has stopped for plans. File these as one.")
        order = rules.read_order(game.known_to(seat), prompt, request)
    return pb.ReadOrderResponse(order=order, lines=rules.order_lines(order))


def _seat(games: Games, game: Game, caller: Caller, named: str) -> str:
    grants = games.grants(game, caller)
    held = [grant.name for grant in seats_held(grants).values()]
    if not named and len(held) > 1:
        raise which_seat(grants)
    if not named and not held:
        raise not_allowed("You hold no seat in this game. A referee names one.")
    if (seat := seat_named(game, named or held[0])) not in games.readable(game, caller):
        raise not_allowed(f"{seat}'s orders are their secret.")
    return seat
