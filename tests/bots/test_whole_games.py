"""An illegal order is refused, and so fails any game that is played here."""

from contextlib import suppress
from itertools import product
from random import Random

import pytest

from starledger import v1 as pb
from starledger.app.offline.line_ups import even_fleets
from starledger.app.offline.simulation import Entrant, Match, bot_match, player_names
from starledger.bots.captain import Captain
from starledger.bots.random_player import RandomPlayer
from starledger.domain.game.refusal import Refusal
from starledger.domain.hex.house_rules import FAST_PLAY, OFFERED
from starledger.domain.scenarios import find_scenario
from starledger.domain.scenarios.spring_cleaning import SPRING_CLEANING
from starledger.formats.catalogue import catalogue
from tests.support.lengths import seeds

RULINGS = [
    {ruling.name: option.value for ruling, option in zip(OFFERED, options, strict=True)}
    for options in product(*(ruling.options for ruling in OFFERED))
]


def setup(rulings, turns):
    return pb.Setup(title="Test", scenario="fleet-battle", rulings=rulings, turn_limit=turns)


def beats_random_play(seed, ships=1):
    """With the same ships on both sides."""
    fleet = even_fleets(2, ships, seed)[0]
    entrants = [Entrant("Bot", Captain(seed), fleet), Entrant("Dice", RandomPlayer(seed), fleet)]
    rulings = [{}, FAST_PLAY, {"impulses": "16"}][seed % 3]
    match = Match(setup(rulings, 8), entrants[:: 1 if seed % 2 else -1], seed)
    match.play()
    first, second = match.debrief().score.standings.players
    return first.name == "Bot" and first.rank < second.rank


def test_the_bot_beats_random_play():
    assert beats_random_play(seed=0)


@pytest.mark.long
def test_the_bot_beats_random_play_in_nine_games_of_ten():
    assert sum(beats_random_play(seed, ships=1 + seed % 2) for seed in range(10)) >= 9


@pytest.mark.parametrize("seed", seeds(6, quick=[0, 1]))
def test_a_duel_of_bots_is_fought_to_a_finish(seed):
    rulings = FAST_PLAY if seed % 2 else {}
    match = bot_match("fleet-battle", rulings, players=2, ships=1, turns=15, seed=seed)
    match.play()
    debrief = match.debrief()
    gone = [ship for ship in debrief.ships if ship.departure.fate]
    assert gone
    assert all(s.departure.fate == pb.FATE_DESTROYED or s.id in debrief.crippled for s in gone)


def mishap(random, view):
    ships = [piece.name for piece in view.board.pieces if piece.HasField("ship")]
    change = random.choice(
        [
            {"damage": random.randint(10, 70)},
            {"damage": random.randint(10, 70), "shield": random.randint(1, 6)},
            {"captor": random.choice(view.seats).name},
            {"speed": random.randint(0, 16), "facing": random.choice("ABCDEF")},
        ]
    )
    override = pb.HexOverride(unit=random.choice(ships or [""]), **change)
    return pb.Command(override=pb.Override(reason="At random.", hex=override))


def play_a_melee(seed, turns=2):
    """Three sides, one with two players. Bots take over from random play, and mishaps befall."""
    random, designs = Random(seed), catalogue()[seed % len(RULINGS) :: len(RULINGS)]
    entrants = [Entrant(name, Captain(seed)) for name in player_names(4)]
    entrants[3].muster.side = entrants[0].name
    for number, design in enumerate(random.sample(designs, len(designs))):
        place = f"{random.randint(12, 30):02}{random.randint(8, 22):02}"
        refits = [refit.name for refit in design.refits if random.random() < 0.5]
        entrants[number % 4].muster.hex.ships.add(design=design, refits=refits, hex=place)
    match = Match(setup(RULINGS[seed % len(RULINGS)], turns), entrants, seed)
    local, stand_in = match.local, RandomPlayer(seed)
    referee = local.admit("Referee", pb.ROLE_REFEREE)
    while not local.game.ended:
        view, asked = match.next_prompt()
        if random.random() < 0.015:
            with suppress(Refusal):
                local.send(referee, mishap(random, view))
        elif random.random() < (0.3 if asked.hex.energy else 0.05):
            local.send(match.grants[asked.prompt.seat], pb.Command(order=stand_in(view, asked)))
        else:
            match.answer(view, asked)
    return match.debrief()


@pytest.mark.parametrize("seed", seeds(len(RULINGS), quick=[0, 5, 10, 15]))
def test_every_order_is_legal_for_every_ship_under_any_rulings(seed):
    assert play_a_melee(seed).event_counts["move"] > 0


ARENA_RULINGS = [
    {"redraws": "yes", "mean-edges": "yes"},
    {**SPRING_CLEANING.refereeing.fast_play, "fleet-size": "attacker-only"},
    {**FAST_PLAY, "small-craft": "unmultiplied"},
]


def play_in_the_arena(seed, turns=3):
    """With every kind of terrain, and one player in four choosing at random."""
    random = Random(seed)
    entrants = [Entrant(name, Captain(seed)) for name in player_names(3)]
    entrants.append(Entrant("Dice", RandomPlayer(seed)))
    rulings = ARENA_RULINGS[seed % len(ARENA_RULINGS)]
    game = pb.Setup(
        title="Test", scenario="spring-cleaning", refereed=True, rulings=rulings, turn_limit=turns
    )
    extra = [pb.TERRAIN_DUST, pb.TERRAIN_NEBULA, pb.TERRAIN_RADIATION]
    match = Match(game, entrants, seed, pb.Start(arena=pb.ArenaSetup(extra_terrain=extra)))
    referee = match.local.admit("Referee", pb.ROLE_REFEREE)
    while not match.local.game.ended:
        view, asked = match.next_prompt()
        if random.random() < 0.015:
            with suppress(Refusal):
                match.local.send(referee, mishap(random, view))
        else:
            match.answer(view, asked)
    return match.debrief()


@pytest.mark.parametrize("seed", seeds(len(ARENA_RULINGS), quick=[1]))
def test_every_order_is_legal_in_spring_cleaning(seed):
    assert play_in_the_arena(seed).ending == "Turn 3 was the last."


@pytest.mark.parametrize(("scenario", "ships"), [("fleet-battle", 2), ("spring-cleaning", 1)])
def test_a_new_bot_gives_the_order_that_the_old_one_would_have(scenario, ships):
    rulings = find_scenario(scenario).refereeing.fast_play
    match = bot_match(scenario, rulings, players=2, ships=ships, turns=3, seed=3)
    veteran = Captain(7)
    while not match.local.game.ended:
        view, asked = match.next_prompt()
        assert veteran(view, asked) == Captain(7)(view, asked)
        match.answer(view, asked)
