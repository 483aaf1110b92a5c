"""Where play stops, and who answers where it does not."""

import pytest

from starledger import v1 as pb
from starledger.app.verifying.verification import verify_export
from starledger.common.clock import Time
from tests.support.battle import design, rack
from tests.support.plans import PlannedArena, by_post
from tests.support.random_forks import LocalFork
from tests.support.table import refused

BOTH = ["Blue", "Red"]


def stops_for_plans(battle):
    return [(time, seats) for time, question, seats in battle.stops if question == pb.QUESTION_PLAN]


def skirmishing(blue, red="", **setup):
    """Anvil closes from 10 hexes at speed 16. Play has stopped for the turn's plans."""
    battle = by_post(design("phaser-1"), design("phaser-1", rack("I-F")), **setup)
    battle.allocate(Anvil={"speed": 16})
    battle.file("Blue", blue)
    battle.file("Red", red)
    return battle


def with_breaks(blue, red=""):
    battle = skirmishing(blue, red, pacing=pb.PACING_BREAKS)
    battle.go()
    return battle


def test_with_windows_play_stops_every_4_impulses_and_nowhere_else():
    battle = skirmishing("pursue; defend; tractor; break within 8", "launch drones; fire ph1")
    battle.run_to(2)
    assert battle.events("tractor_tried")
    assert battle.stops == [
        ("1.1", pb.QUESTION_ENERGY, BOTH),
        *((f"1.{impulse}", pb.QUESTION_PLAN, BOTH) for impulse in range(1, 32, 4)),
        ("2.1", pb.QUESTION_ENERGY, BOTH),
    ]
    assert battle.filings("Blue")[0].notes[-1].text == "Breaks do nothing at this game's pacing."


def test_the_window_is_a_setting():
    battle = skirmishing("", window=12)
    battle.run_to(2)
    assert [time for time, _ in stops_for_plans(battle)] == ["1.1", "1.13", "1.25"]


def test_the_auction_that_opens_a_turn_is_no_extra_wait():
    battle = by_post(at="2019")
    battle.allocate()
    battle.file("Blue", "tractor")
    battle.file("Red", "always bid 0")
    battle.run_to(2, 29)
    assert (len(battle.battle_view.links), battle.game.play.wait.number) == (1, 9)


@pytest.mark.parametrize(
    ("redraws", "window", "waits"), [("no", 4, 10), ("yes", 4, 10), ("yes", 32, 4)]
)
def test_a_turn_has_at_most_10_waits_even_with_new_ships_and_redraws(redraws, window, waits):
    arena = PlannedArena(redraws=redraws, window=window).stock("Blue Red", design()).deal()
    arena.wait_for(pb.QUESTION_ENERGY)
    for seat in BOTH:
        arena.file(seat, "straight")
    arena.run_to(2)
    assert sum(time.startswith("1.") for time, _, _ in arena.stops) == waits


def test_the_first_window_never_goes_by_for_a_seat_with_no_plan():
    arena = PlannedArena(redraws="yes").stock("Blue Red", design()).deal()
    arena.wait_for(pb.QUESTION_ENERGY)
    arena.file("Blue", "straight")
    arena.run_to(2)
    assert stops_for_plans(arena)[:2] == [("1.1", BOTH), ("1.9", BOTH)]
    assert sum(time.startswith("1.") for time, _, _ in arena.stops) == 10


def test_a_stop_for_plans_takes_a_plan_and_no_other_order():
    battle = skirmishing("")
    prompt = battle.game.play.prompts["Blue"].id
    with refused("ILLEGAL_ORDER", "Play has stopped for plans"):
        battle.send("Blue", order=pb.Order(prompt=prompt, fire=pb.Fire()))
    battle.send("Blue", order=pb.Order(prompt=prompt, plan=pb.Plan(text="3: fire ph1")))
    assert battle.game.play.waiting_for == ["Red"]
    battle.go()
    assert battle.volleys() == [("1.3", "Brand", "ph1")]


@pytest.mark.parametrize(
    ("condition", "red", "time", "cause"),
    [
        ("within 8", "", "1.4", "Brand is at range 8 from Anvil"),
        ("on launch", "5: launch drones", "1.5", "Brand has launched drone-1"),
        ("on seekers within 3", "1: launch drones", "1.6", "drone-1 is at range 2 from Anvil"),
        ("on damage 12", "1: fire ph1; 1: launch drones", "1.8", "Anvil has taken 12 damage"),
        ("on damage 99", "tractor", "1.14", "Brand has a tractor on Anvil"),
        ("at 16", "", "1.16", "impulse 16 begins"),
        ("on drop; 7: left", "", "1.7", 'Anvil drops "7: left"'),
    ],
)
def test_a_break_stops_play_once_and_for_its_owner_alone(condition, red, time, cause):
    battle = with_breaks(f"break {condition}", red)
    assert battle.asked("Blue").plan.stopped_by == cause
    battle.run_to(2)
    assert stops_for_plans(battle) == [("1.1", BOTH), (time, ["Blue"])]
    assert battle.plan().stopped_by == ""


def test_a_break_does_not_fire_on_a_state_that_already_held():
    battle = with_breaks("break within 10; break at 1; break on launch; launch shuttle")
    assert battle.filings("Blue")[0].notes[0].text.startswith("This holds already for Brand")
    assert (battle.now, battle.question) == (Time(2, 1), pb.QUESTION_ENERGY)


