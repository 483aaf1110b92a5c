import pytest
from google.protobuf.timestamp_pb2 import Timestamp

from starledger import v1 as pb
from starledger.app.verifying.halves import verify_export
from starledger.domain.game.situation import Situation
from starledger.domain.scenarios import scenario_of
from starledger.domain.scoring.bad_event import BadEvent
from starledger.domain.scoring.corrections import LedgerPast
from starledger.domain.scoring.second_opinion import decide_again
from tests.support.battle import Skirmish, design
from tests.support.plans import PlannedArena, by_post
from tests.support.table import refused

NOON, HOUR, DAY = 2_000_000_000, 3600, 24 * 3600


class Timed(Skirmish):
    """Three seats, with a clock that the test sets. Its first wait began at noon."""

    def __init__(self, **setup):
        self.pacing = {"deadline_seconds": HOUR, "patience": 2} | setup
        super().__init__()
        self.seconds = NOON
        self.local.clock = lambda: Timestamp(seconds=self.seconds)
        self.place("Blue", "Anvil", design(), "2020").place("Red", "Brand", design(), "2010")
        self.place("Gold", "Gavel", design(), "1010").start()

    @property
    def wait(self):
        return self.game.play.wait

    @property
    def waiting_for(self):
        return self.game.play.waiting_for

    @property
    def away(self):
        return [seat.name for seat in self.game.play.seats.values() if seat.away]

    def rule(self, **command):
        return self.local.send(self.referee, pb.Command(**command))

    def set(self, **change):
        self.rule(set_deadline=pb.SetDeadline(**change))

    def answer(self, *seats):
        for seat in seats:
            self.send(seat, order=pb.Order(prompt=self.wait.prompt))

    def miss(self, *late):
        self.answer(*(seat for seat in self.waiting_for if seat not in late))
        self.seconds = self.wait.deadline.seconds
        return self.local.time_out(self.wait.prompt)

    def verifies(self):
        return verify_export(b"".join(self.local.export()), [], "", deep=True).ok


@pytest.fixture
def game():
    return Timed()


def test_a_deadline_passes_on_the_second_and_once_and_the_next_wait_has_its_full_time(game):
    prompt, game.seconds = game.wait.prompt, NOON + HOUR - 1
    game.answer("Blue")
    with refused("IMPOSSIBLE", "has not passed"):
        game.local.time_out(prompt)
    game.seconds += 1
    game.local.time_out(prompt)
    assert any("plans and defaults answer for Red and Gold" in line for line in game.lines())
    assert game.wait.deadline.seconds == NOON + 2 * HOUR
    game.seconds += DAY
    with refused("STALE_PROMPT"):
        game.local.time_out(prompt)
    with refused("STALE_PROMPT"):
        game.send("Red", order=pb.Order(prompt=prompt))
    game.local.time_out(game.wait.prompt)
    assert game.wait.deadline.seconds == game.seconds + HOUR


def test_an_order_that_is_late_counts_if_the_server_has_not_yet_acted(game):
    game.seconds += DAY
    game.answer("Blue", "Red", "Gold")
    assert not any(seat.missed for seat in game.game.play.seats.values())


def test_a_pause_keeps_the_time_that_was_left(game):
    game.seconds += 600
    game.set(paused=True)
    with refused("IMPOSSIBLE", "paused already"):
        game.set(paused=True)
    game.seconds += DAY
    with refused("IMPOSSIBLE", "has not passed"):
        game.local.time_out(game.wait.prompt)
    game.set(extend=60)
    game.set(paused=False)
    assert game.wait.deadline.seconds == game.seconds + HOUR - 600 + 60


def test_play_goes_on_in_a_pause_and_a_wait_begun_in_it_has_its_full_time(game):
    game.seconds += 600
    game.set(paused=True)
    game.go()
    assert not game.wait.HasField("deadline")
    game.seconds += DAY
    game.set(paused=False)
    assert game.wait.deadline.seconds == game.seconds + HOUR


