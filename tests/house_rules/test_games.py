"""Games under a rules file, through the Python client and a real server."""

import pytest

from starledger import v1 as pb
from starledger.client import facts
from starledger.common.happenings import COMMON
from starledger.domain.game.snapshot import EVENTS_PER_SNAPSHOT
from starledger.scenarios import SCENARIOS
from tests.house_rules.samples import (
    AS_WRITTEN,
    CONVOY,
    CONVOY_RESULT,
    CONVOY_SHEET,
    ON_TUESDAY,
    TUESDAY,
)
from tests.support.table import refused, rule, strike, totals


def score(game, at=None):
    return totals(game.standings(at))


def amend(game, *remedy):
    game.decide(game.dispute(None, "It was otherwise.", *remedy), *remedy)


def first(game, kind):
    return next(game.history(kinds=[kind]))


@pytest.fixture
def tuesday(host, sample):
    return host.create_game("Tuesday", rules=TUESDAY, sheet=sample)


@pytest.fixture
def convoy(host):
    game = host.create_game("Convoy", rules=CONVOY)
    game.report(facts.launch("Red", "Mule", 61))
    game.report(facts.launch("Blue", "Wolf", 120))
    game.report(facts.hit("Mule", "Blue", shields=10, internals=7), (2, 1))
    game.report(facts.custom("deliver", "Red", crates=9), (3, 1))
    game.report(facts.hit("Mule", "Blue", internals=12), (4, 1))
    game.report(facts.destroyed("Mule"))
    return game


def test_the_samples_give_their_worked_results(host, tuesday, convoy):
    from_a_sheet = host.create_game("Convoy", rules=CONVOY, sheet=CONVOY_SHEET)
    assert score(tuesday) == ON_TUESDAY
    assert score(convoy) == score(from_a_sheet) == CONVOY_RESULT
    assert [each.scenario_title for each in host.games()] == [*["Convoy raid"] * 2, "Tuesday rules"]


def test_an_award_cites_its_rule_and_shows_its_arithmetic(convoy):
    assert first(convoy, "deliver").text == "3.1 Red delivers 9 crates."
    cargo, loss = convoy.explain("Red").explanations
    assert cargo.award.explanation == "3.1 Red +45 (C1): Cargo home; 9 crates x 5 = 45."
    assert loss.award.explanation.endswith("(C3): Ship lost, Mule; BPV 61 x -0.5 = -30.5.")
    assert loss.reasons[0].startswith("C3 of Convoy raid")


def test_a_custom_fact_is_corrected_struck_and_undone_with_its_award(convoy):
    delivery = convoy.fact(first(convoy, "deliver").number).fact
    delivery.custom.numbers["crates"] = 11
    correction = pb.Amendment(correct=pb.PlacedFact(fact=delivery))
    assert convoy.what_if(correction).winners == ["Red"]
    dispute = convoy.dispute(pb.Subject(fact=delivery.id), "There were eleven.", correction)
    assert [each.points for each in convoy.standings().players[1].stakes] == ["10"]
    convoy.decide(dispute, correction)
    assert score(convoy) == {"Red": 24.5, "Blue": 19}
    amend(convoy, strike(delivery.id))
    convoy.report(facts.custom("deliver", "Blue", crates=2))
    assert score(convoy) == {"Blue": 29, "Red": -30.5}
    convoy.undo()
    assert score(convoy) == {"Blue": 19, "Red": -30.5}
    assert convoy.verify(deep=True).ok


def test_a_game_is_tried_and_forked_under_other_rules(club_night, tuesday):
    tried = club_night.what_if(pb.Amendment(rules=TUESDAY))
    assert {each.name: int(each.after) for each in tried.players} == ON_TUESDAY
    forks = [
        (tuesday.fork(), ON_TUESDAY),
        (tuesday.fork(rules=""), AS_WRITTEN),
        (club_night.fork(rules=TUESDAY, as_recorded=True), ON_TUESDAY),
        (club_night.fork(rulings={"fighter": "40"}), AS_WRITTEN | {"Gold": 68 + 38}),
        (club_night.fork(rules=TUESDAY, rulings={"T1": "0"}), AS_WRITTEN | {"Gold": 71}),
    ]
    for fork, result in forks:
        assert (score(fork), fork.verify(deep=True).ok) == (result, True)
    assert (score(club_night), forks[2][0].scenario().rules) == (AS_WRITTEN, TUESDAY)


def test_a_fork_takes_a_later_change_of_rules_unless_told_not_to(club_night):
    end = club_night.state().game.events
    amend(club_night, pb.Amendment(rules=TUESDAY), rule("T1", "1"))
    assert score(club_night.fork(end)) == ON_TUESDAY | {"Blue": 102, "Red": 93}
    assert score(club_night.fork(end, as_recorded=True)) == AS_WRITTEN


def test_a_fork_under_rules_that_lack_one_of_its_happenings_names_the_fact(convoy):
    with refused("BAD_VALUE", "Red delivers 9 crates. Under those rules it cannot have happened"):
        convoy.fork(rules="")


