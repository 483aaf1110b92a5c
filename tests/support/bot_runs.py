"""Long seeded games of bots, in which a refused order is a failure.

`python -m tests.support.bot_runs FIRST COUNT [KIND...]` plays a game of each kind for each seed.
A kind is a scenario, which is played as by `starledger simulate`; or a rule system, for which the
games of random play, with their odd ships and overrides, put the bots in rarer positions.
"""

import sys
import traceback
from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import product
from random import Random

from starledger import v1 as pb
from starledger.app.offline.simulation import bot_match
from starledger.bots.player import as_command
from starledger.common.refusal import Refusal
from starledger.scenarios import SCENARIOS, bot_for
from tests.support.consenting import admit_referee
from tests.support.random_battles import SYSTEMS
from tests.support.random_player import RandomPlayer

PACINGS = ("live", "windows", "breaks")
SIZES = {
    "spring-cleaning": ([(2, 1), (3, 1), (4, 1), (4, 1), (6, 1), (8, 1)], 30),
    "fleet-battle": ([(2, 1), (2, 2), (2, 3), (2, 5), (3, 2), (4, 2)], 20),
    "grave-yard": ([(2, 1), (2, 2), (2, 3), (2, 5), (3, 2), (4, 2), (6, 1)], 30),
}
"""The players and their ships to choose among, and the most turns."""
KINDS = (*SIZES, *SYSTEMS)
ODDS_OF_A_HOUSE_RULE, ODDS_OF_A_HUDDLE, ODDS_OF_AN_OVERRIDE, ODDS_OF_RANDOM_PLAY = (
    0.3,
    0.5,
    0.04,
    0.15,
)
UPSET_TURNS = {"hex": 6, "thrust": 20}


def simulation(name, seed):
    """With the command that plays it. On hexes, six seeds in a row have each pacing and speed."""
    scenario, random = SCENARIOS[name], Random(f"{name} {seed}")
    sizes, turns = SIZES[name]
    players, ships = random.choice(sizes)
    rulings = {
        ruling.name: random.choice(ruling.options).value
        for ruling in scenario.offered(refereed=True)
        if random.random() < ODDS_OF_A_HOUSE_RULE and ruling.name != "points-limit"
    }
    rulings |= scenario.refereeing.fast_play if seed % 2 else {}
    pacing = "live" if name == "grave-yard" else PACINGS[seed % len(PACINGS)]
    options = {"players": players, "ships": ships, "turns": turns, "seed": seed}
    match = bot_match(name, rulings, pacing=pb.Pacing.Value(f"PACING_{pacing.upper()}"), **options)
    flags = [f"--{flag} {value}" for flag, value in options.items()]
    flags += [f"--ruling {ruling}={value}" for ruling, value in rulings.items()]
    return match, " ".join(["starledger simulate", name, "--pacing", pacing, *flags])


def play_alone(match):
    """Returns the number of orders. A plan or a pass is one too."""
    before = match.local.game.commits
    match.play()
    return match.local.game.commits - before


def play_with_upsets(system, match, seed):
    """Bots take every seat. Returns the number of their own orders."""
    local, random, orders = match.local, Random(f"upsets {seed}"), 0
    scenario, referee = local.game.created.setup.scenario, admit_referee(local)
    match.players = {
        seat: bot_for(pb.Setup(scenario=scenario), f"{seed} {seat}") for seat in match.players
    }
    stand_in, huddled = RandomPlayer(seed), 0
    while not local.game.ended:
        view, asked = match.next_prompt()
        seat, upsets = asked.prompt.seat, []
        if asked.prompt.question == system.FIRST_QUESTION and huddled < view.game.clock.turn:
            huddled = view.game.clock.turn
            if random.random() < ODDS_OF_A_HUDDLE:
                upsets = [pb.Command(override=each) for each in system.huddle(random, view)]
        elif random.random() < ODDS_OF_AN_OVERRIDE:
            command = system.interruption(random, view, seat)
            upsets = [command] if command and command.HasField("override") else []
        elif random.random() < ODDS_OF_RANDOM_PLAY:
            local.send(match.grants[seat], as_command(stand_in(view, asked), view, asked))
        else:
            match.answer(view, asked)
            orders += 1
        for command in upsets:
            with suppress(Refusal):
                local.send(referee, command)
    return orders


def play(kind, seed, tell=lambda line: None):
    """Counts the game, its turns, and the bots' orders."""
    if system := SYSTEMS.get(kind):
        tell(f"{kind} with upsets, seed {seed}")
        pacing = system.PACINGS[seed % len(system.PACINGS)]
        match = system.random_match(seed, Random(seed), UPSET_TURNS[kind], pacing)
        orders = play_with_upsets(system, match, seed)
    else:
        match, command = simulation(kind, seed)
        tell(command)
        orders = play_alone(match)
    return Counter(games=1, turns=match.local.game.clock.turn, orders=orders)


def _told(tally):
    return ", ".join(f"{what} {number:,}" for what, number in tally.items())


def main(first, count, kinds):
    played, failures, tell = {kind: Counter() for kind in kinds}, 0, partial(print, flush=True)
    for seed, kind in product(range(first, first + count), played):
        try:
            tally = play(kind, seed, tell)
        except Exception:  # noqa: BLE001
            failures += 1
            traceback.print_exc()
        else:
            played[kind] += tally
            tell(" ", _told(tally))
    for kind, tally in played.items():
        tell(f"{kind}: {_told(tally)}")
    return f"{failures} failed." if failures else None


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:] or KINDS))
