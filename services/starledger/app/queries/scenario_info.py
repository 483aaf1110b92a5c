"""Scenarios, as clients are told of them."""

from starledger import v1 as pb
from starledger.app.reading.views import rules_id
from starledger.domain.game.contracts.scenario import Scenario
from starledger.scenarios import SCENARIOS, find_scenario


def described(scenario: Scenario) -> pb.ScenarioInfo:
    info = pb.ScenarioInfo(
        name=scenario.name,
        title=scenario.title,
        description=scenario.description,
        forms=scenario.forms,
        draws=scenario.draws,
        rulings=scenario.rulings,
        table=scenario.table,
        sheet=scenario.sheet,
        happenings=[form.name for form in scenario.forms],
        house_happenings=sorted(scenario.house_happenings),
        values=scenario.values,
        awards=scenario.awards,
        victory=scenario.victory,
        rules=scenario.house_rules,
        rules_id=rules_id(scenario.house_rules),
        declarations=scenario.declarations,
        package=scenario.package,
        missing=scenario.missing,
    )
    if sizing := scenario.sizing:
        classes, up_to, factors = sizing.chart
        rows = (pb.SizeFactors(row=row) for row in factors)
        info.size.CopyFrom(pb.SizeChart(classes=classes, up_to=up_to, factors=rows))
    if referee := scenario.referee:
        info.refereed, info.musters, info.system = True, referee.musters, referee.system
        info.open_seating, info.turn_limit = referee.open_seating, referee.turn_limit
        info.start_field = referee.start_field
        info.play_rulings.extend(referee.rulings)
        info.fast_play.update(referee.fast_play)
        info.plans = scenario.rules({}).planner is not None
        for name, (start, end) in referee.arcs.items():
            info.arcs.add(name=name, start=start, end=end)
    return info


def scenario_infos(only: str = "") -> list[pb.ScenarioInfo]:
    return [described(each) for each in ([find_scenario(only)] if only else SCENARIOS.values())]