def test_an_extension_is_for_one_wait_and_a_new_length_for_all(game):
    game.seconds += 600
    game.set(extend=DAY)
    assert game.wait.deadline.seconds == NOON + HOUR + DAY
    game.go()
    assert game.wait.deadline.seconds == game.seconds + HOUR
    game.seconds += 600
    game.set(seconds=60)
    assert game.wait.deadline.seconds == game.seconds + 60
    game.miss("Red")
    assert game.wait.deadline.seconds == game.seconds + 60


def test_an_override_asks_again_with_a_whole_deadline_and_takes_no_extension_away(game):
    game.seconds += 600
    game.override("Anvil", hex="2021")
    assert game.wait.deadline.seconds == game.seconds + HOUR
    game.set(extend=DAY)
    game.override("Anvil", hex="2022")
    assert game.wait.deadline.seconds == game.seconds + HOUR + DAY


def test_only_a_live_game_can_do_without_deadlines(game):
    game.set(seconds=0)
    with refused("IMPOSSIBLE", "no deadline to extend"):
        game.set(extend=60)
    with refused("BAD_VALUE", "from 1 second"):
        Timed(pacing=pb.PACING_WINDOWS).set(seconds=0)


@pytest.mark.parametrize(
    "change", [{}, {"extend": 0}, {"extend": 90 * DAY}, {"seconds": -1}, {"seconds": 90 * DAY + 1}]
)
def test_a_bad_change_is_refused(game, change):
    with refused("BAD_VALUE"):
        game.set(**change)


def test_a_player_cannot_change_or_pass_a_deadline(game):
    game.seconds += DAY
    with refused("NOT_ALLOWED"):
        game.send("Red", set_deadline=pb.SetDeadline(paused=True))
    with refused("NOT_ALLOWED"):
        game.rule(time_out=pb.TimeOut(prompt=game.wait.prompt))


@pytest.fixture
def without_red():
    game = Timed(pacing=pb.PACING_WINDOWS)
    game.miss("Red")
    game.miss("Red")
    return game


def test_only_deadlines_missed_in_a_row_make_a_seat_away():
    game = Timed(pacing=pb.PACING_WINDOWS)
    for late in ("Red", "Blue", "Red"):
        game.miss(late)
    assert game.away == []
    game.miss("Red")
    assert game.away == ["Red"]


def test_play_does_not_wait_for_a_seat_that_is_away_until_it_sends_something(without_red):
    game = without_red
    while game.now < (2, 5):
        assert game.waiting_for == ["Blue", "Gold"]
        game.go()
    game.answer("Red")
    game.go()
    assert (game.away, game.waiting_for) == ([], ["Blue", "Red", "Gold"])
    assert game.verifies()


def test_a_seat_that_is_away_is_told_what_brings_it_back_which_talk_does_not(without_red):
    game = without_red
    game.send("Red", talk=pb.Talk(text="Back soon."))
    due = Situation(game.game, scenario_of(game.game), "Red").due(pb.GameSummary(), [])
    assert due[-1].text.endswith("An order, a plan or a pass brings you back.")
    game.send("Red", file_plan=pb.Plan(text="straight"))
    assert game.away == []


def test_nobody_waits_for_an_absent_player_to_ready_a_new_ship():
    arena = PlannedArena().place("Blue", "Anvil", design(), "2020")
    arena.place("Red", "Brand", design(), "1010").start()
    while not arena.game.play.seats["Red"].away:
        arena.send("Blue", order=pb.Order(prompt=arena.game.play.wait.prompt))
        arena.miss_the_deadline()
    arena.override("Brand", damage=1000)
    assert arena.fleet("Red") == []
    while (arena.now.turn, arena.question) != (2, pb.QUESTION_ENERGY):
        assert arena.game.play.waiting_for == ["Blue"]
        arena.go()
    assert len(arena.fleet("Red")) == 1


def test_with_everybody_away_a_game_takes_a_deadline_for_each_turn():
    game = Timed(pacing=pb.PACING_WINDOWS, patience=1)
    game.miss("Blue", "Red", "Gold")
    assert (game.now.turn, game.question) == (2, pb.QUESTION_ENERGY)
    assert game.waiting_for == game.away == ["Blue", "Red", "Gold"]


