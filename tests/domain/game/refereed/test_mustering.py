import pytest

from starledger import v1 as pb
from starledger.app.offline.local import LocalGame
from tests.support.battle import design
from tests.support.refereed import SEED
from tests.support.table import Table, refused


@pytest.fixture
def lobby():
    return LocalGame("test", pb.Setup(title="Test", scenario="fleet-battle"), SEED)


def muster(lobby, sender, *ships, **who):
    ships = [pb.Commission(catalogue=each) if isinstance(each, str) else each for each in ships]
    lobby.send(sender, pb.Command(muster=pb.Muster(hex=pb.HexFleet(ships=ships), **who)))


def start(lobby, sender=None):
    lobby.send(sender or lobby.host, pb.Command(start=pb.Start()))


def names_on_board(lobby):
    return list(lobby.game.play.board.parts(pb.HexShip))


def test_a_second_muster_replaces_the_first_and_ships_are_named_after_their_class(lobby):
    red, blue = lobby.admit("Red"), lobby.admit("Blue")
    muster(lobby, red, "Billhook")
    muster(lobby, red, "architrave", "Architrave")
    muster(lobby, blue, "Architrave", pb.Commission(name="Bolt", design=design()))
    assert lobby.game.stage == pb.STAGE_MUSTERING
    start(lobby)
    assert names_on_board(lobby) == ["Architrave", "Architrave 2", "Architrave 3", "Bolt"]
    assert lobby.game.stage == pb.STAGE_PLAYING


def test_the_record_keeps_the_design_and_not_its_name_in_the_catalogue(lobby):
    muster(lobby, lobby.admit("Red"), "Architrave")
    (ship,) = pb.CommitBody.FromString(lobby.commits[-1].body).command.muster.hex.ships
    assert (ship.WhichOneof("source"), ship.design.name) == ("design", "Architrave")


def test_a_refit_changes_the_ship_and_its_bpv(lobby):
    refit = pb.Refit(name="Rear", bpv=12, weapons=[pb.Mount(kind="phaser-1", arc="RA")])
    muster(lobby, lobby.admit("Red"), pb.Commission(design=design(refits=[refit]), refits=["rear"]))
    muster(lobby, lobby.admit("Blue"), "Billhook")
    start(lobby)
    ship = lobby.game.card.ships["test"]
    assert (ship.bpv, ship.weapons) == (112, 1)


@pytest.mark.parametrize(
    ("ship", "reason", "field", "saying"),
    [
        (pb.Commission(catalogue="Architrav"), "NOT_FOUND", None, "Architrave"),
        (pb.Commission(design=design(bpv=0)), "BAD_VALUE", "ships[1].bpv", "from 1"),
        (pb.Commission(design=design(), hex="4331"), "BAD_VALUE", "ships[1].hex", "4230"),
        (pb.Commission(design=design(), refits=["X"]), "BAD_VALUE", "ships[1].refits", '"X"'),
        (pb.Commission(design=design(), name="billhook"), "IMPOSSIBLE", "ships[1].name", "taken"),
        (pb.Commission(design=design(), name="Drone-1"), "IMPOSSIBLE", "ships[1].name", "hexes"),
    ],
)
def test_a_bad_ship_is_refused_by_its_field(lobby, ship, reason, field, saying):
    muster(lobby, lobby.admit("Red"), "Billhook")
    blue = lobby.admit("Blue")
    with refused(reason, saying, field):
        muster(lobby, blue, ship)


def test_a_board_holds_200_ships_and_a_game_24_seats(lobby):
    red = lobby.admit("Red")
    muster(lobby, red, *["Billhook"] * 200)
    with refused("OVER_LIMIT", "200 ships"):
        muster(lobby, red, *["Billhook"] * 201)
    for number in range(23):
        lobby.admit(f"Player {number}")
    with refused("OVER_LIMIT", "24 seats"):
        lobby.admit("One more")


def test_the_host_musters_for_somebody_who_has_not_joined_but_not_for_one_who_has(lobby):
    red = lobby.admit("Red")
    muster(lobby, lobby.host, "Billhook", player="Blue")
    with refused("NOT_ALLOWED", "chooses their own fleet"):
        muster(lobby, lobby.host, "Billhook", player="red")
    with refused("NOT_ALLOWED", "muster for another"):
        muster(lobby, red, "Billhook", player="Blue")
    assert list(lobby.game.play.musters) == ["Blue"]


