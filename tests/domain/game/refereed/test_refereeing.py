from starledger import v1 as pb
from starledger.common import limits
from tests.support.battle import Skirmish, design
from tests.support.table import refused


def duel(**setup):
    battle = Skirmish(**setup)
    battle.place("Red", "Anvil", design(), "1005", "D")
    return battle.place("Blue", "Bolt", design(), "1011", "A").start()


def energy(battle, seat, ship, **lines):
    forms = [pb.EnergyForm(ship=ship, **lines)]
    return pb.Order(prompt=battle.game.play.prompts[seat].id, energy=pb.Allocation(forms=forms))


def test_nothing_happens_until_the_last_order_is_in_and_the_latest_one_counts():
    battle = duel()
    for speed in (5, 9):
        battle.send("Red", order=energy(battle, "Red", "Anvil", speed=speed))
    assert (battle.game.play.waiting_for, battle.events("powered")) == (["Blue"], [])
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
    assert (battle["Anvil"].helm.hex, battle.game.play.waiting_for) == ("2020", ["Red", "Blue"])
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
