import pytest

from starledger.client.facts import capture, chop, destroyed, hit, launch, leave, stuff
from tests.support.table import Table, timed


def sizes(table, attacker, target, at=None):
    volley = hit(target, attacker, shields=1)
    size = table.send(report=timed(volley, at) if at else volley)[1].points_awarded.damage.size
    return size.attacker_bpv, size.defender_bpv


def test_both_sides_count_everything_that_they_control(table):
    table.report(launch("Red", "Axe", 60), launch("Blue", "Bolt", 70))
    assert sizes(table, "Red", "Bolt") == (200, 200)


def test_under_attacker_only_the_target_counts_alone_and_a_pf_with_its_squadron():
    table = Table(fleet_size="attacker-only")
    table.report(launch("Red", "Anvil", 140), launch("Red", "Axe", 60), launch("Blue", "Bolt", 70))
    table.report(launch("Blue", "PF 1", 30, pf=True), launch("Blue", "PF 2", 30, pf=True))
    table.report(destroyed("PF 2"))
    assert sizes(table, "Red", "Bolt", at=(1, 9)) == (200, 70)
    assert sizes(table, "Red", "PF 1") == (200, 60)


@pytest.mark.parametrize(
    "loss", [destroyed("Axe"), chop("Axe"), stuff("Green", "Axe"), capture("Green", "Axe")]
)
def test_a_ship_lost_in_any_way_counts_until_the_impulse_ends(table, loss):
    table.report(launch("Red", "Axe", 60), loss, at=(1, 5))
    assert sizes(table, "Red", "Bishop", at=(1, 5)) == (200, 130)
    assert sizes(table, "Red", "Bishop", at=(1, 6)) == (140, 130)


def test_a_ship_lost_and_won_back_in_one_impulse_counts_once(table):
    table.report(launch("Red", "Axe", 60), capture("Blue", "Axe"), capture("Red", "Axe"))
    assert sizes(table, "Red", "Bishop") == (200, 190)


def test_pfs_count_at_their_highest_total_of_the_turn(table):
    table.report(*(launch("Gold", f"Dart {n}", 38, pf=True) for n in (1, 2, 3)))
    table.report(destroyed("Dart 1"), at=(1, 4))
    table.report(destroyed("Dart 2"), at=(1, 8))
    assert sizes(table, "Gold", "Anvil", at=(1, 32)) == (114, 140)
    assert sizes(table, "Gold", "Anvil", at=(2, 1)) == (38, 140)


def test_pfs_that_were_never_held_together_are_not_added(table):
    table.report(launch("Red", "PF 1", 30, pf=True), destroyed("PF 1"))
    table.report(launch("Red", "PF 2", 40, pf=True))
    assert sizes(table, "Red", "Bishop") == (180, 130)


@pytest.mark.parametrize("exits", [[destroyed("Axe"), destroyed("Anvil")], [leave("Red")]])
def test_a_player_left_with_nothing_keeps_their_last_size(table, exits):
    table.report(launch("Red", "Axe", 60), *exits)
    assert sizes(table, "Red", "Bishop", at=(3, 1)) == (200, 130)


@pytest.mark.parametrize(
    ("comeback", "size"), [(launch("Red", "Axe", 60), 60), (capture("Red", "Cinder"), 145)]
)
def test_their_next_ship_starts_afresh_even_in_the_same_impulse(table, comeback, size):
    table.report(launch("Red", "PF", 30, pf=True), destroyed("PF"), destroyed("Anvil"), comeback)
    assert sizes(table, "Red", "Bishop") == (size, 130)
