from random import Random

import pytest

from starledger import v1 as pb
from starledger.app.offline.simulation import Entrant, Match, player_names
from starledger.bots.captain import Captain
from starledger.domain.hex.house_rules import FAST_PLAY
from starledger.domain.hex.plans.steps import MOST_STEPS
from starledger.formats.catalogue import catalogue, find_design
from starledger.scenarios import bot_for
from starledger.scenarios.fleet_battle.fleets import even_fleets
from tests.support.battle import armed, design
from tests.support.bot_games import is_won_by, play_with_mishaps, setup_of
from tests.support.consenting import admit_referee
from tests.support.lengths import seeds
from tests.support.plans import PlannedArena, read_plan
from tests.support.random_player import RandomPlayer

PACINGS = (pb.PACING_WINDOWS, pb.PACING_BREAKS)


def beats_random_plans(seed):
    fleet = even_fleets(2, 1, seed)[0]
    entrants = [Entrant("Bot", Captain(seed), fleet), Entrant("Dice", RandomPlayer(seed), fleet)]
    match = Match(setup_of("fleet-battle", 6, pacing=PACINGS[seed % 2]), entrants, seed)
    return is_won_by("Bot", match)


def test_the_bot_beats_random_plans():
    assert beats_random_plans(seed=0)


@pytest.mark.long
def test_the_bot_beats_random_plans_in_eight_games_of_ten():
    assert sum(map(beats_random_plans, range(10))) >= 8


def play_by_post(seed, turns=2):
    """Odd seeds are in the arena. Random play takes a hand, and the referee interferes."""
    random, scenario = Random(seed), ("fleet-battle", "spring-cleaning")[seed % 2]
    entrants = [
        Entrant(name, bot_for(pb.Setup(scenario=scenario), str(seed))) for name in player_names(3)
    ]
    for number, sheet in enumerate(() if seed % 2 else random.sample(catalogue(), 6)):
        place = f"{random.randint(14, 28):02}{random.randint(9, 21):02}"
        entrants[number % 3].muster.hex.ships.add(design=sheet, hex=place)
    rulings = FAST_PLAY if seed % 3 == 0 else {}
    match = Match(setup_of(scenario, turns, rulings, pacing=PACINGS[seed // 2 % 2]), entrants, seed)
    return play_with_mishaps(match, random, mishaps=0.1, odds_of_random_play=lambda asked: 0.2)


@pytest.mark.parametrize("seed", seeds(8, quick=range(4)))
def test_every_plan_is_legal_whatever_befalls(seed):
    assert play_by_post(seed).event_counts["move"] > 0


def test_a_fleet_too_big_for_one_plan_still_has_a_course_for_every_ship():
    entrants = [Entrant(name, Captain()) for name in player_names(2)]
    for row, entrant in zip((10, 16), entrants, strict=True):
        for column in range(1, 41):
            name = f"{entrant.name} {column} {'of the line ' * 2}".strip()
            sheet = find_design("Architrave")
            entrant.muster.hex.ships.add(design=sheet, name=name, hex=f"{column:02}{row}")
    match = Match(setup_of("fleet-battle", 1, pacing=pb.PACING_WINDOWS), entrants, 1)
    while (prompt := match.next_prompt())[1].prompt.question != pb.QUESTION_PLAN:
        match.answer(*prompt)
    match.answer(*prompt)
    steps = read_plan(Captain()(*prompt).plan.text).steps
    assert len(steps) == MOST_STEPS
    assert len({step.ship for step in steps if step.HasField("course")}) == 40


@pytest.mark.parametrize("pacing", PACINGS, ids=pb.Pacing.Name)
def test_a_battered_ship_flies_into_a_shop(pacing):
    entrants = [
        Entrant("Bot", bot_for(pb.Setup(scenario="spring-cleaning"), "0")),
        Entrant("Idle", lambda _, x: x.default_order),
    ]
    arena = pb.ArenaSetup(designs=[find_design("Architrave")], without_catalogue=True)
    match = Match(setup_of("spring-cleaning", 3, pacing=pacing), entrants, 1, pb.Start(arena=arena))
    while (prompt := match.next_prompt())[1].prompt.question != pb.QUESTION_ENERGY:
        match.answer(*prompt)
    ship = next(each for each in prompt[0].board.pieces if each.ship.seat == "Bot")
    shields = {f"shield-{n}": boxes for n, boxes in enumerate(ship.ship.design.shields[:5], 1)}
    override = pb.Override(reason="Test.", hex=pb.HexOverride(unit=ship.name, boxes=shields))
    match.local.send(admit_referee(match.local), pb.Command(override=override))
    match.play()
    first = next(each for each in match.result().ships if each.name == ship.name)
    assert first.departure.fate == pb.FATE_CHOPPED


def test_a_shotgun_spares_the_ship_that_would_cost_points():
    arena = PlannedArena().place("Red", "Anvil", design("plasma-r FP", bpv=170), "2124")
    arena.place("Blue", "Tiddler", design(bpv=40), "2121")
    for seat, place in (("Gold", "1918"), ("Green", "2318")):
        arena.place(seat, f"{seat} Giant", design(bpv=200), place)
    arena.start().allocate(Anvil=armed("plasma1", load=pb.LOAD_SHOTGUN))
    plan = bot_for(arena.game.created.setup, "0")(*arena.prompted("Red")).plan
    arena.answer("Red", plan=plan)
    arena.run_to(1, 2)
    assert {each.target for each in arena.events("seeker_aimed")} == {"Gold Giant", "Green Giant"}
