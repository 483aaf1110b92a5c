import pytest

from starledger import v1 as pb
from starledger.client import StarledgerError, facts
from tests.house_rules.samples import CONVOY
from tests.support.table import refused, totals


@pytest.fixture
def game(host):
    game = host.create_game("Club night")
    game.report("launch Red Anvil 120")
    game.report("launch Gold O'Hara 120")
    return game


def test_a_typed_volley_is_tried_then_stored_once_and_signed(game):
    text = "hit Anvil \N{EM DASH}by Gold -s 6"
    read = game.read_report(text)
    assert read.fact == facts.hit("Anvil", "Gold", shields=6)
    assert read.text == "hit Anvil --by Gold --shields 6"
    game.report(text, dry_run=True)
    assert totals(game.standings())["Gold"] == 0
    first = game.report(text, request_id="message-1")
    game.report("destroyed Anvil")
    assert game.report(text, request_id="message-1") == first
    assert first.entries[1].event.points_awarded.points == "6"  # A point for each shield box.
    checked = game.verify()
    assert checked.ok
    assert checked.signed_commands == checked.commands == 5


def test_a_refusal_names_the_text_and_only_this_games_happenings(game):
    before = game.state().game.events
    for text in ("tow Tug Anvil", "hit Anvil -s 6 --at noon", "launch Red Tug 40 --mass 9"):
        with pytest.raises(StarledgerError) as refusal:
            game.report(text)
        assert (refusal.value.reason, refusal.value.field) == ("BAD_VALUE", "text")
        assert "retrieve" not in refusal.value.message
    with refused("UNKNOWN_SHIP", 'Did you mean "Anvil"?'):
        game.report("hit Anvl --by Gold -s 6")
    assert game.state().game.events == before


def test_a_rules_files_own_happening_is_typed_by_its_form(host):
    game = host.create_game("Convoy", rules=CONVOY)
    game.report("join Red")
    game.report("Deliver Red \N{EM DASH}crates 3")
    assert totals(game.standings()) == {"Red": 15}  # C1 pays 5 a crate.
    with refused("BAD_VALUE", "Give --crates."):
        game.report("deliver Red")
    with refused("BAD_VALUE", "Did you mean: deliver Red --crates 3"):
        game.report("delivers Red crates 3")


def test_a_repeat_is_read_by_the_rules_of_its_first_time(host):
    game = host.create_game("Convoy", rules=CONVOY)
    game.report("join Red")
    first = game.report("deliver Red --crates 3", request_id="message-1")
    renamed = host.read_rules(CONVOY).text.replace("crates", "boxes")
    change = [pb.Amendment(strike=first.entries[0].number), pb.Amendment(rules=renamed)]
    game.decide(game.dispute(pb.Subject(fact=first.entries[0].number), "Boxes."), *change)
    with refused("BAD_VALUE", "--boxes"):
        game.report("deliver Red --crates 3", request_id="message-2")
    assert game.report("deliver Red --crates 3", request_id="message-1").head == first.head


def test_the_command_line_reads_a_line_as_the_server_does(online):
    online("new Pasted")
    online("report launch Red Anvil 120")
    online("report launch Gold Bolt 120")
    online("report hit --json Anvil \N{EM DASH}by Gold \N{EN DASH}s 6 --note --dry-run")
    assert online.totals("standings") == {"Gold": 6, "Red": 0}
    slip = online.attempt("report hit Anvil by Gold -s 6")
    assert slip.status == 2
    assert "Did you mean" in slip.err
    assert "--dry-run" in online.attempt("report hit Anvil -s 6 --dryrun").err
