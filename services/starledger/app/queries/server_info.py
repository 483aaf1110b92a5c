"""What a client asks before it has a game: about the server, the scenarios and ships."""

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.offline.simulation import fair_musters
from starledger.app.queries.catalogues import designs_page
from starledger.app.queries.charts import tables_for
from starledger.app.queries.ship_files import lay_out, read_ships
from starledger.common.refusal import bad_value
from starledger.domain.game.basics.rulings import settle
from starledger.domain.game.contracts.scenario import Scenario
from starledger.scenarios import SCENARIOS, find_scenario


def described(scenario: Scenario) -> pb.ScenarioInfo:
    scorer = scenario.scorer(scenario.newest_scorer, settle(scenario.rulings, {}))
    info = pb.ScenarioInfo(
        name=scenario.name,
        title=scenario.title,
        description=scenario.description,
        forms=scenario.forms,
        draws=scenario.draws,
        rulings=scenario.rulings,
        table=scenario.table,
        sheet=scenario.sheet,
        happenings=scorer.happenings,
        declarations=scenario.declarations,
    )
    if referee := scenario.referee:
        info.refereed, info.musters, info.system = True, referee.musters, referee.system
        info.open_seating, info.turn_limit = referee.open_seating, referee.turn_limit
        info.start_field = referee.start_field
        info.play_rulings.extend(referee.rulings)
        info.fast_play.update(referee.fast_play)
        info.plans = scenario.rules(settle(scenario.offered(True), {})).planner is not None
        for name, (start, end) in referee.arcs.items():
            info.arcs.add(name=name, start=start, end=end)
    return info


def scenario_infos(only: str = "") -> list[pb.ScenarioInfo]:
    return [described(each) for each in ([find_scenario(only)] if only else SCENARIOS.values())]


def _fleets_worth(request: pb.SuggestFleetsRequest, players: int) -> list[pb.Muster]:
    if (suggest := find_scenario(request.scenario).bot_setup.fleets_worth) is None:
        raise bad_value("points", "In that scenario, ships are drawn and not chosen.")
    if request.ships:
        raise bad_value("ships", "Ask for a number of ships or of points, not both.")
    return suggest(players, request.points, request.seed)


class ServerInfo:
    def __init__(self, public_key: str) -> None:
        self._public_key = public_key
        self.public_url = ""

    def get_server(self, caller: Caller, request: pb.GetServerRequest) -> pb.GetServerResponse:
        return pb.GetServerResponse(
            public_url=self.public_url, public_key=self._public_key, operator=caller.is_operator
        )

    def list_scenarios(
        self, caller: Caller, request: pb.ListScenariosRequest
    ) -> pb.ListScenariosResponse:
        return pb.ListScenariosResponse(scenarios=scenario_infos())

    def list_designs(
        self, caller: Caller, request: pb.ListDesignsRequest
    ) -> pb.ListDesignsResponse:
        return designs_page(request)

    def list_tables(self, caller: Caller, request: pb.ListTablesRequest) -> pb.ListTablesResponse:
        return pb.ListTablesResponse(tables=tables_for(request))

    def suggest_fleets(
        self, caller: Caller, request: pb.SuggestFleetsRequest
    ) -> pb.SuggestFleetsResponse:
        players, ships = request.players or None, request.ships or None
        musters = fair_musters(request.scenario, players, ships, request.seed)
        if request.points:
            musters = _fleets_worth(request, len(musters))
        return pb.SuggestFleetsResponse(musters=musters)

    def lay_out_sheet(
        self, caller: Caller, request: pb.LayOutSheetRequest
    ) -> pb.LayOutSheetResponse:
        return lay_out(request.design)

    def read_ship_file(
        self, caller: Caller, request: pb.ReadShipFileRequest
    ) -> pb.ReadShipFileResponse:
        return read_ships(request)
