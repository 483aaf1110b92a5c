"""Trials of limits. Each is given the number that the docs state, and goes just past it."""

import asyncio
import io
import json
import time
import zipfile
import zlib
from contextlib import ExitStack, closing
from itertools import repeat

import pytest
from openpyxl import Workbook

from starledger import v1 as pb
from starledger.app.jobs.webhooks import sender
from starledger.app.paging import page_of
from starledger.app.reading import timelines
from starledger.client import StarledgerError, facts
from starledger.common.refusal import Refusal
from starledger.domain.hex.ships import shipyard as hex_shipyard
from starledger.domain.thrust.ships import shipyard as thrust_shipyard
from starledger.formats.export import ExportReader
from starledger.formats.ship_file import read_ship_file
from starledger.formats.thrust_file import read_thrust_file
from starledger.formats.thrust_file import share_code as sharing
from starledger.rpc.calls import Calls
from starledger.rpc.gate import Gate
from starledger.rpc.listening import Listening
from starledger.rpc.routes import routes
from tests.support.battle import design, face_off
from tests.support.duel import Duel, token_of
from tests.support.forgery import database
from tests.support.post import PostalGame
from tests.support.servers import eventually
from tests.support.sheets import read_sheet
from tests.support.table import Table, add, refused
from tests.support.transports import transport


def past(limit, what=""):
    """A refusal that names the limit shows that the server's own is no lower."""
    return refused("OVER_LIMIT", f"The limit is {limit:,} {what}")


def one_more(limit, what, make, *, made=0):
    for number in range(made, limit):
        make(number)
    with past(limit, what):
        make(limit)


def names(number):
    return [f"Name {each}" for each in range(number)]


def launched():
    table = Table()
    table.report(facts.launch("Red", "Anvil", 100), facts.launch("Blue", "Bolt", 100))
    return table


def arena(host):
    game = host.create_game("Arena", refereed=True)
    code = game.invite()
    for name in ("Red", "Blue"):
        host.join(code, name)
    return game


# Games


def name(limit, host):
    host.create_game("x" * limit)
    with past(limit, "characters"):
        host.create_game("x" * (limit + 1))


def typed_report(limit, host):
    game = host.create_game("Typed")
    game.read_report("leave Red".ljust(limit))
    with past(limit, "characters"):
        game.read_report("leave Red".ljust(limit + 1))


def text(limit):
    table, fact = launched(), facts.shuttle("Red")
    dispute, fact.note = table.dispute(table.last_fact), "x" * (limit + 1)
    for command in (
        {"report": fact},
        {"open_dispute": {"subject": {"fact": table.last_fact}, "reason": fact.note}},
        {"comment": {"dispute": dispute, "text": fact.note}},
    ):
        with past(limit, "characters"):
            table.send(**command)


def count(limit):
    for fact in (
        facts.hit("Anvil", "Blue", shields=limit + 1),
        facts.launch("Red", "Dart", limit + 1),
        facts.adjust("Red", limit + 1),
    ):
        with past(limit):
            launched().report(fact)


def events(limit):
    table = Table()
    table.game.events = limit - 1
    one_more(limit, "events", lambda _: table.send(talk={"text": "Hello."}), made=limit - 1)


def events_with_disputes(limit):
    table = launched()
    comment = {"dispute": table.dispute(table.last_fact), "text": "Still not so."}
    table.game.events = limit - 1
    one_more(limit, "events", lambda _: table.send(comment=comment), made=limit - 1)


def events_with_access(limit):
    """Taking access away is never refused."""
    table = Table()
    guest, table.game.events = table.admit("Guest", pb.ROLE_SPECTATOR), limit - 1
    one_more(limit, "events", lambda _: table.send(set_privacy={"private": True}), made=limit - 1)
    table.send(revoke={"id": guest.id})
    assert guest.id not in table.game.grants


def players(limit):
    table = Table()
    one_more(limit, "players", lambda number: table.report(facts.join(f"Player {number}")))


def with_ships(number):
    table = Table()
    table.send(transcribe={"facts": [facts.launch("Red", each, 50) for each in names(number)]})
    return table