def send_away(battle, seat):
    """It misses its deadlines, while the others answer."""
    while not (play := battle.game.play).seats[seat].away:
        if other := next((each for each in play.waiting_for if each != seat), None):
            battle.send(other, order=pb.Order(prompt=play.wait.prompt))
        else:
            battle.miss_the_deadline()


def test_nobody_waits_while_a_seat_that_is_away_gets_a_new_ship():
    arena = by_post(kind=PlannedArena, deadline=HOUR)
    send_away(arena, "Red")
    arena.override("Brand", remove=pb.REMOVAL_DESTROYED)
    arena.send("Blue", pass_until=pb.Pass())
    assert (arena.now.turn, arena.question) == (2, pb.QUESTION_ENERGY)
    assert (arena.game.play.waiting_for, len(arena.fleet("Red"))) == (["Blue"], 1)


def test_nobody_waits_in_a_live_game_while_the_ship_of_a_seat_that_is_away_nears_the_edge():
    battle = by_post(pacing=pb.PACING_LIVE, deadline=HOUR)
    battle.allocate(Brand={"speed": 16})
    send_away(battle, "Red")
    battle.override("Brand", hex="2003", facing="A")
    battle.send("Blue", pass_until=pb.Pass())
    assert battle.game.ended or battle.game.play.waiting_for == ["Blue"]
    assert battle.now > (1, 8)


def test_a_seat_that_is_away_cannot_keep_the_others_from_ending(without_red):
    for seat in ("Blue", "Gold"):
        without_red.send(seat, agree=pb.Agree())
    assert without_red.game.ended


def test_the_game_ends_when_the_last_who_had_not_agreed_goes_away():
    game = Timed(pacing=pb.PACING_WINDOWS, patience=1)
    for seat in ("Blue", "Gold"):
        game.send(seat, agree=pb.Agree())
    game.miss("Red")
    assert game.ending == "Everybody has had enough."
    assert game.verifies()


def test_the_referee_hands_an_absent_players_seat_to_a_substitute(without_red):
    game = without_red
    game.rule(invite=pb.Invite(role=pb.ROLE_SEAT, seat="Red"))
    accept = pb.Command(accept=pb.Accept(invitation=game.game.events))
    old, game.grants["Red"] = game.grants["Red"], game.local._write(pb.Actor(), accept).actor.grant
    assert old.id not in game.game.grants
    game.go()
    game.miss("Red")
    assert (game.away, game.waiting_for) == ([], ["Blue", "Red", "Gold"])
    assert game.verifies()


def test_the_referee_hands_it_to_a_bot_which_is_never_away(without_red):
    game = without_red
    game.rule(seat_bot=pb.SeatBot(seat="Red"))
    game.go()
    for _ in range(3):
        game.miss("Red")
    assert (game.away, game.waiting_for) == ([], ["Blue", "Red", "Gold"])


def disputed():
    game = Timed(arbiter=pb.ARBITER_VOTE)
    ruling = next(iter(game.game.rulings))
    opening = pb.OpenDispute(subject=pb.Subject(ruling=ruling), reason="Unfair.")
    game.send("Blue", open_dispute=opening)
    return game, pb.Vote(dispute=game.game.events)


def test_a_vote_after_the_deadline_settles_a_dispute_by_the_votes_cast():
    game, vote = disputed()
    game.seconds += HOUR
    game.send("Blue", vote=vote)
    assert game.game.disputes
    game.seconds += 1
    game.send("Blue", vote=vote)
    assert not game.game.disputes
    assert "By 1 votes of 1" in game.lines()[-1]
    assert game.verifies()


def test_a_deep_check_catches_a_deadline_that_was_passed_early(game):
    before = game.game
    commit = game.miss("Red", "Blue", "Gold")
    body = pb.CommitBody.FromString(commit.body)
    body.time.seconds -= 1
    with pytest.raises(BadEvent, match="deadline has not passed"):
        decide_again(before.copy(), scenario_of(before), LedgerPast(iter(())), commit, body)
