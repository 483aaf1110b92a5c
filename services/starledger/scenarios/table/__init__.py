"""The start for a scenario of one's own: players, ships and the common happenings."""

from importlib.resources import files

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.domain.game.contracts.scenario import Sample, Scenario
from starledger.domain.scenarios.table.scorer import OFFERED, Scorer
from starledger.domain.scoring.narration import tell, working_told
from starledger.scenarios import forms


def _launch() -> pb.HappeningForm:
    """Nothing here goes by a ship's weapons, or by whether it is a PF."""
    form = copied(forms.LAUNCH)
    for field in form.fields:
        if field.name in ("weapons", "pf"):
            field.rare, field.help = True, ""
    return form


TABLE = Scenario(
    name="table",
    order=4,
    title="Your own scenario",
    description="Any battle at a table, scored by your own rules or by hand.",
    forms=(
        *(forms.HIT, forms.SHUTTLE, forms.FIGHTER, forms.CAPTURE, forms.CRIPPLED),
        *(forms.DESTROYED, forms.SELF_DESTRUCT, forms.DISENGAGE, forms.REPAIR, forms.MOVE),
        *(_launch(), forms.JOIN, forms.LEAVE, forms.ADJUST),
    ),
    rulings=OFFERED,
    scorers={1: Scorer},
    tell=tell,
    show_working=working_told,
    sheet=True,
    sample=Sample(sheet=files(__name__).joinpath("skirmish.csv").read_bytes),
)