def ships_in_play(limit):
    table = with_ships(limit)
    with past(limit, "ships in play"):
        table.report(facts.launch("Red", "Dart", 50))


def departed_ships(limit):
    table = with_ships(limit + 1)
    table.send(transcribe={"facts": [facts.destroyed(each) for each in names(limit + 1)]})
    with refused("UNKNOWN_SHIP"):
        table.report(facts.chop("Name 0"))
    with pytest.raises(Refusal) as gone:
        table.report(facts.chop("Name 1"))
    assert gone.value.reason != pb.REASON_UNKNOWN_SHIP


def grants(limit):
    table = Table()
    table.send(invite={"role": pb.ROLE_SPECTATOR})
    code = table.game.events
    one_more(limit, "grants", lambda number: table.accept(code, f"Guest {number}"), made=1)


def invitations(limit):
    table = Table()
    one_more(limit, "open invitations", lambda _: table.send(invite={"role": pb.ROLE_SEAT}))


def disputes(limit):
    table = launched()
    one_more(limit, "open disputes", lambda _: table.dispute(table.last_fact))


def agents(limit):
    table = Table()
    red = table.admit("Red")

    def let_in(number):
        table.send(red, invite={"agent": True})
        table.accept(table.game.events, f"Agent {number}")

    one_more(limit, "agents", let_in)


def choices(limit):
    table = Table()
    table.send(fetch_dice={})
    with past(limit, "choices"):
        table.send(draw_lots={"purpose": "A draw", "choices": names(limit + 1)})


def attackers(limit):
    with past(limit, "attackers"):
        launched().report(facts.hit("Anvil", dict.fromkeys(names(limit + 1), 1), shields=limit + 1))


def proposals(limit):
    table, remedy = launched(), {"amendments": [add(facts.shuttle("Red"))]}
    proposal = {"dispute": table.dispute(table.last_fact), "remedy": remedy}
    one_more(limit, "proposals", lambda _: table.send(propose=proposal))


def amendments(limit):
    table = launched()
    with past(limit, "amendments"):
        table.dispute(table.last_fact, *[add(facts.shuttle("Red"))] * (limit + 1))


def turns(limit):
    Table().send(set_clock={"turn": limit})
    with refused("BAD_VALUE", f"{limit:,}"):
        Table().send(set_clock={"turn": limit + 1})


# Refereed games


def seats(limit):
    table = Table(scenario="fleet-battle")
    one_more(limit, "seats", lambda number: table.admit(f"Player {number}"))


def mustered_ships(limit, server):
    duel = Duel(server)
    with past(limit, "ships"):
        duel.red.muster(*["Billhook"] * limit)  # Blue has one.


def requests_for_consent(limit, server):
    host = Duel(server).start().host
    one_more(limit, "open requests", lambda number: host.set_deadline(seconds=3600 + number))


def pile(limit, host):
    with past(limit, "designs"):
        arena(host).start(pb.ArenaSetup(designs=[design()] * (limit + 1), without_catalogue=True))


def zones(limit, host):
    with past(limit, "zones"):
        arena(host).start(pb.ArenaSetup(extra_terrain=[pb.TERRAIN_HEAT] * (limit + 1)))


def navies(limit, host):
    with past(limit, "navies"):
        arena(host).submit(pb.Command(balance={"player": "Red", "navies": names(limit + 1)}))


def boxes_to_lose(limit, server):
    with past(limit, "boxes to lose"):
        Duel(server).start().red.set_defaults(pb.HexDefaults(lose_first=["lab"] * (limit + 1)))


def deadline_days(limit, host):
    host.create_game("By post", refereed=True, deadline_seconds=limit * 86_400)
    with refused("BAD_VALUE", f"{limit} days"):
        host.create_game("By post", refereed=True, deadline_seconds=limit * 86_400 + 1)


def pass_range(limit, server):
    with refused("BAD_VALUE", str(limit)):
        Duel(server).start().red.pass_until(pb.Pass(range=limit + 1))


def plan(what, written):
    def trial(limit, server):
        with pytest.raises(StarledgerError, match=f"The limit is {limit:,} {what}"):
            Duel(server).start().red.file_plan(written(limit + 1))

    return trial


