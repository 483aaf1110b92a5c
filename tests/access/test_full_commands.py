"""What the docs allow fits in a command, even when it is all there at once."""

from urllib.request import ProxyHandler, Request, build_opener

import pytest
from google.protobuf.json_format import MessageToJson

from starledger import v1 as pb
from starledger.app.verifying.verification import verify_export
from starledger.client import facts
from starledger.common.messages import copied
from starledger.formats.catalogue import catalogue
from starledger.formats.thrust_catalogue import designs
from starledger.formats.thrust_file import read_thrust_file, write_thrust_file
from starledger.rpc.routes import MAX_REQUEST_BYTES
from tests.support.lengths import second_store_long
from tests.support.limits import arena
from tests.support.ship_files import heron_files
from tests.support.table import add

WIDE = "\N{CJK UNIFIED IDEOGRAPH-9DFA}"
"""Three bytes."""


def largest_design():
    return max(catalogue(), key=lambda design: design.ByteSize())


def drawn(game):
    return [each.berth.design.name for each in game.board().board.pieces if each.berth.seat]


@pytest.mark.long
@second_store_long
def test_a_pile_takes_500_large_designs_besides_the_catalogue(host, store_url):
    game = arena(host)
    game.start(pb.ArenaSetup(designs=[largest_design()] * 500))
    assert len(drawn(game)) == 2
    game.end()
    assert verify_export(game.export(), [], "", deep=True).ok


@pytest.mark.long
@pytest.mark.parametrize("encoding", ["grpc", "json"])
def test_so_it_does_if_they_come_to_more_than_other_requests_may(server, host, encoding):
    game, design = arena(host), copied(largest_design())
    design.notes = WIDE * 1500
    start = pb.Start(arena=pb.ArenaSetup(designs=[design] * 500, without_catalogue=True))
    request = pb.SubmitCommandRequest(game_id=game.id, request_id="go", command={"start": start})
    assert request.ByteSize() > 3 * MAX_REQUEST_BYTES
    if encoding == "grpc":
        game.submit(request.command)
    else:
        url = f"{server.site}/starledger.v1.GameService/SubmitCommand"
        headers = {"authorization": f"Bearer {host.token}", "content-type": "application/json"}
        posted = Request(url, MessageToJson(request).encode(), headers)
        build_opener(ProxyHandler({})).open(posted).close()
    assert drawn(game) == [design.name] * 2


@pytest.mark.long
def test_the_command_line_makes_a_pile_of_500_from_several_files(online, tmp_path):
    online("new --as Red --bots 1")
    piles = " ".join(f"--pile {file}" for file in heron_files(tmp_path, 500))
    assert "The limit is 500 designs" in online.refusal(f"start {piles} --pile Architrave")
    assert "Red drew Heron " in online(f"start {piles} --no-catalogue")


def test_one_player_musters_all_but_one_of_200_large_ships(server, host):
    game = host.create_game("Armada", scenario="fleet-battle")
    red = server.client().join(game.invite(), "Red")
    fleet = pb.HexFleet(ships=[pb.Commission(catalogue=largest_design().name)] * 199)
    receipt = red.submit(pb.Command(muster=pb.Muster(hex=fleet))).receipt
    assert len(receipt.entries[-1].event.mustered.hex.ships) == 199


def test_a_draw_takes_1000_choices_with_the_longest_names(club_night):
    choices = [str(number).ljust(100, WIDE) for number in range(1000)]
    receipt = club_night.draw("Seats", choices)
    assert sorted(receipt.entries[-1].event.lots_drawn.drawn) == sorted(choices)


def test_a_remedy_takes_100_amendments_with_the_longest_notes(club_night):
    fact = facts.shuttle("Red")
    fact.note = WIDE * 2000
    remedy = pb.Remedy(amendments=[add(fact)] * 100)
    asked = pb.OpenDispute(
        subject={"ruling": "share-rounding"}, reason="All were missed.", remedy=remedy
    )
    club_night.submit(pb.Command(open_dispute=asked))
    (dispute,) = club_night.disputes()
    assert len(dispute.dispute.proposals[0].remedy.amendments) == 100


def test_a_file_of_toml_takes_1000_full_thrust_ships():
    ships = [pb.ThrustDesign() for _ in range(1000)]
    for number, (ship, design) in enumerate(zip(ships, list(designs()) * 20, strict=False)):
        ship.CopyFrom(design)
        ship.name = f"{design.name} {number}"
    assert len(read_thrust_file(write_thrust_file(ships).encode()).designs) == 1000
