import pytest

from starledger import v1 as pb
from starledger.client.facts import adjust, chop, destroyed, hit, launch, move
from starledger.common import limits
from starledger.domain.game.snapshot import take_snapshot
from tests.support.table import Table, awards_in, correct, refused, timed


@pytest.fixture
def table():
    table = Table()
    table.red, table.blue, table.green = (table.admit(name) for name in ("Red", "Blue", "Green"))
    table.report(launch("Red", "Anvil", 140), launch("Blue", "Bishop", 130))
    table.report(launch("Green", "Cinder", 145))
    return table


def test_a_game_records_every_ruling_and_its_versions():
    created = Table(tough_guy="Internals Only").game.created
    assert created.setup.rulings == {
        "damage-points": "rule-text",
        "bpv-100": "dd",
        "share-rounding": "nearest",
        "fleet-size": "both",
        "small-craft": "own-size",
        "tough-guy": "internals-only",
        "impulses": "32",
    }
    assert (created.scorer_version, created.rules_version) == (1, 2)


def test_an_unknown_ruling_or_value_is_refused():
    with refused("BAD_VALUE", 'Did you mean "tough-guy"?'):
        Table(tuff_guy="all-damage")
    with refused("BAD_VALUE", "dd or cl"):
        Table(bpv_100="ca")


def test_an_entry_takes_the_clock_unless_it_names_its_own_time(table):
    table.send(table.red, set_clock=pb.GameTime(turn=2, impulse=5))
    times = []
    for at in [(0, 0), (0, 9), (0, 0), (3, 0)]:
        table.report(move("Anvil", "0101"), at=at)
        times.append(str(table.game.clock))
    assert times == ["2.5", "2.9", "2.9", "3.1"]


def test_the_clock_can_go_back_but_not_past_the_latest_fact(table):
    table.report(move("Anvil", "0101"), at=(1, 5))
    table.send(set_clock=pb.GameTime(turn=12, impulse=1))
    table.send(set_clock=pb.GameTime(turn=1, impulse=5))
    assert table.game.clock == (1, 5)
    with refused("IMPOSSIBLE", "1.4 is before 1.5"):
        table.send(set_clock=pb.GameTime(turn=1, impulse=4))


def test_an_entry_far_ahead_of_the_clock_is_taken_for_a_slip(table):
    with refused("IMPOSSIBLE", "If it really is turn 21"):
        table.report(move("Anvil", "0101"), at=(21, 4))


def test_a_turn_has_only_so_many_impulses():
    with refused("BAD_VALUE", "1 to 16, not 17", "impulse"):
        Table(impulses=16).report(launch("Red", "Anvil", 140), at=(1, 17))


def test_a_fact_holds_what_was_reported_with_names_spelled_as_before(table):
    table.report(launch("Red", "Axe", 60, boxes=20))
    fact = table.send(report=hit(" AXE", "blue ", internals=31))[0].fact_recorded.fact
    assert fact.hit == hit("Axe", "Blue", internals=31).hit


def test_a_player_reports_only_what_they_have_a_part_in(table):
    volley = hit("Bishop", "Red", shields=3)
    assert table.report(volley, by=table.red) == table.report(volley, by=table.blue)
    for fact in (volley, chop("Anvil"), launch("Red", "Axe", 60), adjust("Green", 100)):
        with refused("NOT_ALLOWED"):
            table.report(fact, by=table.green)
    with refused("UNKNOWN_SHIP", "Cinder"):
        table.report(chop("Cindr"), by=table.green)


def test_a_scorekeeper_reports_for_everybody_and_the_record_says_who(table):
    keeper = table.admit("Sam", pb.ROLE_SCOREKEEPER)
    table.report(hit("Bishop", "Red", shields=3), by=keeper)
    sender = pb.CommitBody.FromString(table.commits[-1].body).actor.grant
    assert (sender.name, sender.role) == ("Sam", pb.ROLE_SCOREKEEPER)


def test_nothing_more_is_reported_once_the_host_ends_the_game(table):
    with refused("NOT_ALLOWED", "host or referee"):
        table.send(table.red, end=pb.End())
    table.send(end=pb.End())
    for command in ({"report": chop("Anvil")}, {"undo": pb.Undo()}, {"end": pb.End()}):
        with refused("GAME_ENDED"):
            table.send(**command)


def test_a_full_game_can_still_be_ended(table, monkeypatch):
    monkeypatch.setattr(limits, "EVENTS", table.game.events)
    with refused("OVER_LIMIT", "events in a game"):
        table.report(chop("Anvil"))
    table.send(end=pb.End())
    assert table.game.stage == pb.STAGE_FINAL


def test_the_state_does_not_grow_with_the_game(table):
    def size_after(ships):
        for number in ships:
            name = f"Ship {number}"
            table.send(set_clock=pb.GameTime(turn=number))
            table.report(launch("Red", name, 60), destroyed(name))
        return take_snapshot(table.game).ByteSize()

    # Bigger numbers take a byte or two more.
    assert size_after(range(1000, 1600)) + 10 > size_after(range(2000, 2600))


