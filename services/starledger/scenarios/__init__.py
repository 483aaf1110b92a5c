"""The scenarios that can be played. A new one is a folder here, and an entry in `SCENARIOS`.

Each folder joins the scenario's rules, from `starledger.domain.scenarios`, to its forms, its
catalogue, its bot and its samples.
"""

from starledger import v1 as pb
from starledger.common.refusal import bad_value
from starledger.common.words import listed
from starledger.domain.game.contracts.bots import Player
from starledger.domain.game.contracts.scenario import Scenario, Scorer
from starledger.domain.game.game import Game
from starledger.scenarios.fleet_battle import FLEET_BATTLE
from starledger.scenarios.grave_yard import GRAVE_YARD
from starledger.scenarios.spring_cleaning import SPRING_CLEANING

SCENARIOS = {scenario.name: scenario for scenario in [SPRING_CLEANING, FLEET_BATTLE, GRAVE_YARD]}


def find_scenario(name: str) -> Scenario:
    if scenario := SCENARIOS.get(name or SPRING_CLEANING.name):
        return scenario
    message = f'There is no scenario called "{name[:100]}", only {listed(list(SCENARIOS))}.'
    raise bad_value("scenario", message)


def scenario_of(game: Game) -> Scenario:
    return find_scenario(game.created.setup.scenario)


def rulings_of(game: Game) -> dict[str, str]:
    return scenario_of(game).in_force(game)


def scorer_of(game: Game) -> Scorer:
    return scenario_of(game).scorer(game.created.scorer_version, game.rulings)


def cards_for(system: str) -> list[pb.CatalogueCard]:
    """The cards that stand for ships of a rule system, in any scenario."""
    played = (each for each in SCENARIOS.values() if each.referee and each.referee.system == system)
    return [card for scenario in played for card in scenario.catalogue.cards()]


def bot_for(scenario: str, seed: str = "") -> Player:
    return find_scenario(scenario).bot_setup.bot(seed)
