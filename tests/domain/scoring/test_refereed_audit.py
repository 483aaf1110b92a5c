"""Forgeries that only the seed of the dice, or deciding each command again, can catch."""

import pytest

from starledger import v1 as pb
from starledger.app.verifying.verification import verify_export
from starledger.domain.game.record.chain import withhold
from starledger.domain.game.record.dice import Dice
from tests.support.battle import Skirmish, design
from tests.support.forgery import bodies_of, exported, resealed
from tests.support.refereed import SEED
from tests.support.table import Table, refused


def gunfight(*dice, end=True):
    battle = Skirmish().place("Red", "Anvil", design("phaser-1", "phaser-1"), "1010", "D")
    battle.place("Blue", "Bolt", design(), "1011").allocate()
    battle.fire("Anvil", "ph1 ph2", "Bolt", dice=dice)
    if end:
        battle.local.send(battle.local.host, pb.Command(end=pb.End()))
    return battle.local.commits


def number_of(commits, wanted):
    events = (event for body in bodies_of(commits) for event in body.events)
    return next(number for number, event in enumerate(events, 1) if wanted(event))


def verify(commits, deep=False):
    return verify_export(exported(commits), [], "", deep=deep)


def without_secrets(commits):
    return [withhold(commit, ()) for commit in commits]


def test_an_honest_game_passes_and_only_a_deep_check_leaves_nothing_of_its_play_unchecked():
    commits = gunfight()
    assert [verify(commits, deep).ok for deep in (False, True)] == [True, True]
    assert "deep check" in verify(commits).unchecked[-1]
    assert len(verify(commits, deep=True).unchecked) == 1  # It is unsigned.


@pytest.mark.parametrize("copy", [list, without_secrets])
def test_a_loaded_die_is_found_at_its_event(copy):
    fair = Dice(seed=SEED).throw(1, 1, 6)[0]
    commits = gunfight(fair % 6 + 1)
    (problem,) = verify(copy(commits)).problems
    assert problem.event == number_of(commits, lambda event: event.rolls)
    assert f"roll 1 shows [{fair % 6 + 1}], and the seed gives [{fair}]" in problem.message


def test_until_the_end_a_players_copy_says_that_its_rolls_are_unchecked():
    commits = without_secrets(gunfight(end=False))
    assert "2 rolls, since the seed is secret until the end." in verify(commits).unchecked
    findings = verify(commits, deep=True)
    assert (findings.ok, findings.deep) == (True, False)
    assert "as far as it was checked" in findings.summary
    assert "takes every secret" in findings.unchecked[-1]
    with refused("IMPOSSIBLE", "needs every secret"):
        verify_export(exported(commits), [], "", deep=True, insist=True)


def altering(wanted, change):
    def alter(body, envelopes):
        secret = (event for each in envelopes.values() for event in each.events)
        for event in filter(wanted, (*body.events, *secret)):
            change(event)

    return alter


def skip_a_roll(event):
    for roll in event.rolls:
        roll.number += 1


def test_a_roll_that_was_skipped_or_a_seed_that_was_swapped_is_found():
    commits = gunfight()
    skipped = resealed(commits, altering(lambda event: event.rolls, skip_a_roll))
    assert "where roll 1 is due" in verify(skipped).problems[0].message
    for kind in ("game_ended", "seed_chosen"):

        def swap(event, kind=kind):
            getattr(event, kind).seed = "ab" * 32

        swapped = resealed(commits, altering(lambda event, k=kind: event.HasField(k), swap))
        assert "not the one that was promised" in verify(swapped).problems[0].message


def more_damage(event):
    event.hex.fired.shots[0].damage += 5


def quiet_damage(event):
    event.changes.pieces[0].damage.shields[3] += 5


def free_energy(event):
    event.hex.energy_allocated.used = "1"


@pytest.mark.parametrize(
    ("kind", "change", "saying"),
    [
        ("fired", more_damage, 'the rules give "1.1 Anvil fires at Bolt'),
        ("shield_struck", quiet_damage, "changes is not what the rules give"),
        ("energy_allocated", free_energy, "among Blue's secrets"),
    ],
)
def test_honest_dice_with_an_invented_result_need_the_deep_check(kind, change, saying):
    forged = resealed(gunfight(), altering(lambda event: event.hex.HasField(kind), change))
    assert verify(forged).ok
    assert saying in verify(forged, deep=True).problems[0].message


def test_the_deep_check_finds_an_order_sent_for_somebody_elses_seat():
    def usurp(body, envelopes):
        if body.command.HasField("order") and body.actor.seat == "Blue":
            body.actor.grant.CopyFrom(pb.Grant(id=2, role=pb.ROLE_HOST, name="Host"))

    (problem,) = verify(resealed(gunfight(), usurp), deep=True).problems
    assert "Only a referee may act for another player" in problem.message


def test_a_sender_is_checked_even_in_a_copy_without_secrets():
    def usurp(body, envelopes):
        if body.command.HasField("order"):
            body.actor.seat = "Blue"

    forged = without_secrets(resealed(gunfight(end=False), usurp))
    assert "no such seat" in verify(forged, deep=True).problems[0].message


def test_the_deep_check_finds_a_table_games_command_that_its_events_do_not_follow():
    table = Table()
    table.send(report=pb.Fact(launch=pb.Launch(player="Red", ship="Anvil", bpv=100)))
    assert verify(table.commits, deep=True).ok

    def misquote(body, envelopes):
        if body.command.HasField("report"):
            body.command.report.launch.bpv = 90

    assert "BPV 90" in verify(resealed(table.commits, misquote), deep=True).problems[0].message


def test_the_deep_check_cannot_be_switched_off_or_fooled_about_a_seat():
    def antedate(body, envelopes):
        if body.number == 1:
            body.events[0].game_created.rules_version = 0

    def impersonate(body, envelopes):
        if body.command.HasField("muster") and body.actor.seat == "Blue":
            body.actor.grant.CopyFrom(bodies_of(gunfight())[4].actor.grant)

    for forgery, saying in ((antedate, "no version of the rules"), (impersonate, "no such seat")):
        assert saying in verify(resealed(gunfight(), forgery), deep=True).problems[0].message
