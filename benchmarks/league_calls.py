"""The calls of a league, which has ten games for each club night."""

from benchmarks.call_timer import TIMES, CallTimer
from benchmarks.leagues import date_of, overturn, play
from starledger import v1 as pb

GAMES = 10


def organise(timer: CallTimer, times: int) -> None:
    client = timer.server.client()
    league, games = client.create_league("Club"), [play(client, x) for x in range(GAMES * times)]
    for number, game in enumerate(games):
        admit = pb.LeagueCommand(admit=pb.AdmitGame(game_id=game.id, date=date_of(number)))
        request = pb.SubmitLeagueCommandRequest(league_id=league.id, command=admit)
        timer.call(client, request, "admitting a game")
    member = league.table().members[0].name
    for _ in range(TIMES):
        timer.call(client, pb.CreateLeagueRequest(league=pb.FoundLeague(name="Another")))
        timer.call(timer.server.client(), pb.JoinLeagueRequest(code=league.invite()))
        timer.call(client, pb.ListLeaguesRequest())
        overturn(games[0])
        timer.call(client, pb.GetLeagueTableRequest(league_id=league.id), "after a correction")
        for read in (
            *(pb.GetLeagueRequest, pb.GetLeagueTableRequest, pb.ListLeagueGamesRequest),
            *(pb.ListLeagueEventsRequest, pb.VerifyLeagueRequest, pb.ExportLeagueRequest),
        ):
            timer.call(client, read(league_id=league.id))
        timer.call(client, pb.ExplainMemberRequest(league_id=league.id, member=member))
