import pytest

from starledger import v1 as pb
from starledger.domain.game import limits
from tests.support.battle import Skirmish, design
from tests.support.table import refused


def duel(**setup):
    battle = Skirmish(**setup)
    battle.place("Red", "Anvil", design("phaser-1", "rack-a"), "1005", "D")
    return battle.place("Blue", "Bolt", design("phaser-1"), "1011", "A").start()


def energy(battle, seat, ship, **lines):
    forms = [pb.EnergyForm(ship=ship, **lines)]
    return pb.Order(prompt=battle.game.play.prompts[seat].id, energy=pb.Allocation(forms=forms))


def waiting_for(battle):
    return [seat for seat, prompt in battle.game.play.prompts.items() if not prompt.answered]


def test_nothing_happens_until_the_last_order_is_in_and_the_latest_one_counts():
    battle = duel()
    for speed in (5, 9):
        battle.send("Red", order=energy(battle, "Red", "Anvil", speed=speed))
    assert (waiting_for(battle), battle.events("powered")) == (["Blue"], [])
    battle.send("Blue", order=energy(battle, "Blue", "Bolt", speed=3))
    assert [(each.ship, each.speed) for each in battle.events("powered")] == [
        ("Anvil", 9),
        ("Bolt", 3),
    ]


def test_a_late_order_is_never_applied_to_the_next_prompt():
    battle = duel()
    late = energy(battle, "Red", "Anvil", speed=9)
    battle.allocate()
    battle.run_to(2)
    with refused("STALE_PROMPT", f"Theirs is {battle.game.play.prompts['Red'].id}", "prompt"):
        battle.send("Red", order=late)


def test_an_illegal_order_leaves_the_sealed_one_standing():
    battle = duel()
    battle.send("Red", order=energy(battle, "Red", "Anvil", speed=9))
    head = battle.game.head
    with refused("ILLEGAL_ORDER", "from 0 to 31"):
        battle.send("Red", order=energy(battle, "Red", "Anvil", speed=40))
    with refused("ILLEGAL_ORDER", 'allocate energy, which takes "energy"'):
        battle.send("Red", order=pb.Order(prompt=battle.asked("Red").prompt.id, fire=pb.Fire()))
    with refused("ILLEGAL_ORDER", '"Bolt" is not one of Red\'s ships. That is Anvil.'):
        battle.send("Red", order=energy(battle, "Red", "Bolt"))
    assert battle.game.head == head
    battle.go()
    assert battle["Anvil"].helm.speed == 9


def test_an_empty_order_does_what_the_prompt_showed_as_its_default():
    battle = duel()
    (default,) = battle.asked("Red").default_order.energy.forms
    battle.go()
    assert battle["Anvil"].stores.form == default


def test_a_dry_run_of_the_last_order_shows_its_sum_and_does_not_advance():
    battle = duel()
    battle.send("Red", order=energy(battle, "Red", "Anvil"))
    command = pb.Command(order=energy(battle, "Blue", "Bolt", speed=3))
    commit = battle.local.send(battle.grants["Blue"], command, dry_run=True)
    events = pb.CommitBody.FromString(commit.body).events
    assert [event.WhichOneof("kind") for event in events] == ["order_sealed"]
    _, checked = pb.Secrets.FromString(commit.envelopes[2].contents).events
    assert checked.hex.form_checked.used == "7"  # Life support 1, shields 2, fire control 1.


def test_when_everybody_passes_the_game_runs_on_to_the_next_energy_form():
    battle = duel()
    battle.allocate(Anvil={"speed": 4})
    battle.send("Red", pass_until=pb.Pass(until=pb.GameTime(turn=9, impulse=1)))
    battle.send("Blue", pass_until=pb.Pass())
    assert (battle.now, battle.question) == ((2, 1), pb.QUESTION_ENERGY)
    assert (battle["Anvil"].helm.hex, waiting_for(battle)) == ("1009", ["Red", "Blue"])
    assert [seat.passing for seat in battle.game.play.seats.values()] == [True, False]


@pytest.mark.parametrize(
    ("condition", "wakes_at", "cause"),
    [
        ({"until": pb.GameTime(impulse=7)}, (1, 7), "it is 1.7"),
        # Speed 8 moves on every fourth impulse.
        ({"range": 3}, (1, 12), "Anvil is at range 3 from Bolt"),
    ],
)
def test_a_pass_ends_at_its_time_or_range(condition, wakes_at, cause):
    battle = duel()
    battle.allocate(Anvil={"speed": 8})
    battle.send("Blue", pass_until=pb.Pass(**condition))
    battle.send("Red", pass_until=pb.Pass())
    assert (battle.now, waiting_for(battle)) == (wakes_at, ["Blue"])
    assert f"{battle.now} The pass is over: {cause}." in battle.lines()


@pytest.mark.parametrize(
    ("condition", "wakes_at"),
    # A speed-20 drone launched on impulse 1 moves on 2, 4, 5, 7, 8 and 10.
    [({"launch": True}, (1, 1)), ({"seeker_range": 2}, (1, 7)), ({"damage": True}, (1, 10))],
)
def test_a_pass_ends_at_a_launch_a_near_drone_or_a_hit(condition, wakes_at):
    battle = duel()
    battle.allocate()
    battle.send("Blue", pass_until=pb.Pass(**condition))
    battle.launch("Anvil", "rack1", "Bolt", go=False)
    battle.send("Red", pass_until=pb.Pass())
    assert (battle.now, waiting_for(battle)) == (wakes_at, ["Blue"])


