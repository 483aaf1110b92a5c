from starledger import v1 as pb
from tests.support.battle import Skirmish, design
from tests.support.refereed import illegal


def battle_of(**sides):
    """Each player has one ship of BPV 100, named after them, in a row."""
    battle = Skirmish()
    for column, (seat, side) in enumerate(sides.items()):
        battle.place(seat, f"{seat} One", design("phaser-1"), f"{10 + 4 * column}15", side=side)
    return battle.start()


def test_every_player_has_their_sides_points():
    battle = battle_of(Blue="Fleet", Green="Fleet", Red="")
    battle.override("Red One", boxes={"excess": 1})
    battle.override("Green One", boxes={"lab": 1})
    assert battle.totals == {"Blue": 50, "Green": 50, "Red": 10}


def test_a_team_mate_is_not_a_target():
    battle = battle_of(Blue="Fleet", Green="Fleet", Red="")
    battle.allocate()
    with illegal("orders", "is not an enemy in play. That is Red One."):
        battle.fire("Blue One", "ph1", "Green One")


def test_with_three_sides_both_enemies_score_a_loss_whoever_caused_it():
    battle = battle_of(Blue="", Gold="", Red="")
    battle.override("Red One", damage=1, by="Blue", remove=pb.REMOVAL_DESTROYED)
    assert battle.totals == {"Blue": 100, "Gold": 100, "Red": 0}
    assert not battle.game.ended


def test_only_the_captors_side_scores_a_capture():
    battle = battle_of(Blue="Fleet", Green="Fleet", Gold="", Red="")
    battle.override("Red One", captor="Green")
    assert battle.totals == {"Blue": 200, "Green": 200, "Gold": 0, "Red": 0}


def test_a_side_fights_on_while_any_of_its_players_has_a_ship():
    battle = battle_of(Blue="Fleet", Green="Fleet", Red="")
    battle.override("Blue One", remove=pb.REMOVAL_DESTROYED)
    assert set(battle.game.play.prompts) == {"Green", "Red"}
    battle.override("Red One", remove=pb.REMOVAL_DESTROYED)
    assert battle.ending == "Only Fleet is left on the map."
