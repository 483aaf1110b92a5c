from concurrent.futures import ThreadPoolExecutor

import pytest

from starledger import v1 as pb
from starledger.app.verifying.verification import verify_export
from starledger.client import StarledgerError
from tests.support.lengths import second_store_long
from tests.support.table import totals

DECK = ("AS", "2S", "3S", "4S", "5S", "6S")
HULK = pb.ThrustDesign(name="Hulk", mass=20, points=50, hull=4, thrust=4)


def approach(view, ship, turn_in):
    """Whatever the speed of entry, this ends on course 9 at velocity 8, 2.5 MU from the line."""
    speed = next(piece.grave_yard.speed for piece in view.board.pieces if not piece.name)
    moves = {1: f"{10 - speed:+}", 2: "10-2: 8", 3: turn_in}
    return pb.ShipOrder(ship=ship, move=moves.get(view.game.clock.turn, "-"))


def homeward(options, north):
    best = max(options.courses, key=lambda course: course.at.y * north)
    return pb.ShipOrder(ship=options.ship, move=best.move)


def board_and_fly_home(game):
    """From the north, for Derelict 1, which is at (-39, 0) after three turns."""
    for view, asked in game.prompts():
        order, plots = pb.Order(prompt=asked.prompt.id), {p.ship: p for p in asked.thrust.plots}
        if asked.prompt.question == pb.QUESTION_ENTRY:
            order.entry.ships.add(ship="Anvil", x=-33)
        elif asked.prompt.question == pb.QUESTION_BOARDING and view.game.clock.turn == 3:
            order.boarding.crossings.add(ship="Anvil", target="Derelict 1", parties=1)
        elif "Derelict 1" in plots:
            order.plot.ships.append(homeward(plots["Derelict 1"], north=1))
        elif plots:
            order.plot.ships.append(approach(view, "Anvil", "S3"))
        game.order(order)


def tow_home(game):
    """From the south, for Derelict 2, which is at (-33, 0) after three turns."""
    for view, asked in game.prompts():
        order = pb.Order(prompt=asked.prompt.id)
        if asked.prompt.question == pb.QUESTION_ENTRY:
            order.entry.ships.add(ship="Mule", x=-27)
        for options in asked.thrust.plots:
            if options.release:
                order.plot.ships.append(homeward(options, north=-1))
            else:
                order.plot.ships.append(approach(view, "Mule", "P3"))
                order.plot.ships[0].tow = "Derelict 2" * (view.game.clock.turn == 4)
        game.order(order)


@second_store_long
def test_one_prize_is_flown_home_and_another_towed_and_the_export_verifies(server, store_url):
    host = server.client().create_game("Yard", scenario="grave-yard", refereed=True, turn_limit=12)
    code = host.invite()
    red, blue = (server.client().join(code, name) for name in ("Red", "Blue"))
    red.muster(pb.Privateer(name="Anvil", catalogue="Jackdaw"))
    blue.muster(pb.Privateer(name="Mule", catalogue="Limpet"))
    cards = [pb.CardShips(card=card, designs=[HULK]) for card in DECK]
    host.start(pb.GraveYardSetup(deck=DECK, cards=cards))
    with ThreadPoolExecutor(2) as pool:
        for each in [pool.submit(board_and_fly_home, red), pool.submit(tow_home, blue)]:
            each.result()

    facts = [each.event.fact_recorded.fact for each in host.history(kinds=["fact"])]
    assert [(f.at.turn, f.board.ship) for f in facts if f.HasField("board")] == [(3, "Derelict 1")]
    assert [(f.at.turn, f.tow.ship) for f in facts if f.HasField("tow")] == [(4, "Derelict 2")]
    assert {f.retrieve.ship for f in facts if f.HasField("retrieve")} == {
        "Derelict 1",
        "Derelict 2",
    }
    assert totals(host.standings()) == {"Red": HULK.points, "Blue": HULK.points}
    assert host.standings().stage == pb.STAGE_FINAL
    for deep in (False, True):
        findings = verify_export(blue.export(), [], host.head().public_key, deep=deep)
        assert (findings.ok, findings.trust) == (True, pb.TRUST_TRUSTED)
    assert findings.unchecked == []


def test_the_client_musters_names_and_designs_and_overrides(server):
    host = server.client().create_game("Yard", scenario="grave-yard", refereed=True)
    host.muster("Mudlark", HULK, pb.Privateer(name="Mule", design=HULK, tug=True), player="Red")
    host.muster("Limpet", player="Blue")
    with pytest.raises(StarledgerError, match="both hex and Full Thrust"):
        host.muster(pb.Commission(catalogue="Inkwell"), HULK, player="Blue")
    fleets = [[(s.name, s.tug) for s in each.thrust.ships] for each in host.board().musters]
    assert fleets == [[("Mudlark", False), ("Hulk", False), ("Mule", True)], [("Limpet", True)]]

    host.start()
    referee = server.client().join(host.invite(pb.ROLE_REFEREE), "Ref")
    referee.override(pb.ThrustOverride(unit="Mule", velocity=1), "A slip")
    assert next(p for p in host.board().board.pieces if p.name == "Mule").track.velocity == 1
