"""The calls and commands of a table game, each made late in the evening."""

from functools import partial
from typing import Any

from benchmarks.call_timer import TIMES, CallTimer
from benchmarks.club_night import DISPUTES, ROWS, TableGame, striking
from benchmarks.measuring import scaled
from benchmarks.workload import PLAYERS, long_sheet
from starledger import v1 as pb
from starledger.client import facts
from starledger.client.connection import new_request_id

CORRECTED = pb.Point(as_corrected=True)


def play(timer: CallTimer, times: int) -> bytes:
    """Returns a game's export."""
    hosted, voting = (
        TableGame(timer.server, scaled(ROWS) * times, arbiter, DISPUTES * times)
        for arbiter in (pb.ARBITER_HOST, pb.ARBITER_VOTE)
    )
    for _ in range(TIMES):
        _reports(timer, hosted)
        _access(timer, hosted)
        _decisions(timer, hosted)
        _votes(timer, voting)
        _sheets(timer, hosted)
    hosted.dispute()
    hosted.dispute()
    hosted.host.report(facts.move(hosted.ship, "0203"))
    for request, note in _reads(hosted):
        request.game_id = hosted.host.id
        for _ in range(TIMES):
            hosted.play_on()
            timer.call(hosted.client, request, note)
    export = hosted.host.export()
    for player in PLAYERS[-TIMES:]:
        _renaming(timer, hosted, player)
    return export


def take_elsewhere(timer: CallTimer, table: bytes, refereed: bytes) -> None:
    """To a server that has not seen these games. Each is timed once, as it can happen only once."""
    client = timer.server.client()
    warming = client.create_game("Warming up", sheet=long_sheet(4 * ROWS))
    assert warming.verify().ok  # That starts a worker.
    warming.explain("Red")
    game_id = timer.call(client, pb.ImportGameRequest(file=table)).head.game_id
    timer.call(client, pb.ImportGameRequest(file=refereed), "refereed")
    for request in (pb.ExplainRequest(player="Red"), pb.GetTimelineRequest()):
        request.game_id = game_id
        timer.call(client, request, "with nothing of the history in memory")
    for upkeep in (pb.VerifyStoreRequest(), pb.RebuildProjectionsRequest()):
        timer.call(client, upkeep, "of three games")


def _reads(table: TableGame) -> list[tuple[Any, str]]:
    middle = table.host.state().game.events // 2
    midway, hit = pb.Point(event=middle), table.first_hit
    return [
        (pb.GetGameRequest(), ""),
        (pb.GetHeadRequest(), ""),
        (pb.GetRecoveryCodeRequest(), ""),
        (pb.GetReportRequest(), ""),
        (pb.ReadReportRequest(text="hit Anvil --by Gold -s 6"), ""),
        (pb.GetStandingsRequest(), "with two open disputes"),
        (pb.GetStandingsRequest(at=midway), "midway"),
        (pb.GetStandingsRequest(at=CORRECTED), "as corrected"),
        (pb.GetTimelineRequest(), ""),
        (pb.GetBoardRequest(), "of a table game"),
        (pb.GetBoardRequest(at=CORRECTED), "of a table game, as corrected"),
        (pb.ListShipsRequest(), ""),
        (pb.ListShipsRequest(include_departed=True), "with the departed"),
        (pb.ListAwardsRequest(), ""),
        (pb.ListAwardsRequest(at=CORRECTED, player="Red"), "one player's, as corrected"),
        (pb.ListEventsRequest(), ""),
        (pb.ListEventsRequest(kinds=["game-ended"]), "searching them all"),
        (pb.ListLinksRequest(), ""),
        (pb.WatchGameRequest(), "from the first event"),
        (pb.GetFactRequest(id=hit), "an early one"),
        (pb.ListFactsRequest(), ""),
        (pb.ListFactsRequest(filter=pb.FactFilter(player="Red")), "one player's"),
        (pb.ExportDataRequest(), ""),
        (pb.GetStatisticsRequest(), ""),
        (pb.ListRollsRequest(), ""),
        (pb.GetBattleReportRequest(), ""),
        (pb.GetShipHistoryRequest(name=table.ship), ""),
        (pb.ExplainRequest(event=hit), "an early hit"),
        (pb.ExplainRequest(player="Red"), "a player"),
        (pb.WhatIfRequest(remedy=pb.Remedy(amendments=[striking(hit)])), "without an early hit"),
        (pb.WeighRulingsRequest(), ""),
        (pb.CompareGameRequest(start=midway), "the second half"),
        (pb.CompareGameRequest(end=CORRECTED), "as recorded with as corrected"),
        (pb.ListDisputesRequest(), ""),
        (pb.ListDisputesRequest(open_only=True), "the open ones"),
        (pb.ExportGameRequest(), ""),
        (pb.VerifyGameRequest(quick=True), "quick"),
        (pb.VerifyGameRequest(), ""),
        (pb.ForkGameRequest(), ""),
    ]


