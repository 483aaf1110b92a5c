"""Nobody loses an entry, or has another's struck out."""

import pytest

from starledger import v1 as pb
from starledger.client import facts
from tests.support.table import CLUB_NIGHT, add, correct, refused, totals


@pytest.fixture
def table(server, host):
    game = host.create_game("Night")
    game.seats = {x: server.client().join(game.invite(), x) for x in ("Red", "Blue", "Green")}
    for name in game.seats:
        game.report(facts.launch(name, f"{name}'s", 140))
    return game


def delayed(game, seen, **command):
    return game.submit(pb.Command(**command), seen_clock=seen).receipt


def test_a_volley_from_the_turn_before_is_recorded_at_its_own_time(table):
    table.report(facts.chop("Blue's"), at=(2, 3))
    receipt = delayed(table.seats["Red"], (1, 32), report=facts.hit("Blue's", by="Red", shields=8))
    assert receipt.entries[0].event.fact_added.fact.at == pb.GameTime(turn=1, impulse=32)
    assert totals(table.standings())["Red"] == 8
    assert table.verify(deep=True).ok


def test_one_that_is_older_becomes_a_dispute_in_one_step(table):
    table.report(facts.move("Blue's", "0101"), at=(3, 1))
    volley = facts.hit("Blue's", by="Red", shields=8)
    with refused("TOO_LATE"):
        table.seats["Red"].report(volley, at=(1, 32))
    number = table.seats["Red"].dispute(None, "I was offline.", add(volley, (1, 32)))
    assert table.standings().players[0].stakes == [pb.Stake(dispute=number, points="8")]
    with refused("BAD_VALUE", "or else comes with a remedy"):
        table.dispute(None, "Just because.")


@pytest.mark.parametrize(
    ("seen", "asked", "becomes"),
    [
        ((1, 22), (1, 23), None),
        ((2, 3), (2, 4), None),
        ((3, 5), (3, 6), None),
        ((2, 4), (2, 1), (2, 1)),
        ((1, 1), (3, 1), (3, 1)),
    ],
)
def test_a_delayed_move_of_the_clock_never_sets_it_back(table, seen, asked, becomes):
    table.set_clock(2, 4)
    move = pb.GameTime(turn=asked[0], impulse=asked[1])
    if becomes:
        delayed(table, seen, set_clock=move)
    else:
        with refused("STALE_CLOCK", "to 2.4"):
            delayed(table, seen, set_clock=move)
    clock = table.state().game.clock
    assert (clock.turn, clock.impulse) == (becomes or (2, 4))


def test_a_late_report_is_for_whoever_held_the_ship_then(table):
    table.report(facts.capture("Green", "Blue's"), at=(1, 20))
    asteroid = facts.hit("Blue's", shields=3)
    with refused("NOT_ALLOWED", "Green has no part"):
        table.seats["Green"].report(asteroid, at=(1, 10))
    table.seats["Blue"].report(asteroid, at=(1, 10))


def test_undo_strikes_out_its_own_users_entry(host, table):
    ann, bob, nobody = (host.game(table.id, user=user) for user in ("@ann", "@bob", "@cy"))
    ann.report(facts.hit("Blue's", by="Red", shields=8))
    bob.report(facts.hit("Red's", by="Blue", shields=3))
    with refused("NOT_FOUND"):
        nobody.undo()
    ann.undo()
    assert totals(table.standings()) == {"Red": 0, "Blue": 3, "Green": 0}
    assert table.verify(deep=True).ok


def test_on_a_shared_device_it_goes_by_the_seat(host, table):
    gold, grey = (host.join(table.invite(), name) for name in ("Gold", "Grey"))
    gold.report(facts.launch("Gold", "Gavel", 100))
    grey.report(facts.launch("Grey", "Ghost", 100))
    assert gold.undo().entries[0].event.fact_struck.launch.ship == "Gavel"


def test_undo_in_a_fork_stops_at_what_it_inherited(club_night):
    fork = club_night.fork()
    fork.report(facts.adjust("Red", 1))
    fork.undo()
    with refused("NOT_FOUND", "no entry to undo"):
        fork.undo()
    assert totals(fork.standings()) == CLUB_NIGHT


def test_a_fork_takes_upheld_corrections_and_names_what_it_cannot(table):
    volley = table.report(facts.hit("Blue's", by="Red", shields=8)).entries[0].number
    table.set_clock(2)
    for remedy in (
        correct(volley, facts.hit("Blue's", by="Red", shields=5)),
        add(facts.shuttle("Red")),
    ):
        last = table.dispute(pb.Subject(fact=volley), "Not so.")
        table.decide(last, remedy)
    fork, recorded = (table.fork(at=(1, 32), as_recorded=each) for each in (False, True))
    assert (totals(fork.standings())["Red"], totals(recorded.standings())["Red"]) == (5, 8)
    assert [f"dispute {last} adds" in each for each in fork.receipt.warnings] == [True]
    assert len(recorded.receipt.warnings) == 2
    assert table.fork().receipt.warnings == []