def test_an_export_verifies_and_plays_on_where_nobody_has_the_file(convoy, serve, tmp_path):
    amend(convoy, pb.Amendment(rules=CONVOY.replace("-0.5", "-1")), rule("C1", "6"))
    elsewhere = serve(f"sqlite:///{tmp_path / 'other.sqlite'}", "other.key").client()
    copy = elsewhere.import_game(convoy.export())
    copy.report(facts.custom("deliver", "Blue", crates=1))
    assert score(copy) == {"Blue": 19 + 6, "Red": 9 * 6 - 61}
    assert copy.verify(deep=True).ok


def test_a_snapshot_keeps_the_rules_and_what_is_paid_only_once(serve, store_url):
    server = serve(store_url)
    game = (host := server.client()).create_game("Long", rules=CONVOY, sheet=CONVOY_SHEET)
    once = '[[awards]]\nrule = "C4"\non = "deliver"\nonce = "player"\npoints = 100\n'
    amend(game, pb.Amendment(rules=f'wins = "fewest"\n{CONVOY}{once}'), rule("C1", "1"))
    rows = b"5,deliver,Blue,1\n" * (crates := EVENTS_PER_SNAPSHOT // 2)
    game.import_sheet(b"turn,event,player,crates\n" + rows)
    server.stop()
    game = serve(store_url).client(host.token).game(game.id)
    game.report(facts.custom("deliver", "Blue", crates=3))
    assert score(game) == {"Red": 9 - 30.5 + 100, "Blue": 19 + crates + 3 + 100}
    assert game.standings().winners == ["Red"]


def test_a_renamed_player_keeps_their_custom_facts(convoy):
    amend(convoy, pb.Amendment(rename=pb.Renaming(player="Red", to="Rose")))
    assert score(convoy) == {"Blue": 19, "Rose": 14.5}
    assert convoy.fact(first(convoy, "deliver").number).text == "3.1 Rose delivers 9 crates."
    assert convoy.verify(deep=True).ok


def test_a_player_reports_only_their_own_and_a_repeat_is_pointed_out(server, convoy):
    red, delivery = (
        server.client().join(convoy.invite(), "Red"),
        facts.custom("deliver", "Red", crates=2),
    )
    with refused("NOT_ALLOWED"):
        red.report(facts.custom("deliver", "Blue", crates=2))
    assert not red.report(delivery).warnings
    assert "Red delivers 2 crates" in convoy.report(delivery).warnings[0]
    assert not convoy.report(facts.custom("deliver", "Red", crates=3)).warnings


def test_in_whole_turns_a_volley_is_no_repeat_of_last_turns(host):
    game = host.create_game("Convoy", rules=CONVOY, rulings={"impulses": "0"}, sheet=CONVOY_SHEET)
    volley = facts.hit("Wolf", "Red", internals=1)
    warned = [bool(game.report(volley, (turn, 0)).warnings) for turn in (5, 6, 6)]
    assert warned == [False, False, True]


def test_an_onlooker_does_not_win_by_losing_nothing(host):
    game = host.create_game("Fleets", rules=host.ready_rules()["thrust-fleet-battle"])
    for fact in (
        *(facts.join("Ann"), facts.launch("Red", "Anvil", 100), facts.launch("Blue", "Bolt", 80)),
        *(facts.destroyed("Anvil"), facts.destroyed("Bolt")),
    ):
        game.report(fact)
    assert game.standings().winners == game.what_if(rule("F1", "2")).winners == ["Blue"]
    assert "Blue leads with 80 points" in game.verify().summary


def test_the_client_reads_writes_and_refuses_files(host):
    saved = TUESDAY.replace("\n", "\r\n").encode("utf-16")
    read = host.read_rules(saved)
    assert (read.text, read.scenario.title) == (TUESDAY, "Tuesday rules")
    read.rules.values["fighter"] = "7"
    assert "fighter = 7" in host.read_rules(read.rules).text
    for file in (saved, "\ufeff" + TUESDAY):
        assert host.create_game("Tuesday", rules=file).scenario().title == "Tuesday rules"
    slip = TUESDAY.replace("fighter", "fihgter")
    for attempt in (host.read_rules, lambda file: host.create_game("Tuesday", rules=file)):
        for file in (slip, slip.encode()):
            with refused("BAD_RULES", "line 6, values.fihgter") as caught:
                attempt(file)
            assert [each.row for each in caught.value.problems] == [6]
    with refused("BAD_RULES", "not text"):
        host.create_game("Tuesday", rules=bytes(range(256)))
    assert len(list(host.games())) == 2


@pytest.mark.parametrize("name", ["hit", "self-destruct", "award", "game-ended"])
def test_no_file_gives_a_common_word_another_meaning(host, name):
    with refused("BAD_RULES", "is taken"):
        host.read_rules(f'name = "Ours"\nextends = "grave-yard"\n[happenings.{name}]')


def test_the_common_happenings_are_those_of_table():
    assert set(COMMON) == {form.name for form in SCENARIOS["table"].forms}