def _reports(timer: CallTimer, table: TableGame) -> None:
    send = partial(timer.command, table.client, table.host.id)
    turn, hit = table.host.state().game.clock.turn, facts.hit(table.ship, "Red", shields=1)
    send(report=hit)
    send(undo={})
    single = pb.SubmitCommandRequest(
        game_id=table.host.id, command=pb.Command(report=hit), confirmed=True
    )
    single.request_id = new_request_id()
    table.client.witness.sign(single)
    (answer,) = timer.call(table.client, pb.SubmitCommandsRequest(request=single), "of one hit")
    assert answer.HasField("response"), answer
    send(set_clock={"turn": turn + 1, "impulse": 1})
    send(report=hit)
    hit.at.turn, hit.at.impulse = turn, 32
    send("late", report=hit)
    send(erase={"event": send(talk={"text": "Good shot."}).receipt.entries[0].number})
    if not table.host.state().dice_commitment:
        send(fetch_dice={})
    send(draw_lots={"purpose": "Who fetches the tea"})
    send(end={})
    send(reopen={})


def _access(timer: CallTimer, table: TableGame) -> None:
    send = partial(timer.command, table.client, table.host.id)
    code = send(invite={"role": pb.ROLE_SPECTATOR}).invitation_code
    guest = timer.server.client()
    timer.call(guest, pb.GetInvitationRequest(code=code))
    send(revoke={"id": timer.call(guest, pb.JoinGameRequest(code=code, name="Guest")).grant.id})
    send(set_privacy={"private": True})
    send(set_privacy={"private": False})
    recovery = pb.JoinGameRequest(code=table.seats["Pink"].recovery_code())
    timer.call(timer.server.client(), recovery, "with a recovery code")


def _opened(reply: pb.SubmitCommandResponse) -> int:
    return next(x.number for x in reply.receipt.entries if x.event.HasField("dispute_opened"))


def _decisions(timer: CallTimer, table: TableGame) -> None:
    host, red = (
        partial(timer.command, x, table.host.id) for x in (table.client, table.players["Red"])
    )
    strike = {"amendments": [striking(table.any_hit())]}
    dispute = _opened(red(open_dispute={"reason": "It missed.", "remedy": strike}))
    red(comment={"dispute": dispute, "text": "By a hex."})
    red(propose={"dispute": dispute, "remedy": {"amendments": [striking(table.any_hit())]}})
    host("striking a hit", decide={"dispute": dispute, "remedy": strike})
    red(withdraw={"dispute": table.dispute()})


def _renaming(timer: CallTimer, table: TableGame, player: str) -> None:
    renaming = {"amendments": [{"rename": {"player": player, "to": f"Dark {player}"}}]}
    decision = {"dispute": table.dispute(), "remedy": renaming}
    timer.command(table.client, table.host.id, "renaming a player", decide=decision)


def _votes(timer: CallTimer, table: TableGame) -> None:
    game_id, strike = table.host.id, {"amendments": [striking(table.any_hit())]}
    opening = {"reason": "It missed.", "remedy": strike}
    red = partial(timer.command, table.players["Red"], game_id)
    dispute = _opened(red("for a vote", open_dispute=opening))
    ballot = {"proposal": table.proposal_in(dispute).id}
    table.seats["Blue"].vote(dispute, ballot["proposal"])
    red(vouch={"dispute": dispute, "ballots": [{"player": "Blue", **ballot}]})
    for player in list(table.players.values())[2:]:
        if table.is_open(dispute):
            timer.command(player, game_id, vote={"dispute": dispute, **ballot})
    timer.costs["vote", "the deciding one"].append(timer.costs["vote", ""].pop())


def _sheets(timer: CallTimer, table: TableGame) -> None:
    setup = pb.Setup(title="Sheet")
    timer.call(table.client, pb.CheckSheetRequest(setup=setup, sheet=table.sheet))
    timer.call(table.client, pb.CreateGameRequest(setup=setup, sheet=table.sheet), "from a sheet")
    game_id = timer.call(table.client, pb.CreateGameRequest(setup=setup)).receipt.head.game_id
    timer.call(table.client, pb.ImportSheetRequest(game_id=game_id, sheet=table.sheet))