class TestUndo:
    def test_strikes_out_my_last_entry_and_not_somebody_elses(self, table):
        table.report(hit("Bishop", "Red", shields=3), hit("Bishop", "Red", shields=5), by=table.red)
        table.report(hit("Anvil", "Blue", shields=7), by=table.blue)
        events = table.send(table.red, undo=pb.Undo())
        assert awards_in(events) == [("Red", "SG.511", -5)]
        assert events[1].rescored.occasion == pb.OCCASION_UNDO
        table.send(table.red, undo=pb.Undo())
        assert table.totals == {"Blue": 7, "Red": 0, "Green": 0}
        with refused("NOT_FOUND", "no entry"):
            table.send(table.red, undo=pb.Undo())

    def test_takes_back_a_mistyped_time_too(self, table):
        table.report(move("Anvil", "0101"), at=(2, 5))
        table.report(move("Anvil", "0102"), at=(5, 2))
        table.send(undo=pb.Undo())
        assert table.game.clock == (2, 5)

    def test_is_refused_if_later_facts_rest_on_the_entry(self, table):
        table.report(launch("Red", "Axe", 60), by=table.red)
        table.report(hit("Axe", "Blue", shields=1), by=table.blue)
        with refused("BREAKS_LATER_FACTS"):
            table.send(table.red, undo=pb.Undo())

    def test_reaches_the_turn_before_and_no_further(self, table):
        table.report(move("Anvil", "0101"), at=(1, 32), by=table.red)
        table.report(move("Anvil", "0102"), at=(2, 1), by=table.red)
        table.send(set_clock=pb.GameTime(turn=3, impulse=1))
        table.send(table.red, undo=pb.Undo())
        with refused("TOO_LATE", "Open a dispute"):
            table.send(table.red, undo=pb.Undo())

    def test_cannot_remove_what_a_dispute_has_settled(self, table):
        table.report(hit("Bishop", "Red", shields=9), by=table.red)
        table.amend(correct(table.last_fact, hit("Bishop", "Red", shields=2)))
        with refused("TOO_LATE", "has been disputed"):
            table.send(table.red, undo=pb.Undo())

    def test_cannot_overrule_a_rejected_dispute(self, table):
        table.report(hit("Anvil", "Blue", shields=9), by=table.red)
        table.send(decide=pb.Decide(dispute=table.dispute(table.last_fact, by=table.red)))
        with refused("TOO_LATE", "has been disputed"):
            table.send(table.red, undo=pb.Undo())


class TestLateReport:
    def test_takes_its_proper_place_and_later_facts_are_scored_again(self, table):
        table.report(hit("Anvil", "Blue", shields=4), at=(1, 10))
        table.report(chop("Anvil"), at=(1, 20))
        events = table.send(table.green, report=timed(hit("Anvil", "Green", shields=6), (1, 15)))
        assert awards_in(events) == [("Green", "SG.511", 6), ("Red", "SG.531", 6)]
        assert events[1].rescored.occasion == pb.OCCASION_LATE_REPORT
        assert table.game.clock == (1, 20)

    def test_must_have_been_possible_then(self, table):
        table.report(launch("Red", "Axe", 60), at=(1, 20))
        with refused("UNKNOWN_SHIP"):
            table.report(hit("Axe", "Blue", shields=1), at=(1, 15))

    def test_from_before_the_last_turn_needs_a_dispute(self, table):
        table.report(move("Anvil", "0101"), at=(3, 1))
        with refused("TOO_LATE", "Turn 1 is long over"):
            table.report(hit("Anvil", "Blue", shields=1), at=(1, 32))


@pytest.mark.parametrize(
    ("second", "at", "by", "suspect"),
    [
        (hit("Bishop", "Red", shields=8), (1, 5), "blue", True),
        (hit("Bishop", "Red", shields=8), (1, 7), "blue", True),
        (hit("Bishop", {"Red": 8, "Green": 4}, shields=12), (1, 5), "green", True),
        (hit("Bishop", "Red", shields=8), (1, 5), "red", True),
        (hit("Bishop", "Red", shields=3), (1, 5), "red", False),
        (hit("Bishop", "Red", shields=8), (1, 13), "red", False),
        (hit("Bishop", "Red", shields=8), (1, 13), "blue", False),
        (hit("Bishop", "Green", shields=3), (1, 5), "green", False),
        (hit("Cinder", "Red", shields=8), (1, 5), "green", False),
    ],
)
def test_a_volley_that_seems_to_have_been_reported_twice_gets_a_warning(
    table, second, at, by, suspect
):
    table.report(hit("Bishop", "Red", shields=8), at=(1, 5), by=table.red)
    last = table.send(getattr(table, by), report=timed(second, at))[-1]
    assert last.duplicate_suspected.earlier == (table.last_fact if suspect else 0)
