"""Whatever a game holds, a gRPC client with its usual limits can read it."""

import grpc
import pytest

from starledger import v1 as pb
from starledger.client import facts
from starledger.common.refusal import Refusal
from starledger.rpc import abridging
from starledger.rpc.abridging import abridged
from tests.support.table import add
from tests.support.transports import METHODS, transport

MIB = 2**20
LONGEST_NOTE = "\N{ROCKET}" * 2_000
"""It takes 8,000 bytes, and an entry has it twice: in its event, and in its text."""


def longest_name(number):
    return str(number).ljust(100, "\N{ROCKET}")


def sheet(*rows):
    return "\n".join(["turn,event,player,ship,bpv,shields,note", *rows]).encode()


@pytest.fixture
def stock(server, host):
    """Gives a call's reply, and the fields that were abridged in it."""
    with grpc.insecure_channel(server.address) as channel:

        def call(name, /, **fields):
            method, request = METHODS[name], getattr(pb, f"{name}Request")(**fields)
            send = channel.unary_unary(f"/{method.containing_service.full_name}/{name}")
            data, ended = send.with_call(
                request.SerializeToString(), metadata=[("authorization", f"Bearer {host.token}")]
            )
            fields = [value for key, value in ended.trailing_metadata() if key == "x-abridged"]
            return getattr(pb, f"{name}Response").FromString(data), fields

        yield call


def test_pages_end_early_and_lose_nothing(stock, host):
    hits = [f"1,hit,Red,Bolt,,1,{LONGEST_NOTE}"] * 300
    game = host.create_game(
        "Long", sheet=sheet("1,launch,Red,Anvil,99", "1,launch,Blue,Bolt,99", *hits)
    )
    for name, field, asked, expected in [
        ("ListEvents", "entries", {}, game.state().game.events),
        ("GetShipHistory", "steps", {"name": "Bolt"}, 1 + 300),
        ("Explain", "explanations", {"player": "Red"}, 300),
    ]:
        items, token = [], ""
        while token or not items:
            page, cut = stock(name, game_id=game.id, page_size=1000, page_token=token, **asked)
            assert not cut
            items += [each.SerializeToString() for each in getattr(page, field)]
            token = page.next_page_token
        assert (name, len(items), len(set(items))) == (name, expected, expected)
        assert sum(map(len, items)) > 4 * MIB


def test_a_long_dispute_keeps_its_opening_and_its_end(stock, server, club_night):
    fact = facts.shuttle("Red")
    fact.note = LONGEST_NOTE
    dispute = club_night.dispute(pb.Subject(ruling="share-rounding"), "Many were missed.")
    for _ in range(6):  # Of 800,000 bytes each, both in the dispute and in its trail.
        remedy = pb.Remedy(amendments=[add(fact)] * 100)
        club_night.submit(pb.Command(propose={"dispute": dispute, "remedy": remedy}))
    club_night.decide(dispute, reason="None was.")

    page, cut = stock("ListDisputes", game_id=club_night.id)
    (short,), (whole,) = page.disputes, club_night.disputes()
    assert "DisputeView.trail" in cut
    assert (short.trail[0], short.trail[-1]) == (whole.trail[0], whole.trail[-1])
    assert (short.verdict, len(short.dispute.proposals)) == (whole.verdict, 6)
    assert len(whole.trail) == 1 + 6 + 1
    with transport("http", server) as call:
        assert list(call("ListDisputes", game_id=club_night.id).replies[0].disputes) == [whole]


def test_a_comparison_of_many_ships_keeps_its_totals(stock, host):
    launches = (f"1,launch,{longest_name(0)},{longest_name(each)},50" for each in range(3_700))
    game = host.create_game("Armada", sheet=sheet(*launches))
    short, cut = stock("CompareGame", game_id=game.id, start={"event": 1})
    whole = game.compare(1)
    assert (cut, len(whole.ships)) == (["CompareGameResponse.ships"], 3_700)
    assert short.ships[:] == whole.ships[: len(short.ships)] != []
    assert short.difference == whole.difference


def test_a_sheets_first_problems_are_listed(stock):
    hits = (f"1,hit,{longest_name(each)},Bolt,,1" for each in range(10_000))
    reply, cut = stock("CheckSheet", setup={"title": "Wrong"}, sheet=sheet(*hits))
    assert cut == ["CheckSheetResponse.problems"]
    assert [each.row for each in reply.problems[:1000]] == list(range(2, 1002))


def test_one_huge_event_does_not_stop_a_stream(server, host, club_night, monkeypatch):
    monkeypatch.setattr(abridging, "USUAL_LIMIT", limit := 200_000)
    club_night.draw("Seats", map(longest_name, range(1000)))
    club_night.talk("After it.")
    with transport("grpc", server) as call:
        *_, drawn, said, _ = call("WatchGame", host.token, game_id=club_night.id).replies
    assert drawn.ByteSize() <= limit
    assert (drawn.entry.kind, said.entry.text) == ("lots-drawn", 'Host says: "After it."')


def test_a_receipt_keeps_its_head_and_its_first_entries():
    entries = [pb.Entry(number=each, text=LONGEST_NOTE * 4) for each in range(200)]
    reply = pb.ImportSheetResponse(receipt={"head": {"events": 900}, "entries": entries}, facts=7)
    short, cut = abridged(reply, 4 * MIB)
    assert (cut, short.receipt.head.events, short.facts) == (["Receipt.entries"], 900, 7)
    assert (short.receipt.entries[:], reply.receipt.entries[:]) == (entries[:100], entries)


def test_a_timeline_is_thinned_and_ends_with_the_present():
    totals = {longest_name(each): "1" for each in range(25)}
    scores = [pb.ScorePoint(event=each, totals=totals) for each in range(1, 501)]
    short, _ = abridged(pb.GetTimelineResponse(scores=scores), 4 * MIB)
    assert [each.event for each in short.scores] == list(range(2, 501, 2))


def test_a_boards_pieces_are_never_left_out():
    pieces = [pb.Piece(name=LONGEST_NOTE)] * 10
    reply = pb.GetBoardResponse(view={"board": {"pieces": pieces}})
    assert abridged(reply, 1_000) == (reply, [])


def test_every_field_that_may_be_shortened_exists():
    for message, field in (name.split(".") for name in abridging._WAYS):
        assert field in getattr(pb, message).DESCRIPTOR.fields_by_name


def test_an_error_arrives_however_much_it_quotes(server, club_night, monkeypatch):
    def refuse(*_):
        problems = [pb.Problem(message="x" * 50)] * 1_000
        text = LONGEST_NOTE * 5
        raise Refusal(pb.REASON_BAD_VALUE, text, field=text, problems=problems)

    monkeypatch.setattr(server.service.games, "view", refuse)
    with transport("grpc", server) as call:
        # Past 8 KB, a client drops some errors and not others.
        outcomes = {call("GetGame", game_id=club_night.id).outcome for _ in range(50)}
    assert outcomes == {"BAD_VALUE"}
