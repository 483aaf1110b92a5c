"""What a client asks before it has a game: about the server, the scenarios and ships."""

from starledger import v1 as pb
from starledger.app.caller import Caller
from starledger.app.offline.simulation import fair_musters
from starledger.app.queries.catalogues import designs_page
from starledger.app.queries.charts import tables_for
from starledger.app.queries.rules_files import ready_files, try_rules
from starledger.app.queries.scenario_info import described, scenario_infos
from starledger.app.queries.ship_files import lay_out, read_ships
from starledger.app.reading.games import Games
from starledger.common.refusal import bad_value
from starledger.scenarios import find_scenario, scenario_of


def _fleets_worth(request: pb.SuggestFleetsRequest, players: int) -> list[pb.Muster]:
    if (suggest := find_scenario(request.scenario).bot_setup.fleets_worth) is None:
        raise bad_value("points", "In that scenario, ships are drawn and not chosen.")
    if request.ships:
        raise bad_value("ships", "Ask for a number of ships or of points, not both.")
    return suggest(players, request.points, request.seed)


class ServerInfo:
    def __init__(self, games: Games) -> None:
        self._games = games
        self.public_url = self.local_url = ""
        self.sample_league = self.sample_link = ""

    def get_server(self, caller: Caller, request: pb.GetServerRequest) -> pb.GetServerResponse:
        return pb.GetServerResponse(
            public_url=self.public_url,
            public_key=self._games.key.public_key,
            operator=caller.is_operator,
            local_url=self.local_url,
            sample_league=self.sample_league,
            sample_link=self.sample_link,
        )

    def list_scenarios(
        self, caller: Caller, request: pb.ListScenariosRequest
    ) -> pb.ListScenariosResponse:
        if request.game_id:
            own = scenario_of(self._games.view(request.game_id, caller))
            return pb.ListScenariosResponse(scenarios=[described(own)])
        return pb.ListScenariosResponse(scenarios=scenario_infos(), ready=ready_files())

    def read_rules(self, caller: Caller, request: pb.ReadRulesRequest) -> pb.ReadRulesResponse:
        return try_rules(request)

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