def test_a_break_counts_for_each_pair_of_ships():
    battle = by_post(pacing=pb.PACING_BREAKS, start=False).place("Red", "Cinder", design(), "2008")
    battle.allocate(Anvil={"speed": 16})
    battle.file("Blue", "break within 8")
    battle.run_to(2)
    assert stops_for_plans(battle)[1:] == [("1.4", ["Blue"]), ("1.8", ["Blue"])]


def test_at_a_break_there_is_still_time_to_fire_on_that_impulse():
    battle = with_breaks("break within 8")
    battle.file("Blue", "now: fire ph1")
    battle.go()
    assert battle.volleys() == [("1.4", "Brand", "ph1")]


def test_a_step_that_is_filed_again_at_a_break_still_sees_its_condition_come_about():
    battle = with_breaks("fire ph1 within 8; break within 8")
    assert len(battle.file("Blue", battle.plan().text)) == 1
    battle.go()
    assert battle.volleys() == [("1.4", "Brand", "ph1")]


def test_an_override_during_a_stop_asks_again_in_the_same_wait():
    battle = skirmishing("fire ph1 within 3")
    battle.run_to(1, 5)
    battle.override("Brand", hex="2016")
    assert (battle.now, battle.game.play.wait.number) == (Time(1, 5), 3)
    battle.go()
    assert (battle.now, battle.volleys()) == (Time(1, 9), [("1.5", "Brand", "ph1")])


def test_an_override_during_one_seats_break_can_bring_about_anothers():
    battle = with_breaks("break at 6", "break within 2")
    battle.override("Brand", hex="2016")
    assert battle.game.play.waiting_for == BOTH
    assert battle.plan("Blue").stopped_by == "impulse 6 begins"


@pytest.mark.parametrize("pacing", [pb.PACING_WINDOWS, pb.PACING_BREAKS])
def test_a_fork_during_a_stop_stops_there_and_keeps_the_plans(pacing):
    battle = skirmishing("4: fire ph1; 6: slip left; break at 5", pacing=pacing)
    battle.go()
    battle.local = LocalFork(battle.local, len(battle.local.commits), "f0" * 32)
    battle.grants = {seat: battle.local.reseat(seat) for seat in BOTH}
    assert (battle.now, battle.question) == (Time(1, 5), pb.QUESTION_PLAN)
    battle.go()
    assert ((6, "1918", "A") in battle.track(), battle.volleys()) == (True, [])


def test_a_missed_deadline_leaves_the_plan_to_answer():
    battle = skirmishing("6: fire ph1")
    battle.miss_the_deadline()
    battle.miss_the_deadline()
    assert (battle.now, battle.volleys()) == (Time(1, 9), [("1.6", "Brand", "ph1")])


def test_in_a_live_game_a_plan_answers_for_an_empty_order_a_pass_and_a_missed_deadline():
    battle = skirmishing("4: slip left; 8: slip left; 12: slip left", pacing=0, deadline=60)
    battle.run_to(1, 5)
    for seat in BOTH:
        battle.send(seat, pass_until=pb.Pass(until=pb.GameTime(impulse=12)))
    while len(battle.track()) < 6:
        battle.miss_the_deadline()
    assert [place[:2] for _, place, _ in battle.track()] == ["20", "19", "19", "18", "18", "17"]


def test_in_a_live_game_the_plan_is_the_default_and_an_order_of_ones_own_overrules_it():
    battle = skirmishing("launch shuttle; fire ph1 within 9", pacing=pb.PACING_LIVE)
    battle.wait_for(pb.QUESTION_ACTIVITY)
    battle.send("Blue", order=battle.asked("Blue").default_order)
    battle.run_to(1, 2)
    battle.wait_for(pb.QUESTION_FIRE)
    battle.send("Blue", order=pb.Order(prompt=battle.asked("Blue").prompt.id, fire=pb.Fire()))
    battle.run_to(1, 6)
    assert (battle.times("craft_launched"), battle.volleys()) == (["1.1"], [])
    assert battle.told() == [
        '1.2 Anvil drops "fire ph1 within 9". An order was given in its place.'
    ]


@pytest.mark.parametrize("pacing", [pb.PACING_WINDOWS, pb.PACING_BREAKS, pb.PACING_LIVE])
def test_twins_that_differ_in_a_plans_unused_steps_look_the_same_to_the_opponent(pacing):
    unused = "3: left; fire ph1 within 12; 2: cloak on; raise shield 1; defend; break on launch"
    seen = []
    for plan in ("straight", f"straight; {unused}"):
        battle = skirmishing(plan, "fire ph1 within 5; break within 3", pacing=pacing)
        battle.run_to(2)
        bodies = [pb.CommitBody.FromString(commit.body) for commit in battle.local.commits]
        shapes = [(len(x.events), x.envelope_seats[:], x.command) for x in bodies]
        seen.append((battle.seen_by("Red"), battle.stops, battle.told("Red"), shapes))
    assert len(battle.told("Blue")) == 2
    assert seen[0] == seen[1]


@pytest.mark.parametrize("pacing", [pb.PACING_WINDOWS, pb.PACING_BREAKS])
def test_a_game_of_plans_and_missed_deadlines_verifies_deeply(pacing):
    blue = "pursue; 3: left; always fire ph1 within 3; defend; break on launch"
    battle = skirmishing(blue, "always launch drones", pacing=pacing)
    battle.miss_the_deadline()
    battle.run_to(3)
    battle.local.send(battle.local.host, pb.Command(end=pb.End()))
    findings = verify_export(b"".join(battle.local.export()), [], "", deep=True)
    assert findings.ok, findings