def last_turn(limit):
    def ends_with_the_turn(events):
        battle = face_off()
        battle.allocate(Anvil={"speed": 0}, Brand={"speed": 0})
        battle.game.events = events
        while battle.game.clock.turn == 1 and not battle.game.ended:
            battle.go()
        return battle.game.ended

    assert (ends_with_the_turn(limit - 1_000), ends_with_the_turn(limit)) == (False, True)


# Calls


def request_id(limit, host):
    host.create_game("A game", request_id="x" * limit)
    with refused("BAD_VALUE", f"{limit} ASCII", "request_id"):
        host.create_game("A game", request_id="x" * (limit + 1))


def token(step):
    def trial(limit, server):
        server.client("x" * limit).create_game("A game")
        with refused("BAD_TOKEN"):
            server.client("x" * (limit + step)).create_game("A game")

    return trial


def _padded(size, make):
    """The text that brings a message to exactly this size."""
    return "x" * (2 * size - 100 - make("x" * (size - 100)).ByteSize())


def command_bytes(limit, club_night):
    said = _padded(limit + 1, lambda said: pb.Command(talk={"text": said}))
    with past(limit, "bytes for a command"):
        club_night.submit(pb.Command(talk={"text": said}))


def long_command_bytes(limit, club_night):
    """At the limit, it gets as far as the rules."""

    def draw(purpose):
        return pb.Command(draw_lots={"purpose": purpose})

    club_night.submit(pb.Command(fetch_dice={}))
    purpose = _padded(limit, draw)
    with refused("OVER_LIMIT", "characters"):
        club_night.submit(draw(purpose))
    with past(limit, "bytes for a command"):
        club_night.submit(draw(purpose + "x"))


def _request_bytes(limit, server, name, outcome):
    game_id = _padded(limit, lambda game_id: pb.GetGameRequest(game_id=game_id))
    for kind in ("grpc", "http"):
        with transport(kind, server) as call:
            assert call(name, game_id=game_id).outcome == outcome
            refusal = call(name, game_id=game_id + "x")
        assert refusal.outcome == "OVER_LIMIT"
        assert f"{limit:,} bytes" in refusal.message


def request_bytes(limit, server):
    _request_bytes(limit, server, "GetGame", "GAME_NOT_FOUND")


def command_request_bytes(limit, server):
    _request_bytes(limit, server, "WhatIf", "GAME_NOT_FOUND")
    _request_bytes(limit, server, "SubmitCommand", "BAD_TOKEN")


def file_request_bytes(limit, server):
    file = bytes(limit + 1 - 5)  # Its field's tag and length take five bytes.
    with transport("grpc", server) as call:
        refusal = call("ImportGame", file=file)
    assert refusal.outcome == "RESOURCE_EXHAUSTED"
    assert f"{limit + 1} vs. {limit}" in refusal.message
    with transport("http", server) as call:
        refusal = call("ImportGame", file=file)
    assert refusal.outcome == "OVER_LIMIT"
    assert f"{limit:,} bytes" in refusal.message


def calls_a_second(limit):
    gate = Gate("key", Listening().calls_per_second, clock=lambda: 0)
    for _ in range(limit):
        gate.charge("192.0.2.1", 1)
    with refused("TOO_FAST"):
        gate.charge("192.0.2.1", 1)


def slow_call_cost(cost, server):
    route = next(each for each in routes(server.service) if each.method.name == "WeighRulings")

    async def calls_left(rate):
        with closing(Calls(Gate("key", rate, clock=lambda: 0))) as calls:
            calls.admit(route, "192.0.2.1", 0)
            with refused("GAME_NOT_FOUND"):
                await calls.once(route, "192.0.2.1", {}, pb.WeighRulingsRequest())
            calls.admit(route, "192.0.2.1", 0)
            with refused("TOO_FAST"):
                calls.admit(route, "192.0.2.1", 0)

    asyncio.run(calls_left(cost + 1))


