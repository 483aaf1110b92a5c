"""SG.3: ending by agreement, leaving, coming back and joining late."""

from starledger import v1 as pb
from tests.support.arena import FAR_SHOPS, Arena, hulk, meeting, with_a_prize
from tests.support.battle import design
from tests.support.table import refused


def three(**setup):
    arena = Arena(**setup).place("Blue", "Anvil", design("phaser-1"), "2020")
    arena.place("Red", "Brand", hulk(), "2019", "D")
    return arena.place("Gold", "Crown", design(), "3020").start()


def test_the_game_ends_when_everybody_has_had_enough():
    arena = three()
    arena.send("Blue", agree=pb.Agree())
    arena.send("Red", agree=pb.Agree())
    arena.send("Blue", agree=pb.Agree(cancel=True))
    arena.send("Gold", agree=pb.Agree())
    assert not arena.game.ended
    arena.send("Blue", agree=pb.Agree())
    assert arena.ending == "Everybody has had enough."


def test_the_game_ends_when_the_last_who_would_play_on_leaves():
    arena = meeting()
    arena.send("Blue", agree=pb.Agree())
    arena.send("Red", retire=pb.Retire())
    assert arena.game.ended


def test_the_last_person_playing_cannot_end_the_game_by_leaving():
    arena = meeting()
    arena.send("Blue", retire=pb.Retire())
    with refused("IMPOSSIBLE", "Red is the last person playing"):
        arena.send("Red", retire=pb.Retire())
    assert not arena.game.ended
    assert not arena.game.play.seats["Red"].leaving


def test_the_referee_or_a_turn_limit_can_end_the_game():
    arena = meeting()
    with refused("NOT_ALLOWED"):
        arena.send("Blue", end=pb.End())
    arena.local.send(arena.referee, pb.Command(end=pb.End()))
    assert arena.game.ended
    arena = meeting(turn_limit=1)
    arena.allocate(Anvil={"self_destruct": True})
    arena.finish_turn()
    assert (arena.game.ended, len(arena.news("ship_drawn"))) == (True, 2)


def test_a_leaver_flies_on_until_the_turn_ends_and_keeps_their_points():
    arena = three()
    arena.allocate(Anvil={"speed": 4})
    arena.fire("Anvil", "ph1", "Brand", dice=[1])
    arena.send("Blue", retire=pb.Retire())
    arena.run_to(1, 10)
    assert arena.where("Anvil") == ("2019", "A")
    arena.next_turn()
    assert (arena.fleet("Blue"), list(arena.game.play.prompts)) == ([], ["Red", "Gold"])
    assert (arena.totals["Blue"], arena.pile.discards[:]) == (8, [0])


def test_a_leaver_can_stay_after_all():
    arena = three()
    arena.allocate()
    arena.send("Blue", retire=pb.Retire())
    arena.send("Blue", retire=pb.Retire(cancel=True))
    arena.next_turn()
    assert (arena.where("Anvil"), arena.events("leave")) == (("2020", "A"), [])


def test_between_turns_a_player_leaves_at_once_with_no_bonus_and_can_come_back():
    arena = three()
    arena.override("Anvil", boxes={"shield-1": 9})
    arena.send("Blue", retire=pb.Retire())
    assert (arena.fleet("Blue"), arena.awards) == ([], [])
    arena.send("Blue", retire=pb.Retire(cancel=True))
    arena.next_turn()
    assert arena["Anvil"].helm.hex in FAR_SHOPS


def test_a_leaver_takes_no_new_ship():
    arena = three()
    arena.allocate(Anvil={"self_destruct": True}, Crown={"self_destruct": True})
    arena.send("Blue", retire=pb.Retire())
    arena.finish_turn()
    arena.send("Gold", retire=pb.Retire())
    assert arena.question == pb.QUESTION_ENERGY
    assert [ship.name for ship in arena.battle_view.ships] == ["Brand"]
    assert sorted(arena.pile.discards) == [0, 2, 2]


def test_a_captor_keeps_the_prize_when_its_owner_leaves():
    arena = with_a_prize(shops=["2016"])
    arena.send("Red", retire=pb.Retire())
    arena.allocate(Brand={"speed": 1})
    arena.next_turn()
    assert (arena.fleet("Blue"), arena.fleet("Red")) == (["Anvil", "Anvil 2"], [])


def test_a_leavers_boarders_go_too_and_give_up_the_rooms_that_they_took():
    arena = meeting(design(boxes={"transporter": 3}), hulk(boarding_parties=0), at="2017")
    arena.override("Brand", boxes={"shield-1": 30})
    arena.allocate()
    arena.act("Anvil", transports=[pb.Transport(ship="Anvil", target="Brand", parties=3)])
    arena.set_dice(6)
    arena.next_turn()
    assert arena["Brand"].boarders.rooms
    arena.send("Blue", retire=pb.Retire())
    assert arena["Brand"].boarders == pb.Boarders()


def test_a_latecomer_gets_a_ship_from_a_shop_next_turn_and_adds_nothing_to_the_pile():
    arena = meeting()
    arena.allocate()
    arena.stock("Gold")
    assert arena.fleet("Gold") == []
    arena.next_turn()
    [ship] = arena.battle_view.ships_of("Gold")
    assert (ship.helm.hex in FAR_SHOPS, len(arena.pile.sheets)) == (True, 17)
    assert arena.totals["Gold"] == 0


def test_a_newcomer_who_sits_down_between_turns_plays_that_turn():
    arena = meeting()
    arena.stock("Gold")
    assert arena.question == pb.QUESTION_READY
    arena.go()
    assert (arena.now, sorted(arena.game.play.prompts)) == ((1, 1), ["Blue", "Gold", "Red"])


def test_the_referee_cannot_hand_a_ship_to_a_player_who_has_left():
    arena = three()
    arena.send("Blue", retire=pb.Retire())
    with refused("IMPOSSIBLE", "Blue has left"):
        arena.override("Brand", captor="Blue")


def test_orders_are_asked_for_again_when_somebody_leaves_between_turns():
    arena = three()
    arena.answer("Red")
    arena.send("Blue", retire=pb.Retire())
    assert [prompt.answered for prompt in arena.game.play.prompts.values()] == [False, False]
