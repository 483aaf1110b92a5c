import pytest

from starledger import v1 as pb
from starledger.client.facts import hit, launch
from tests.support.table import Table, refused


@pytest.fixture
def table():
    return Table()


def invitation(table, role=pb.ROLE_SEAT, seat=""):
    return table.send(invite=pb.Invite(role=role, seat=seat))[-1].invitation_issued.id


def test_one_invitation_seats_the_whole_table_but_each_seat_once(table):
    code = invitation(table)
    table.accept(code, "Red", "sam")
    table.accept(code, "Blue")
    assert [(p.name, p.player_id) for p in table.game.card.players.values()] == [
        ("Red", "sam"),
        ("Blue", ""),
    ]
    with refused("IMPOSSIBLE", "seat is taken"):
        table.accept(code, " RED")


def test_a_player_can_claim_the_seat_that_a_scorekeeper_made(table):
    table.report(launch("Red", "Anvil", 140))
    assert table.accept(invitation(table), "red").name == "Red"
    assert list(table.totals) == ["Red"]


@pytest.mark.parametrize("role", [pb.ROLE_HOST, pb.ROLE_REFEREE, pb.ROLE_SCOREKEEPER])
def test_an_officials_invitation_works_once(table, role):
    code = invitation(table, role)
    assert table.accept(code, "Sam").role == role
    with refused("NOT_FOUND", "used or taken back"):
        table.accept(code, "Pat")


def test_reissuing_a_seat_locks_out_its_holder_and_keeps_it_for_the_new_code(table):
    open_to_all = invitation(table)
    lost = table.accept(open_to_all, "Red")
    reissued = invitation(table, seat="red")
    with refused("NOT_ALLOWED", "no grant"):
        table.report(launch("Red", "Anvil", 140), by=lost)
    with refused("IMPOSSIBLE", "seat is taken"):
        table.accept(open_to_all, "Red")
    assert table.accept(reissued, "").name == "Red"


def test_the_last_host_cannot_be_revoked(table):
    with refused("IMPOSSIBLE", "only host"):
        table.send(revoke=pb.Revoke(id=table.host.id))
    heir = table.admit("Pat", pb.ROLE_HOST)
    table.send(heir, revoke=pb.Revoke(id=table.host.id))
    assert list(table.game.grants.values()) == [heir]


def test_after_the_end_a_player_can_take_their_seat_but_nobody_new_can_join(table):
    table.report(launch("Red", "Anvil", 140))
    table.send(end=pb.End())
    assert table.accept(invitation(table), "Red").role == pb.ROLE_SEAT
    with refused("GAME_ENDED"):
        table.accept(invitation(table), "Blue")


DEEDS = {
    "report": hit("Anvil", shields=1),
    "set_clock": pb.GameTime(turn=2),
    "open_dispute": pb.OpenDispute(subject=pb.Subject(ruling="bpv-100"), reason="Why not?"),
    "transcribe": pb.Transcribe(),
    "end": pb.End(),
    "invite": pb.Invite(role=pb.ROLE_HOST),
    "revoke": pb.Revoke(id=3),
    "set_privacy": pb.SetPrivacy(private=True),
}


@pytest.mark.parametrize(
    ("role", "allowed"),
    [
        (pb.ROLE_SPECTATOR, 0),
        (pb.ROLE_SEAT, 3),
        (pb.ROLE_SCOREKEEPER, 4),
        (pb.ROLE_REFEREE, 5),
        (pb.ROLE_HOST, 8),
    ],
)
def test_each_role_may_do_what_the_one_below_may_and_more(table, role, allowed):
    invitation(table)
    table.report(launch("Red", "Anvil", 140))
    grant = table.admit("Red", role)
    for name in list(DEEDS)[allowed:]:
        with refused("NOT_ALLOWED"):
            table.send(grant, **{name: DEEDS[name]})
    for name in list(DEEDS)[:allowed]:
        table.send(grant, **{name: DEEDS[name]})
