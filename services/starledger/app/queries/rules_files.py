"""Trying a rules file before any game has it."""

from starledger import v1 as pb
from starledger.app.queries.sample_game import sample_under
from starledger.app.queries.scenario_info import described
from starledger.app.reading.views import rules_id
from starledger.common import limits
from starledger.common.refusal import Refusal, over_limit
from starledger.domain.game.basics.rulings import ruling_name
from starledger.domain.scoring.house_rules.outline import outline_of
from starledger.domain.scoring.house_rules.reading import read_rules
from starledger.formats.ready_rules import READY
from starledger.formats.rules_file import rules_text, write_rules
from starledger.scenarios import SCENARIOS, extended_by


def ready_files() -> list[pb.RulesFile]:
    return [
        pb.RulesFile(name=name, text=text, rules=read_rules(text), id=rules_id(text))
        for name, text in READY.items()
    ]


def try_rules(request: pb.ReadRulesRequest) -> pb.ReadRulesResponse:
    answer = pb.ReadRulesResponse()
    try:
        if request.HasField("rules"):
            if request.rules.ByteSize() > limits.RULES_LENGTH:
                raise over_limit("characters for a rules file", limits.RULES_LENGTH, "rules")
            answer.text = write_rules(request.rules)
        else:
            answer.text, answer.notices[:] = rules_text(request.file)
        answer.rules.CopyFrom(read_rules(answer.text))
        if base := SCENARIOS.get(ruling_name(answer.rules.extends)):
            answer.outline.CopyFrom(outline_of(base, answer.rules))
        scenario = extended_by(answer.text)
        answer.scenario.CopyFrom(described(scenario))
        if request.with_sample:
            answer.sample.CopyFrom(sample_under(scenario, answer.rules))
    except Refusal as refusal:
        answer.problems.extend(refusal.problems or [refusal.as_problem()])
    return answer
