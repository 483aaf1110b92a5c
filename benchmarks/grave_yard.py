"""How long a Grave Yard of bots takes, and how well they play it."""

from collections import Counter
from pathlib import Path

from benchmarks.measuring import report, whole_command
from starledger import v1 as pb
from starledger.app.offline.simulation import Entrant, Match, bot_match
from starledger.scenarios.grave_yard.bot import Privateer
from starledger.scenarios.grave_yard.fleets import even_privateers
from tests.support.random_player import RandomPlayer

TIMED_SEEDS = (1, 2, 3)
GAMES = 100


def _ways_home(seed: int) -> set[str]:
    match = bot_match("grave-yard", {}, seed=seed)
    match.play()
    awards = (each.award for each in match.result().awards)
    ways = {"towed" if each.prize.tug else "flown" for each in awards if each.HasField("prize")}
    return ways | {"either"} if ways else ways


def _beats_random_play(seed: int) -> bool:
    """With the same three ships, and each edge in turn."""
    ours, theirs = even_privateers(2, 3, seed)
    entrants = [Entrant("Bot", Privateer(seed), ours), Entrant("Dice", RandomPlayer(seed), theirs)]
    setup = pb.Setup(title="Benchmark", scenario="grave-yard", refereed=True)
    match = Match(setup, entrants[:: 1 if seed % 2 else -1], seed)
    match.play()
    return match.result().standings.winners == ["Bot"]


def measure(folder: Path) -> None:
    for seed in TIMED_SEEDS:
        figure = whole_command("simulate", "grave-yard", "--seed", seed, "--json")
        report(f"`starledger simulate grave-yard`, 2 x 3 ships, seed {seed}", figure)
    figure = whole_command("simulate", "grave-yard", "--players", 6, "--ships", 4, "--json")
    report("`starledger simulate grave-yard`, 6 x 4 ships", figure)


def bots_results(folder: Path) -> None:
    seeds = range(1, GAMES + 1)
    ways = Counter(way for seed in seeds for way in _ways_home(seed))
    report(
        f"Of {GAMES} games of bots, those with a prize home; one flown; one towed",
        f"{ways['either']}; {ways['flown']}; {ways['towed']}",
    )
    wins = sum(map(_beats_random_play, seeds))
    report(f"Of {GAMES} games against random play, those that the bot wins", str(wins))
