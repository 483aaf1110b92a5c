"""What every call and every command costs the server, on a club night and on ten times that."""

import socket
import statistics
import sys
from contextlib import closing
from pathlib import Path

from benchmarks import league_calls, refereed_calls, table_calls
from benchmarks.call_timer import METHODS, TIMES, CallTimer, Costs
from benchmarks.club_night import Server
from benchmarks.measuring import report
from starledger import v1 as pb

SENT_BY_CALLS = {"create", "accept", "transcribe", "resume", "recover"}
"""They are timed as CreateGame, JoinGame, ImportSheet and ForkGame."""
SENT_BY_THE_SERVER = {"time_out", "expire", "give_back_time", "restore", "reissue_host"}
"""Or by its operator's tools. No call carries them."""


def _server_calls(timer: CallTimer, hook: str) -> None:
    client = timer.server.client()
    design = client.catalogue("thrust").thrust_designs[0]
    ship = client.catalogue().hex_designs[0]
    tally = client.ready_rules()["tally"]
    for number in range(TIMES):
        unseen = f"{tally}# A file that is read once is kept, so this is number {number}.\n"
        timer.call(client, pb.ReadRulesRequest(file=unseen.encode()))
        slip = unseen.replace("per =", "pre =")
        timer.call(client, pb.ReadRulesRequest(file=slip.encode()), "with two problems")
        for request in (
            *(pb.GetServerRequest(), pb.ListScenariosRequest(), pb.ListTablesRequest()),
            *(pb.ListGamesRequest(), pb.ListPlayerRecordsRequest(), pb.ListDesignsRequest()),
            pb.SuggestFleetsRequest(scenario="fleet-battle", players=2, points=600),
            pb.ReadShipFileRequest(name=ship.name),
            pb.LayOutSheetRequest(design=design),
        ):
            timer.call(client, request)
        webhook = timer.call(client, pb.CreateWebhookRequest(url=hook)).webhook
        timer.call(client, pb.ListWebhooksRequest())
        timer.call(client, pb.DeleteWebhookRequest(id=webhook.id))


def _night(folder: Path, times: int) -> Costs:
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        closing(Server(folder / "club", "--allow-webhook", hook := _url(listener))) as server,
        closing(CallTimer(server)) as timer,
    ):
        files = table_calls.play(timer, times), refereed_calls.play(timer, times)
        _server_calls(timer, hook)
        league_calls.organise(timer, times)
        costs = timer.costs
    with closing(Server(folder / "elsewhere")) as server, closing(CallTimer(server)) as timer:
        table_calls.take_elsewhere(timer, *files)
        return {**costs, **timer.costs}


def _url(listener: socket.socket) -> str:
    return f"http://127.0.0.1:{listener.getsockname()[1]}/"


def _figures(costs: list[float]) -> str:
    return f"{statistics.median(costs):,.1f} ms ({max(costs):,.0f})"


def measure(folder: Path) -> None:
    small, large = (_night(folder / str(times), times) for times in (1, 10))
    report("Call or command", "Club night: median (slowest); ten times that; growth")
    for name, note in sorted(small, key=lambda row: (row[0].islower(), row)):
        one, ten = small[name, note], large[name, note]
        growth = statistics.median(ten) / statistics.median(one)
        what = f"`{name}`, {note}" if note else f"`{name}`"
        report(what, f"{_figures(one)}; {_figures(ten)}; {growth:.1f}x")
    calls = {method.name for method in METHODS.values()} - {"SubmitCommand"}
    commands = set(pb.Command.DESCRIPTOR.fields_by_name) - SENT_BY_CALLS - SENT_BY_THE_SERVER
    if untimed := (calls | commands) - {name for name, _ in small}:
        sys.exit(f"There is no row for {', '.join(sorted(untimed))}.")