def streams(limit, server, club_night):
    with ExitStack() as others, closing(club_night.watch()) as last:
        for _ in range(limit - 1):
            others.enter_context(server.service.subscriptions.stream())
        next(last)
        with past(limit, "open streams"):
            next(club_night.watch())


def page(limit):
    items, token = page_of(pb.ListEventsRequest(page_size=limit + 1), range(limit + 1))
    assert (len(items), bool(token)) == (limit, True)


def timeline_points(limit):
    def points(events):
        """Of scores, if each event is an award, and of turns, if each begins one."""
        scores, turns = timelines._Course(), timelines._Course()
        for number in range(1, events + 1):
            scores.follow(number, pb.Event(points_awarded={"player": "Red", "points": "1"}))
            scores.whole()  # Or the awards would count as one run.
            turns.follow(number, pb.Event(clock_set={"turn": number}))
        return len(scores.whole().scores), len(turns.whole().turns)

    assert points(limit) == (limit, limit)
    assert max(points(limit + 1)) <= limit


# Files


def file_bytes(read, filler=b" "):
    def trial(limit):
        with past(limit, "bytes"):
            read(filler * (limit + 1))

    return trial


def unzipped_sheet(limit):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("xl/workbook.xml", bytes(limit + 1))
    with past(limit, "bytes for an unzipped"):
        read_sheet(file.getvalue())


def sheet_rows(limit):
    with past(limit, "rows"):
        read_sheet(b"turn,event\n" + b"1,x\n" * (limit + 1))


