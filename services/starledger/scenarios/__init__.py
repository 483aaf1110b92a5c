"""The scenarios that can be played. A new one is a folder here, and an entry in `SCENARIOS`.

Each folder joins the scenario's rules, from `starledger.domain.scenarios`, to its forms, its
catalogue, its bot and its samples.
"""

from starledger import v1 as pb
from starledger.common.refusal import bad_value
from starledger.common.words import listed
from starledger.domain.game.basics.rulings import ruling_name
from starledger.domain.game.contracts.bots import Player
from starledger.domain.game.contracts.scenario import Scenario, Scorer
from starledger.domain.game.game import Game
from starledger.domain.scoring.house_rules.problems import Problems, unknown
from starledger.domain.scoring.house_rules.reading import read_rules
from starledger.domain.scoring.house_rules.variant import under
from starledger.scenarios.fleet_battle import FLEET_BATTLE
from starledger.scenarios.grave_yard import GRAVE_YARD
from starledger.scenarios.spring_cleaning import SPRING_CLEANING
from starledger.scenarios.table import TABLE

SCENARIOS = {each.name: each for each in [SPRING_CLEANING, FLEET_BATTLE, GRAVE_YARD, TABLE]}


def find_scenario(name: str) -> Scenario:
    if scenario := SCENARIOS.get(name or SPRING_CLEANING.name):
        return scenario
    message = f'There is no scenario called "{name[:100]}", only {listed(list(SCENARIOS))}.'
    raise bad_value("scenario", message)


def scenario_for(setup: pb.Setup) -> Scenario:
    """That of a game which is yet to begin."""
    if setup.rules and not setup.scenario:
        return extended_by(setup.rules)
    return under(find_scenario(setup.scenario), setup.rules)


def extended_by(text: str) -> Scenario:
    """The scenario that a rules file makes of the one that it names."""
    name, problems = read_rules(text).extends, Problems(text)
    if not name:
        names = listed([f'"{each}"' for each in SCENARIOS], "or")
        problems.add(("extends",), f"Say which scenario the file extends: {names}.")
    elif ruling_name(name) not in SCENARIOS:
        problems.add(("extends",), unknown("scenario", name, SCENARIOS).message)
    problems.refuse_any()
    return under(SCENARIOS[ruling_name(name)], text)


def scenario_of(game: Game) -> Scenario:
    return under(find_scenario(game.created.setup.scenario), game.house_rules)


def rulings_of(game: Game) -> dict[str, str]:
    return scenario_of(game).in_force(game)


def scorer_of(game: Game) -> Scorer:
    return scenario_of(game).scorer(game.created.scorer_version, game.rulings)


def cards_for(system: str) -> list[pb.CatalogueCard]:
    """The cards that stand for ships of a rule system, in any scenario."""
    played = (each for each in SCENARIOS.values() if each.referee and each.referee.system == system)
    return [card for scenario in played for card in scenario.catalogue.cards()]


def bot_for(setup: pb.Setup, seed: str = "") -> Player:
    return scenario_for(setup).bot_setup.bot(seed)
