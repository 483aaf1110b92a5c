"""Long seeded games of bots, in which a refused order is a failure.

`python -m tests.support.bot_runs FIRST COUNT [SCENARIO...]` plays a game of each scenario for each
seed, and prints the `starledger simulate` command that plays it again. With `--mishaps`, a referee
and random orders also put the bots in positions that they would not get into by themselves.
"""

import sys
import traceback
from argparse import ArgumentParser
from collections import Counter
from itertools import product
from random import Random

from starledger import v1 as pb
from starledger.app.offline.simulation import bot_match
from starledger.domain.scenarios import SCENARIOS
from tests.support.bot_games import play_with_mishaps

PACINGS = ("live", "windows", "breaks")
SIZES = {
    "spring-cleaning": ([(2, 1), (3, 1), (4, 1), (4, 1), (6, 1), (8, 1)], 30),
    "fleet-battle": ([(2, 1), (2, 2), (2, 3), (2, 5), (3, 2), (4, 2)], 20),
    "grave-yard": ([(2, 1), (2, 2), (2, 3), (2, 5), (3, 2), (4, 2), (6, 1)], 30),
}
"""The players and their ships to choose among, and the most turns."""
ODDS_OF_A_HOUSE_RULE = 0.3


def options_for(name, seed):
    """On hexes, any six seeds in a row have each pacing, with fast play and without."""
    scenario, random = SCENARIOS[name], Random(f"{name} {seed}")
    sizes, turns = SIZES[name]
    players, ships = random.choice(sizes)
    rulings = {
        ruling.name: random.choice(ruling.options).value
        for ruling in scenario.offered(refereed=True)
        if random.random() < ODDS_OF_A_HOUSE_RULE and ruling.name != "points-limit"
    }
    return {
        "rulings": rulings | dict(scenario.refereeing.fast_play if seed % 2 else {}),
        "pacing": "live" if name == "grave-yard" else PACINGS[seed % len(PACINGS)],
        "players": players,
        "ships": ships,
        "turns": turns,
        "seed": seed,
    }


def as_a_command_line(name, rulings, **options):
    flags = [f"--{flag} {value}" for flag, value in options.items()]
    flags += [f"--ruling {ruling}={value}" for ruling, value in rulings.items()]
    return " ".join(["starledger simulate", name, *flags])


def play_to_the_end(name, pacing, *, mishaps=False, **options):
    """Counts the games, the turns, and the bots' own orders. A plan or a pass is an order too."""
    match = bot_match(name, pacing=pb.Pacing.Value(f"PACING_{pacing.upper()}"), **options)
    tally, answer = Counter(games=1), match.answer

    def answer_and_count(view, asked):
        answer(view, asked)
        tally.update(orders=1)

    match.answer = answer_and_count
    if mishaps:
        odds = 0 if name == "grave-yard" else 0.01  # The overrides are for hexes.
        play_with_mishaps(match, Random(options["seed"]), mishaps=odds, whims=lambda _: 0.15)
    else:
        match.play()
    return tally + Counter(turns=match.local.game.clock.turn)


def main(first, count, scenarios, mishaps):
    played, failures = {name: Counter() for name in scenarios or SIZES}, 0
    for seed, name in product(range(first, first + count), played):
        options = options_for(name, seed)
        print(as_a_command_line(name, **options), flush=True)
        try:
            tally = play_to_the_end(name, mishaps=mishaps, **options)
        except Exception:  # noqa: BLE001
            failures += 1
            traceback.print_exc()
        else:
            played[name] += tally
            print(f"  {tally['turns']} turns, {tally['orders']} orders", flush=True)
    for name, tally in played.items():
        print(f"{name}:", ", ".join(f"{number:,} {what}" for what, number in tally.items()))
    return f"{failures} failed." if failures else None


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("scenarios", nargs="*")
    parser.add_argument("--mishaps", action="store_true")
    sys.exit(main(**vars(parser.parse_args())))
