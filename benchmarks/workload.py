"""Long games to measure with."""

import random
from collections.abc import Iterator

from starledger import v1 as pb
from starledger.client import facts

PLAYERS = ("Red", "Blue", "Green", "Gold", "Grey", "Pink")
HEADER = "turn,impulse,event,player,ship,bpv,weapons,boxes,damage,shields,internals,volley,hex"
ROWS_PER_IMPULSE = 3


def nth_hit(number: int) -> pb.Fact:
    """Red hits Blue One three times in each impulse."""
    fact = facts.hit("Blue One", "Red", shields=1 + number % 20, internals=number % 5)
    turn, impulse = divmod(number // 3, 32)
    fact.at.turn, fact.at.impulse = turn + 1, impulse + 1
    return fact


def long_sheet(rows: int) -> bytes:
    """Six players: mostly hits, with shared volleys, moves, and ships traded in at Chop Shops."""
    lines = [HEADER]
    for moment, happening in enumerate(_happenings(random.Random(1))):
        if len(lines) > rows:
            break
        turn, impulse = divmod(moment // ROWS_PER_IMPULSE, 32)
        lines += [f"{turn + 1},{impulse + 1},{row}" for row in happening]
    return "\n".join(lines).encode()


def _happenings(dice: random.Random) -> Iterator[list[str]]:
    ships: dict[str, str] = {}

    def launch(player: str) -> str:
        ships[player] = f"{player} {dice.randrange(10**6)}"
        return f"launch,{player},{ships[player]},{dice.randint(30, 450)},12,5000,,,,,"

    yield [launch(player) for player in PLAYERS]
    while True:
        victim, one, other = dice.sample(PLAYERS, 3)
        ship, roll = ships[victim], dice.random()
        if roll < 0.05:
            yield [f"chop,,{ship},,,,,,,,", launch(victim)]
        elif roll < 0.15:
            yield [f"move,,{ship},,,,,,,,{dice.randint(10, 42)}{dice.randint(10, 30)}"]
        elif roll < 0.25:
            label = dice.randrange(10**6)
            yield [f"hit,{one},{ship},,,,15,8,6,{label},", f"hit,{other},{ship},,,,11,,,{label},"]
        else:
            yield [f"hit,{one},{ship},,,,,{dice.randint(1, 20)},{dice.randint(0, 8)},,"]