def test_the_start_waits_for_every_fleet_and_for_two_sides(lobby):
    red, blue = lobby.admit("Red"), lobby.admit("Blue")
    muster(lobby, red, "Billhook", side="Us")
    with refused("IMPOSSIBLE", "No fleet has been mustered for Blue"):
        start(lobby)
    muster(lobby, blue, "Billhook", side="us")
    with refused("IMPOSSIBLE", "two sides"):
        start(lobby)
    muster(lobby, blue, "Billhook")
    with refused("NOT_ALLOWED"):
        start(lobby, red)
    start(lobby)
    with refused("IMPOSSIBLE", "started already"):
        muster(lobby, blue, "Architrave")


def test_the_host_is_told_to_muster_for_a_bot_and_to_wait_for_a_person(lobby):
    lobby.send(lobby.host, pb.Command(seat_bot=pb.SeatBot(seat="Tin")))
    with refused("IMPOSSIBLE", "muster for Tin") as caught:
        start(lobby)
    assert "Wait" not in caught.value.message
    lobby.admit("Red")
    with refused("IMPOSSIBLE", "muster for Tin. Wait for Red, or revoke"):
        start(lobby)


def test_a_revoked_player_with_no_fleet_is_left_behind(lobby):
    idler = lobby.admit("Idler")
    for name in ("Red", "Blue"):
        muster(lobby, lobby.admit(name), "Billhook")
    lobby.send(lobby.host, pb.Command(revoke=pb.Revoke(id=idler.id)))
    start(lobby)
    assert list(lobby.game.play.seats) == ["Red", "Blue"]
    assert lobby.game.card.player("Idler").left


def test_once_it_starts_an_open_code_takes_no_seat_not_even_a_vacant_one(lobby):
    for name in ("Red", "Blue"):
        muster(lobby, lobby.host, "Billhook", player=name)
    start(lobby)
    with refused("IMPOSSIBLE", "that seat's code"):
        lobby.admit("Red")


def test_table_games_and_refereed_games_refuse_each_others_commands(lobby):
    with refused("IMPOSSIBLE", "this is a table game"):
        Table().send(start=pb.Start())
    for command in ({"report": pb.Fact()}, {"undo": pb.Undo()}, {"set_clock": pb.GameTime()}):
        with refused("IMPOSSIBLE", "the server says what happened"):
            lobby.send(lobby.host, pb.Command(**command))
    with refused("BAD_VALUE", "Only a refereed game", "turn_limit"):
        LocalGame("test", pb.Setup(title="Test", turn_limit=3), SEED)


def test_nobody_shares_a_players_secrets_without_their_consent(lobby):
    red, blue, spy = (lobby.admit(name) for name in ("Red", "Blue", "Spy"))
    muster(lobby, red, "Billhook")
    muster(lobby, blue, "Billhook")
    muster(lobby, spy, "Billhook", side="red")
    with refused("IMPOSSIBLE", "Red mustered before Spy joined their side"):
        start(lobby)
    with refused("IMPOSSIBLE", "Spy is on a side called Red", "side"):
        muster(lobby, red, "Architrave")
    lobby.send(red, pb.Command(muster=pb.Muster(side="Alone")))
    start(lobby)
    assert lobby.game.play.team_of("Red") == {"Red"}
    assert names_on_board(lobby) == ["Billhook", "Billhook 2", "Billhook 3"]


def test_a_fleet_that_was_mustered_by_mistake_is_withdrawn_with_its_seat(lobby):
    for name in ("Red", "Blue", "Bleu"):
        muster(lobby, lobby.host, "Billhook", player=name)
    muster(lobby, lobby.host, player="bleu", withdraw=True)
    start(lobby)
    assert list(lobby.game.play.seats) == ["Red", "Blue"]
    with refused("UNKNOWN_PLAYER", 'no seat called "Bleu"'):
        lobby.send(lobby.host, pb.Command(invite=pb.Invite(role=pb.ROLE_SEAT, seat="Bleu")))
