from decimal import Decimal

import pytest

from starledger import v1 as pb
from starledger.client.facts import hit, launch
from tests.support.table import CLUB_NIGHT, add, correct, refused, rule, strike, totals

# The sample's events: 3 launches Anvil, 9 is the first hit, and 40 is the last event.
REFIT = correct(3, launch("Red", "Anvil", 160, weapons=10, boxes=95))


@pytest.fixture
def corrected(club_night):
    club_night.decide(club_night.dispute(pb.Subject(fact=3), "It has the refit."), REFIT)
    return club_night


@pytest.mark.usefixtures("store_url")
def test_the_standings_at_any_event_are_the_awards_up_to_it(corrected):
    running = {}
    for entry in corrected.history(until=42):
        if entry.kind == "award":
            award = entry.event.points_awarded
            running[award.player] = running.get(award.player, 0) + Decimal(award.points)
        standings = corrected.standings(entry.number)
        assert standings.events == entry.number
        assert {n: t for n, t in totals(standings).items() if t} == {
            n: t for n, t in running.items() if t
        }


@pytest.mark.usefixtures("store_url")
@pytest.mark.parametrize(
    ("time", "red", "ships"),
    [((1, 13), 0, 5), ((1, 14), 22, 5), ((1, 0), 73, 4), ((3, 19), 92, 3), ((4, 0), 92, 1)],
)
def test_the_game_at_the_end_of_any_impulse(club_night, time, red, ships):
    assert totals(club_night.standings(time))["Red"] == red
    assert len(list(club_night.ships(time))) == ships


@pytest.mark.parametrize("at", [41, (4, 23), (5, 0)])
def test_a_point_past_the_end_is_an_error(club_night, at):
    for read in (club_night.standings, club_night.state, club_night.fork):
        with refused("PAST_THE_END"):
            read(at)


@pytest.mark.parametrize("place", [{"event": 10}, {"time": pb.GameTime(turn=1, impulse=14)}])
def test_a_point_reads_both_as_recorded_then_and_as_corrected(corrected, place):
    for as_corrected, red, bpv in [(False, 22, 140), (True, Decimal("16.5"), 160)]:
        point = pb.Point(as_corrected=as_corrected, **place)
        assert totals(corrected.standings(point))["Red"] == red
        assert next(corrected.ships(point)).bpv == bpv
        assert [Decimal(view.award.points) for view in corrected.awards(point)] == [red]


def test_a_point_within_a_correction_is_at_the_end_of_it(corrected):
    assert [corrected.standings(event) for event in (43, 44, 46)] == [corrected.standings()] * 3


@pytest.mark.usefixtures("store_url")
def test_the_past_as_recorded_stays_put_when_a_correction_turns_the_clock_back(corrected):
    corrected.decide(corrected.dispute(pb.Subject(fact=40), "It never blew up."), strike(40))
    assert totals(corrected.standings((4, 15))) == CLUB_NIGHT
    assert corrected.standings((4, 22)) == corrected.standings()


@pytest.mark.usefixtures("store_url")
def test_a_fact_reported_behind_the_clock_shows_at_its_own_time(club_night):
    club_night.set_clock(5, 20)
    club_night.report(hit("Bishop", "Red", shields=4), at=(5, 10))
    assert [totals(club_night.standings((5, impulse)))["Red"] for impulse in (9, 15)] == [92, 96]


def test_a_remedy_that_moves_play_on_is_not_part_of_earlier_times(club_night):
    dispute = club_night.dispute(pb.Subject(fact=40), "Red fired after that.")
    club_night.decide(dispute, add(hit("Bishop", "Red", shields=4), at=(5, 10)))
    assert [totals(club_night.standings(at))["Red"] for at in [(4, 0), (5, 9), (5, 10)]] == [
        92,
        92,
        96,
    ]


def test_a_forgotten_fact_shows_at_its_own_time_only_as_corrected(club_night):
    dispute = club_night.dispute(pb.Subject(fact=9), "Blue fired first.")
    club_night.decide(dispute, add(hit("Cinder", "Blue", shields=3), at=(1, 13)))
    assert totals(club_night.standings(10))["Blue"] == 0
    assert totals(club_night.standings(pb.Point(event=10, as_corrected=True)))["Blue"] == 3
    assert totals(club_night.standings(pb.Point(event=8, as_corrected=True)))["Blue"] == 0


