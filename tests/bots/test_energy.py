from starledger import v1 as pb
from tests.support.battle import design

MARK = design("phaser-3")
DISRUPTORS = design(*["disruptor FA"] * 4)


def loads(form):
    return [arming.load for arming in form.arming]


def test_it_overloads_when_it_will_get_within_eight(drill):
    form = drill(DISRUPTORS, "2120", "A", MARK, "2110", "D").bot_form()
    assert loads(form) == [pb.LOAD_OVERLOAD] * 4


def test_far_from_the_enemy_it_buys_speed_and_not_overloads(drill):
    battle = drill(DISRUPTORS, "0215", "B", MARK, "4215", "A").start()
    battle.override("Mark", speed=0)
    form = battle.bot_form()
    assert pb.LOAD_OVERLOAD not in loads(form)
    assert form.speed >= 24


def test_it_takes_the_free_photon_overloads(drill):
    form = drill(design(*["photon FA"] * 4), "0215", "B", MARK, "4215", "A").bot_form()
    assert loads(form) == [pb.LOAD_OVERLOAD] * 4


def test_a_plasma_r_is_not_finished_while_it_would_be_wasted(drill):
    far = drill(design("plasma-r FA"), "0215", "B", MARK, "4215", "A").start()
    far.override("Mark", speed=0)
    near = drill(design("plasma-r FA"), "2120", "A", MARK, "2110", "D")
    assert loads(far.bot_form()) == [pb.LOAD_DELAYED]
    assert loads(near.bot_form()) == [pb.LOAD_UNSPECIFIED]


def test_spare_power_reinforces_the_shield_that_will_face_the_enemy(drill):
    battle = drill(design("phaser-1 FA"), "2120", "A", MARK, "2110", "D")
    form = battle.bot_form()
    assert form.specific_reinforcement[0] == sum(form.specific_reinforcement) > 0
    battle.go()
    assert battle.events("energy_allocated")[0].used == "36"


def test_it_mends_a_down_shield_and_a_weapon_before_hull(drill):
    battle = drill(design("phaser-3", "phaser-1"), "2120", "A", MARK, "2110", "D")
    battle.override("Anvil", boxes={"shield-1": 30, "ph1": 1, "forward-hull": 3})
    form = battle.bot_form()
    assert form.shield_repairs == [2, 0, 0, 0, 0, 0]
    assert [(job.box, job.points) for job in form.repairs] == [("ph1", 2)]


def test_it_recharges_its_batteries(drill):
    battle = drill(design("phaser-1"), "2120", "A", MARK, "2110", "D")
    battle.override("Anvil", damage=28, shield=2)
    assert battle["Anvil"].stores.battery == "0"
    assert battle.bot_form().recharge == "4"
