from itertools import cycle, product
from random import Random

import pytest

from starledger import v1 as pb
from starledger.app.offline.simulation import Entrant, Match, bot_match, player_names
from starledger.bots.captain import Captain
from starledger.domain.hex.house_rules import FAST_PLAY, OFFERED
from starledger.formats.catalogue import catalogue
from starledger.scenarios import bot_for, find_scenario
from starledger.scenarios.fleet_battle.fleets import even_fleets
from starledger.scenarios.spring_cleaning import SPRING_CLEANING
from tests.support.bot_games import (
    check_that_it_remembers_nothing,
    is_won_by,
    play_with_mishaps,
    setup_of,
)
from tests.support.lengths import long, seeds
from tests.support.random_player import RandomPlayer

# Every mix of the four fast-play rulings, with a mix of the others in rotation.
_CHOICES = [[(ruling.name, option.value) for option in ruling.options] for ruling in OFFERED]
RULINGS = [
    dict(fast + others)
    for fast, others in zip(product(*_CHOICES[:4]), cycle(product(*_CHOICES[4:])))
]


def beats_random_play(seed, ships=1):
    """With the same ships on both sides."""
    fleet = even_fleets(2, ships, seed)[0]
    entrants = [Entrant("Bot", Captain(seed), fleet), Entrant("Dice", RandomPlayer(seed), fleet)]
    rulings = [{}, FAST_PLAY, {"impulses": "16"}][seed % 3]
    match = Match(setup_of("fleet-battle", 8, rulings), entrants[:: 1 if seed % 2 else -1], seed)
    return is_won_by("Bot", match)


def test_the_bot_beats_random_play():
    assert beats_random_play(seed=1)


@pytest.mark.long
def test_the_bot_beats_random_play_in_nine_games_of_ten():
    assert sum(beats_random_play(seed, ships=1 + seed % 2) for seed in range(10)) >= 9


@pytest.mark.parametrize("seed", seeds(6, quick=[1]))
def test_a_duel_of_bots_is_fought_to_a_finish(seed):
    rulings = FAST_PLAY if seed % 2 else {}
    match = bot_match("fleet-battle", rulings, players=2, ships=1, turns=15, seed=seed)
    match.play()
    result = match.result()
    gone = [ship for ship in result.ships if ship.departure.fate]
    assert gone
    assert all(
        s.departure.fate == pb.FATE_DESTROYED or ("crippled", s.id) in result.befell for s in gone
    )


def play_a_melee(seed, turns=2):
    """Three sides, one with two players. Bots take over from random play, and mishaps befall."""
    random, designs = Random(seed), catalogue()[seed % len(RULINGS) :: len(RULINGS)]
    entrants = [Entrant(name, Captain(seed)) for name in player_names(4)]
    entrants[3].muster.side = entrants[0].name
    for number, design in enumerate(random.sample(designs, len(designs))):
        place = f"{random.randint(12, 30):02}{random.randint(8, 22):02}"
        refits = [refit.name for refit in design.refits if random.random() < 0.5]
        entrants[number % 4].muster.hex.ships.add(design=design, refits=refits, hex=place)
    match = Match(setup_of("fleet-battle", turns, RULINGS[seed % len(RULINGS)]), entrants, seed)
    return play_with_mishaps(
        match,
        random,
        mishaps=0.015,
        odds_of_random_play=lambda asked: 0.3 if asked.hex.energy else 0.05,
    )


@pytest.mark.parametrize("seed", seeds(len(RULINGS), quick=[0, 10, 15]))
def test_every_order_is_legal_for_every_ship_under_any_rulings(seed):
    assert play_a_melee(seed).event_counts["move"] > 0


ARENA_RULINGS = [
    {"redraws": "yes", "mean-edges": "yes"},
    {**SPRING_CLEANING.refereeing.fast_play, "fleet-size": "attacker-only"},
    {**FAST_PLAY, "small-craft": "unmultiplied"},
]


def play_in_the_arena(seed, turns):
    """With every kind of terrain, and one player in four choosing at random."""
    entrants = [
        Entrant(name, bot_for(pb.Setup(scenario="spring-cleaning"), str(seed)))
        for name in player_names(3)
    ]
    entrants.append(Entrant("Dice", RandomPlayer(seed)))
    rulings = ARENA_RULINGS[seed % len(ARENA_RULINGS)]
    game = setup_of("spring-cleaning", turns, rulings)
    extra = [pb.TERRAIN_DUST, pb.TERRAIN_NEBULA, pb.TERRAIN_RADIATION]
    match = Match(game, entrants, seed, pb.Start(arena=pb.ArenaSetup(extra_terrain=extra)))
    return play_with_mishaps(match, Random(seed), mishaps=0.015)


@pytest.mark.parametrize(("seed", "turns"), [(1, 2), *(long(seed, 3) for seed in range(3))])
def test_every_order_is_legal_in_spring_cleaning(seed, turns):
    assert play_in_the_arena(seed, turns).ending == f"Turn {turns} was the last."


@pytest.mark.parametrize(("scenario", "ships"), [("fleet-battle", 2), ("spring-cleaning", 1)])
def test_a_new_bot_gives_the_order_that_the_old_one_would_have(scenario, ships):
    rulings = find_scenario(scenario).refereeing.fast_play
    match = bot_match(scenario, rulings, players=2, ships=ships, turns=2, seed=3)
    check_that_it_remembers_nothing(find_scenario(scenario).bot_setup.bot, match)
