"""Answering a request to read a typed report."""

from starledger import v1 as pb
from starledger.common.happenings import form_name
from starledger.common.refusal import Refusal
from starledger.common.typed_reports import read_report, written
from starledger.domain.game.game import Game
from starledger.scenarios import scenario_of


def read_typed_report(game: Game, text: str) -> pb.ReadReportResponse:
    scenario = scenario_of(game)
    scenario.require_package()
    forms = {form.name: form for form in scenario.forms}
    try:
        fact = read_report(text, forms.values())
    except Refusal as refusal:
        refusal.field = "text"
        raise
    return pb.ReadReportResponse(fact=fact, text=written(forms[form_name(fact)], fact))
