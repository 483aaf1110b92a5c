"""The scenarios that can be played: the folders here, and those of other packages.

Each folder joins the scenario's rules, from `starledger.domain.scenarios`, to its forms, its
catalogue, its bot and its samples.
"""

from starledger import v1 as pb
from starledger.common.refusal import Refusal, bad_value
from starledger.common.words import listed
from starledger.domain.game.basics.rulings import chosen, ruling_name
from starledger.domain.game.contracts.bots import Player
from starledger.domain.game.contracts.scenario import Scenario, Scorer
from starledger.domain.game.game import Game
from starledger.domain.scoring.house_rules.problems import Problems, unknown
from starledger.domain.scoring.house_rules.reading import read_rules
from starledger.domain.scoring.house_rules.variant import under
from starledger.scenarios.installed import Installed
from starledger.scenarios.plain import stand_in

SCENARIOS = Installed()


def find_scenario(name: str) -> Scenario:
    if scenario := SCENARIOS.get(name or next(iter(SCENARIOS))):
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
    if game.created.HasField("package"):
        terms = pb.RulesChanged(rules=game.house_rules, rulings=game.rulings, victory=game.victory)
        return under(_of_a_package(game.created, terms), game.house_rules)
    return under(find_scenario(game.created.setup.scenario), game.house_rules)


def scenario_named(created: pb.GameCreated) -> Scenario:
    """That which a record begins with, before its rules file is read."""
    setup = created.setup
    if created.HasField("package"):
        terms = pb.RulesChanged(rules=setup.rules, rulings=setup.rulings, victory=created.victory)
        return _of_a_package(created, terms)
    return find_scenario(setup.scenario)


def _of_a_package(created: pb.GameCreated, terms: pb.RulesChanged) -> Scenario:
    """Or a stand-in. Nothing stands in for a built-in scenario, whatever the record says."""
    name, wanted = created.setup.scenario, created.package
    found = SCENARIOS.get(name) if name else find_scenario(name)
    if found and not found.package:
        return found
    if not (found and found.package and found.package.name == wanted.name):
        return stand_in(created, terms, None)
    is_the_same = found.package.version == wanted.version
    if created.scorer_version in found.scorers and (is_the_same or _fits(found, created, terms)):
        return found
    return stand_in(created, terms, found.package)


def _fits(other_version: Scenario, created: pb.GameCreated, terms: pb.RulesChanged) -> bool:
    """Whether it has all that the game goes by, besides its scorer."""
    try:
        scenario = under(other_version, terms.rules)
        chosen(scenario.choices(created.setup.refereed), terms.rulings)
    except Refusal:
        return False
    return scenario.victory == terms.victory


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
