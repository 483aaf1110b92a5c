"""What a form for a rules file can offer. A file need not be sound to have an outline."""

from starledger import v1 as pb
from starledger.domain.game.contracts.scenario import Scenario
from starledger.domain.scoring.house_rules.awards import countable, has_ship
from starledger.domain.scoring.house_rules.happenings import dispensable, forms_of
from starledger.domain.scoring.house_rules.problems import Problems


def outline_of(base: Scenario, rules: pb.HouseRules) -> pb.RulesOutline:
    return pb.RulesOutline(
        happenings=[
            pb.AwardBasis(
                name=form.name, title=form.title, numbers=countable(form), ship=has_ship(form)
            )
            for form in forms_of(rules, base.forms, Problems(""))
        ],
        dispensable=() if base.referee else dispensable(base.forms),
    )
