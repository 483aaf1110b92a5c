import pytest

from starledger import v1 as pb
from starledger.domain.scoring.audit.bad_event import BadEvent
from starledger.domain.scoring.audit.deep_check import decide_again
from starledger.domain.scoring.corrections import LedgerPast
from starledger.scenarios import scenario_of
from tests.support.deadlines import DAY, HOUR, NOON, Timed
from tests.support.table import refused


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
    for seat in ("Blue", "Red", "Gold"):
        game.send(seat, consent=pb.Consent(request=min(game.game.requests)))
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


def test_a_deep_check_catches_a_deadline_that_was_passed_early(game):
    before = game.game
    commit = game.miss("Red", "Blue", "Gold")
    body = pb.CommitBody.FromString(commit.body)
    body.time.seconds -= 1
    with pytest.raises(BadEvent, match="deadline has not passed"):
        decide_again(before.copy(), scenario_of(before), LedgerPast(iter(())), commit, body)