def test_a_pass_can_leave_some_questions_open_and_be_cancelled():
    battle = duel()
    battle.allocate()
    battle.send("Red", pass_until=pb.Pass(still_ask=[pb.QUESTION_FIRE]))
    battle.send("Blue", pass_until=pb.Pass())
    for impulse in (1, 2):
        assert (battle.now, battle.question) == ((1, impulse), pb.QUESTION_FIRE)
        assert waiting_for(battle) == ["Red"]
        battle.go()
    battle.send("Blue", pass_until=pb.Pass(cancel=True))
    battle.go()
    assert waiting_for(battle) == ["Blue"]


def test_a_passing_player_can_still_answer_while_somebody_else_is_asked():
    battle = duel()
    battle.allocate()
    battle.send("Blue", pass_until=pb.Pass())
    battle.wait_for(pb.QUESTION_FIRE)
    battle.fire("Bolt", "ph1", "Anvil")
    assert [each.ship for each in battle.events("fired")] == ["Bolt"]


def test_a_pass_does_not_fly_a_ship_off_the_map():
    battle = duel()
    battle.allocate(Bolt={"speed": 16})
    for seat in ("Red", "Blue"):
        battle.send(seat, pass_until=pb.Pass())
    assert (battle.question, waiting_for(battle)) == (pb.QUESTION_MOVE, ["Blue"])
    assert battle["Bolt"].helm.hex == "1009"  # With turn mode 4, it needs 9 hexes to turn back.


@pytest.mark.parametrize(
    ("passing", "reason", "saying"),
    [
        (pb.Pass(range=6), "IMPOSSIBLE", "would end at once: Bolt is at range 6"),
        (pb.Pass(until=pb.GameTime(turn=1, impulse=1)), "IMPOSSIBLE", "must be until later"),
        (pb.Pass(until=pb.GameTime(impulse=33)), "BAD_VALUE", "1 to 32"),
        (pb.Pass(range=-1), "BAD_VALUE", "from 0"),
        (pb.Pass(still_ask=[99]), "BAD_VALUE", "not a question"),
        (pb.Pass(cancel=True), "IMPOSSIBLE", "not passing"),
    ],
)
def test_a_pass_that_makes_no_sense_is_refused(passing, reason, saying):
    with refused(reason, saying):
        duel().send("Red", pass_until=passing)


def test_the_referee_acts_for_a_seat_in_plain_sight_and_nobody_else_can():
    battle = duel()
    command = pb.Command(order=energy(battle, "Red", "Anvil", speed=7))
    for sender in (battle.local.host, battle.grants["Blue"]):
        with refused("NOT_ALLOWED", "Only a referee may act for another player"):
            battle.local.send(sender, command, "Red")
    battle.local.send(battle.referee, command, "red")
    assert "1.1 Red's order is in, from Referee as referee." in battle.lines()


def test_an_override_is_the_referees_gives_its_reason_and_voids_sealed_orders():
    battle = duel()
    sealed = energy(battle, "Red", "Anvil", speed=7)
    battle.send("Red", order=sealed)
    change = pb.HexOverride(unit="anvil", hex="2020")
    with refused("NOT_ALLOWED", "Only a referee"):
        battle.local.send(battle.local.host, pb.Command(override=pb.Override(hex=change)))
    with refused("BAD_VALUE", "reason is missing"):
        battle.local.send(battle.referee, pb.Command(override=pb.Override(hex=change)))
    override = pb.Override(hex=change, reason="A wormhole.")
    battle.local.send(battle.referee, pb.Command(override=override))
    assert any('as referee, rules on Anvil (put in 2020): "A worm' in x for x in battle.lines())
    assert (battle["Anvil"].helm.hex, waiting_for(battle)) == ("2020", ["Red", "Blue"])
    with refused("STALE_PROMPT"):
        battle.send("Red", order=sealed)


def test_the_game_ends_after_its_last_turn_and_takes_no_more_orders():
    battle = duel(turn_limit=2)
    for _ in range(2):
        battle.allocate()
        for seat in ("Red", "Blue"):
            battle.send(seat, pass_until=pb.Pass())
    assert (battle.game.ended, battle.now) == (True, (2, 32))
    assert "The game ends. Turn 2 was the last." in battle.lines()
    with refused("GAME_ENDED"):
        battle.send("Red", order=pb.Order())


def test_a_game_ends_between_turns_rather_than_outgrow_its_record(monkeypatch):
    battle = duel()
    monkeypatch.setattr(limits, "EVENTS_TO_BEGIN_A_TURN", battle.game.events)
    battle.allocate()
    battle.run_to(2)
    assert (battle.game.ended, battle.now) == (True, (1, 32))


def test_a_misspelt_default_is_refused():
    with refused("BAD_VALUE", 'Did you mean "photon"?', "lose_first"):
        duel().send("Red", set_defaults=pb.Defaults(hex=pb.HexDefaults(lose_first=["foton"])))


def test_a_fleet_battle_ends_by_agreement_too_but_nobody_leaves_it():
    battle = duel()
    with refused("IMPOSSIBLE", "Nobody leaves or joins a fleet battle"):
        battle.send("Red", retire=pb.Retire())
    battle.send("Red", agree=pb.Agree())
    battle.send("Red", agree=pb.Agree(cancel=True))
    battle.send("Blue", agree=pb.Agree())
    assert not battle.game.ended
    battle.send("Red", agree=pb.Agree())
    assert battle.lines()[-1] == "The game ends. Everybody has had enough."


def test_a_pass_that_ends_for_damage_ends_when_a_ship_is_lost_outright():
    battle = Skirmish().place("Red", "Anvil", design("phaser-1"), "1005", "D")
    battle.place("Blue", "Bolt", design(), "1011").place("Blue", "Spare", design(), "3011")
    battle.start().allocate()
    battle.send("Blue", pass_until=pb.Pass(damage=True))
    battle.override("Bolt", damage=500, shield=1)
    assert battle.woken == ["Bolt has been lost"]
