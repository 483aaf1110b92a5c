"""A bot for a fleet battle: it steers for the enemy, and fires whatever is worth firing.

Run it as: python examples/bot.py HOST:PORT CODE NAME
"""

import argparse
import math
import sys

from starledger import v1 as pb
from starledger.client import Client, StarledgerError


def centre(label: str) -> tuple[float, float]:
    """Of a hex such as "0203". Even columns lie half a hex lower."""
    column, row = int(label[:2]), int(label[2:])
    return column * math.sqrt(3) / 2, row + (column + 1) % 2 / 2


def decide(board: pb.BoardView, asked: pb.PromptView) -> pb.Order:
    """The server lists what is legal, so the bot needs no rules."""
    order, options = asked.default_order, asked.hex
    if asked.prompt.question == pb.QUESTION_PLAN:
        lines = (f'"{ship}": pursue; always fire all within 8' for ship in asked.prompt.units)
        return pb.Order(prompt=asked.prompt.id, plan=pb.Plan(text="\n".join(lines)))
    ships = [piece for piece in board.board.pieces if piece.HasField("ship")]
    enemy = next(centre(ship.helm.hex) for ship in ships if ship.ship.seat != asked.prompt.seat)
    for form in order.energy.forms:
        form.speed = 8
    if moves := [move for move in options.moves if move.hex]:
        best = min(moves, key=lambda move: math.dist(centre(move.hex), enemy))
        order.move.CopyFrom(pb.Movement(manoeuvres=[best.manoeuvre]))
    used: set[str] = set()
    for option in options.shots:
        target = max(option.targets, key=lambda each: each.expected_damage)
        weapons = [name for name in option.shot.weapons if name not in used]
        if weapons and target.expected_damage >= 2:
            used.update(weapons)
            order.fire.shots.add(ship=option.shot.ship, weapons=weapons, target=target.target)
    return order


def main(address: str, code: str, name: str) -> None:
    with Client(address) as client:
        game = client.join(code, name)
        game.muster("Architrave")
        for board, asked in game.prompts():
            try:
                game.order(decide(board, asked))
            except StarledgerError as error:
                print(error, file=sys.stderr)
                if error.reason == "ILLEGAL_ORDER":
                    game.order(pb.Order(prompt=asked.prompt.id))  # The default is always legal.
                elif error.reason != "STALE_PROMPT":
                    raise
        print(game.situation(after=0).text)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Play a seat of a fleet battle.")
    parser.add_argument("address", help="the server's HOST:PORT")
    parser.add_argument("code", help="an invitation to a seat")
    parser.add_argument("name", help="the name to play under")
    main(**vars(parser.parse_args()))
