"""Star Ship Grave Yard, for Full Thrust: privateers race to bring derelicts home."""

from importlib.resources import files

from starledger import v1 as pb
from starledger.domain.game.contracts.bots import BotSetup
from starledger.domain.game.contracts.scenario import Sample, Scenario
from starledger.domain.scenarios.grave_yard.charts import tables
from starledger.domain.scenarios.grave_yard.narration import show_working, tell
from starledger.domain.scenarios.grave_yard.refereed import REFEREE
from starledger.domain.scenarios.grave_yard.rulings import OFFERED, VALUES
from starledger.domain.scenarios.grave_yard.scorer import Scorer
from starledger.domain.scenarios.grave_yard.status import ship_at
from starledger.scenarios.grave_yard import fleets
from starledger.scenarios.grave_yard.bot import Privateer
from starledger.scenarios.grave_yard.catalogue import CATALOGUE
from starledger.scenarios.grave_yard.forms import DRAWS, FORMS
from starledger.scenarios.grave_yard.summary import summary

GRAVE_YARD = Scenario(
    name="grave-yard",
    order=3,
    title="Star Ship Grave Yard",
    description="Race rival privateers to board six drifting derelicts, or tow them home.",
    forms=FORMS,
    draws=DRAWS,
    rulings=OFFERED,
    scorers={1: Scorer},
    tell=tell,
    show_working=show_working,
    tables=tables,
    victory=pb.Victory(by_side=True, target="0", must_exceed=True),
    values=VALUES,
    awards=(
        pb.AwardKind(name="prize", title="A prize brought home", rule="prize"),
        pb.AwardKind(name="loss", title="A privateer lost", rule="loss"),
    ),
    declarations=("insure",),
    ship_at=ship_at,
    referee=REFEREE,
    catalogue=CATALOGUE,
    bots=BotSetup(
        Privateer,
        fleets.even_privateers,
        summary,
        players=2,
        ships=3,
        fleets_worth=fleets.privateers_worth,
        fit=fleets.fit_privateers,
    ),
    sample=Sample(sheet=files(__name__).joinpath("salvage-run.csv").read_bytes),
)