def workbook_cells(limit):
    book, file = Workbook(), io.BytesIO()
    book.active.cell(limit // 100 + 1, 100, "x")
    book.save(file)
    with past(limit, "cells in a workbook"):
        read_sheet(file.getvalue())


def sheet_columns(limit):
    with pytest.raises(Refusal) as caught:
        read_sheet(",".join(["turn", "event", *names(limit - 1)]).encode())
    assert caught.value.problems[0].message == f"The limit is {limit:,} columns."


def unpacked_export(limit):
    with past(limit, "bytes for an exported game"):
        ExportReader(zlib.compress(bytes(limit + 1), 1, wbits=31))


def hex_ships(limit):
    with past(limit, "ships"):
        read_ship_file(b'[[ship]]\nname = "Heron"\n' * (limit + 1))


def hex_design(field, make=int):
    def trial(limit):
        ship = design()
        ship.ClearField(field)
        ship.MergeFrom(pb.HexDesign(**{field: make(limit + 1)}))
        _require_bound(hex_shipyard.checked_design, ship, field, limit)

    return trial


def thrust_design(field, step=1):
    def trial(limit):
        ship = pb.ThrustDesign(name="Mule", mass=20, hull=4, thrust=2)
        setattr(ship, field, limit + step)
        _require_bound(thrust_shipyard.checked_design, ship, field, limit)

    return trial


def armour_layers(limit):
    ship = pb.ThrustDesign(name="Mule", mass=20, hull=4, armour_layers=[1] * (limit + 1))
    _require_bound(thrust_shipyard.checked_design, ship, "armour_layers", limit)


def _require_bound(check, ship, field, limit):
    with pytest.raises(Refusal, match=rf"\b({limit:,}|{limit})\b") as caught:
        check(ship)
    assert caught.value.field.startswith(field)


def thrust_ships(limit):
    with past(limit, "ships"):
        read_thrust_file(
            b'system = "thrust"\n' + b'[[ship]]\nname = "Mule"\nmass = 9\n' * (limit + 1)
        )


def thrust_list(limit):
    with past(limit, "items"):
        read_thrust_file(json.dumps({"name": "A fleet", "ships": [{}] * (limit + 1)}).encode())


def share_code(limit):
    """In the code, each phrase is one letter longer than the last."""
    bits, size, book = "00" + f"{ord('x'):08b}"[::-1], 1, 4
    while size <= limit:
        bits += f"{book:0{book.bit_length()}b}"[::-1]
        size, book = size + book - 2, book + 1
    digits = {"".join(map(str, value)): digit for digit, value in sharing._BITS.items()}
    code = "".join(digits[bits[at : at + 6].ljust(6, "0")] for at in range(0, len(bits), 6))
    with past(limit, "characters in an unpacked"):
        sharing.unpacked(code)


def thrust_systems(kind):
    def trial(limit, host):
        ship = host.catalogue("thrust").thrust_designs[0]
        del ship.systems[:]
        ship.systems.extend([pb.ThrustSystem(kind=kind)] * (limit + 1))
        with refused("BAD_VALUE", f" {limit}"):
            thrust_shipyard.checked_design(ship)

    return trial


# Webhooks


def url_length(limit, serve, sqlite_url, receiver):
    client = serve(sqlite_url, allow_webhooks=[receiver.url]).client()
    client.create_webhook(f"{receiver.url}/".ljust(limit, "x"))
    with past(limit, "characters"):
        client.create_webhook(f"{receiver.url}/".ljust(limit + 1, "x"))


def webhooks_of_a_token(limit, serve, sqlite_url, receiver):
    client = serve(sqlite_url, allow_webhooks=[receiver.url]).client()
    one_more(limit, "webhooks for a token", lambda _: client.create_webhook(receiver.url))


def webhooks_in_a_store(limit, serve, sqlite_url, receiver):
    client = serve(sqlite_url, allow_webhooks=[receiver.url]).client()
    with database(sqlite_url) as sql:
        numbers = "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"
        sql(f"{numbers} INSERT INTO webhooks SELECT i, i, '', '', 0, 0, '', 1, 0 FROM n", limit)
    one_more(limit, "webhooks in", lambda _: client.create_webhook(receiver.url), made=limit - 1)


def answer_seconds(limit, serve, sqlite_url, receiver, monkeypatch):
    def late():
        time.sleep(2)
        yield 204

    assert limit == sender.ANSWER_SECONDS
    monkeypatch.setattr(sender, "ANSWER_SECONDS", 1)
    receiver.answers["/hooks"] = late()
    server = serve(sqlite_url, allow_webhooks=[receiver.url])
    PostalGame(server)
    red = server.client(token_of("Red"))
    red.create_webhook(receiver.url)
    receiver.awaiting(1)
    (hook,) = eventually(lambda: [x for x in red.webhooks() if x.failure or not x.pending])
    assert "did not answer" in hook.failure


def posts_under_a_prefix(limit, serve, sqlite_url, receiver, monkeypatch):
    assert limit == sender.POSTS_UNDER_A_PREFIX
    monkeypatch.setattr(sender, "POSTS_UNDER_A_PREFIX", lowered := 2)
    monkeypatch.setattr(sender, "ANSWER_SECONDS", 600)
    receiver.answers["/hung"], hung = repeat(0), f"{receiver.origin}/hung"
    server = serve(sqlite_url, allow_webhooks=[hung, receiver.url])
    PostalGame(server)
    red = server.client(token_of("Red"))
    for _ in range(lowered + 1):
        red.create_webhook(hung)
    receiver.awaiting(lowered, "/hung")
    red.create_webhook(receiver.url)  # Once this later one is served, each has had its chance.
    receiver.awaiting(1)
    assert len(receiver.at("/hung")) == lowered


def setting(module, name):
    """Only the number, of a limit that another test goes just past."""

    def trial(limit):
        assert getattr(module, name) == limit

    return trial


def reply_headers(written):
    def trial(limit, serve, sqlite_url, receiver):
        server = serve(sqlite_url, allow_webhooks=[receiver.url])
        red = server.client(token_of("Red"))
        for path, size in (("within", limit - 10), ("past", limit + 1)):
            receiver.headers[f"/hooks/{path}"] = written(size)
            red.create_webhook(f"{receiver.url}/{path}")
        PostalGame(server)
        eventually(lambda: all(each.failure or not each.pending for each in red.webhooks()))
        assert [bool(each.failure) for each in red.webhooks()] == [False, True]

    return trial


# The feed


def feed_filter(field, what):
    def feed_filter(limit, server):
        with transport("grpc", server) as call:
            answer = call("WatchFeed", **{field: names(limit + 1)})
        assert f"The limit is {limit:,} {what}" in answer.message

    return feed_filter
