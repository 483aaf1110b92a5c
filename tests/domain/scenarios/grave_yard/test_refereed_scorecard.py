"""What a refereed game shares with a table game."""

from starledger import v1 as pb
from starledger.app.reading import views
from starledger.app.verifying.verification import verify_export
from starledger.client import facts
from tests.support.table import refused
from tests.support.yard import Yard, alongside


def test_a_prize_shows_the_status_that_the_referee_enforces():
    yard, hulk = alongside()
    yard.board("Anvil", hulk)
    for turn in range(2, 9):
        yard.run_to(turn)
        (shown,) = views.ships(yard.game, [yard.game.card.known_ship(hulk)])
        assert (shown.controller, shown.status.now.row) == ("South", turn - 1)
        assert shown.status.now.allowance == yard[hulk].allowance
        assert shown.status.now.thrust == yard[hulk].thrust()


def test_a_side_names_its_insured_player_before_the_start_and_reports_nothing_else():
    yard = Yard(insurance="on").place("Ann", "Anvil", side="North").place("South", "Brand")
    yard.place("Abe", "Adze", at=(9, 9), side="North")
    yard.send("Abe", report=facts.insure("Abe"))
    with refused("IMPOSSIBLE", "the server says what happened"):
        yard.send("Abe", report=facts.launch("Abe", "Extra", 100))
    yard.start()
    with refused("IMPOSSIBLE", "the server says what happened"):
        yard.send("Ann", report=facts.insure("Ann"))
    for ship in ("Anvil", "Adze"):
        yard.override(ship, destroy=True)
    assert yard.totals == {"South": 0, "Abe": -100 + 25, "Ann": -100}
    yard.local.send(yard.local.host, pb.Command(end=pb.End()))
    assert verify_export(b"".join(yard.local.export()), [], "", deep=True).ok