def test_what_changed_between_two_points(club_night):
    changes = club_night.compare((1, 20), (2, 3))
    assert {p.name: p.change for p in changes.difference.players} == {
        "Red": "26",
        "Green": "48",
        "Gold": "21",
        "Blue": "0",
    }
    assert [view.award.rule for view in changes.difference.awards] == ["SG.514", "SG.52", "SG.531"]
    ships = {each.before.name: each.after.marked.shields for each in changes.ships}
    assert ships == {"Anvil": 19, "Cinder": 0, "Dart 1": 0}
    with refused("BAD_VALUE", "before its start"):
        club_night.compare(20, 10)


def test_as_recorded_can_be_compared_with_as_corrected(corrected):
    difference = corrected.compare(10, pb.Point(event=10, as_corrected=True)).difference
    assert [view.award.points for view in difference.awards] == ["-5.5"]


def test_one_ships_whole_history_keeps_namesakes_apart(club_night):
    club_night.report(launch("Red", "Anvil", 60))
    assert len(list(club_night.ship_history("anvil"))) == 1
    steps = list(club_night.ship_history(3))
    assert [step.ship.marked.shields for step in steps] == [0, 5, 19, 19]
    assert [view.award.points for view in steps[-1].awards] == ["35", "19"]
    assert len(list(club_night.ships(include_departed=True))) == 7
    with refused("UNKNOWN_SHIP", '"Bishop"'):
        next(club_night.ship_history("Bishp"))


def test_history_is_filtered_by_player_ship_and_kind(corrected):
    def kinds(**filters):
        return [entry.kind for entry in corrected.history(**filters)]

    assert kinds(ship="dart 1") == ["launch", "hit", "award", "award"]
    assert kinds(player="Gold", kinds=["fighter", "capture"]) == ["fighter", "capture"]
    assert kinds(kinds=["dispute"]) == ["dispute-opened", "dispute-closed"]
    assert kinds(kinds=["correction"]) == ["fact-corrected", "rescored", *["award"] * 5]
    assert kinds(after=8, until=10) == ["hit", "award"]
    with refused("BAD_VALUE", '"launch"'):
        kinds(kinds=["lanch"])


@pytest.mark.usefixtures("store_url")
class TestFork:
    def test_names_its_parent_and_goes_its_own_way(self, server, club_night):
        fork = server.client().game(club_night.id).fork((1, 20), title="What if")
        state = fork.state()
        assert (state.game.parent.game_id, state.game.parent.event) == (club_night.id, 13)
        assert state.my_grants[0].role == pb.ROLE_HOST
        fork.report(hit("Cinder", "Blue", shields=1))
        assert totals(fork.standings()) == {"Red": 47, "Blue": 20, "Green": 0, "Gold": 0}
        assert totals(club_night.standings()) == CLUB_NIGHT
        assert fork.verify().ok

    def test_takes_the_past_as_recorded_or_as_corrected(self, corrected):
        assert totals(corrected.fork(40, as_recorded=True).standings()) == CLUB_NIGHT
        for point in (40, pb.Point(event=40, as_corrected=True)):
            assert totals(corrected.fork(point).standings()) == totals(corrected.standings())

    def test_keeps_rulings_clock_and_privacy_but_not_the_ending(self, club_night):
        dispute = club_night.dispute(pb.Subject(ruling="tough-guy"), "Too rich.")
        club_night.decide(dispute, rule("tough-guy", "internals-only"), strike(40))
        club_night.set_clock(5, 3)
        club_night.submit(pb.Command(set_privacy=pb.SetPrivacy(private=True)))
        club_night.end()
        parent, fork = club_night.state().game, club_night.fork().state().game
        assert (fork.setup, fork.clock, fork.players) == (
            parent.setup,
            parent.clock,
            parent.players,
        )
        assert fork.stage == pb.STAGE_PLAYING

    def test_at_any_event_of_a_correction_is_a_sound_game(self, corrected):
        for as_recorded, before_it in [(True, 65), (False, 110)]:
            forks = [corrected.fork(at, as_recorded=as_recorded) for at in (1, 42, 43, 44, 45)]
            green = [totals(fork.standings()).get("Green") for fork in forks]
            assert green == [None, before_it, 110, 110, 110]
