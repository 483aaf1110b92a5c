import pytest

from starledger import v1 as pb
from starledger.common.refusal import Refusal
from starledger.domain.hex.ships.shipyard import checked_design, refitted

WREN = {
    "name": "Wren",
    "bpv": 70,
    "size_class": 4,
    "move_cost": "1/2",
    "turn_mode": "B",
    "breakdown": 5,
    "crew": 20,
    "shields": [18, 16, 12, 10, 12, 16],
    "boxes": {"apr": 1},
    "sensor": [6, 0],
    "scanner": [0, 9],
    "damage_control": [2, 0],
    "weapons": [{"kind": "phaser-2", "arc": "FA"}, {"kind": "photon", "arc": "FA"}],
}
PLUS = {"name": "Plus", "bpv": 6, "shields": [0, 0, 2, 2, 2, 0], "boxes": {"apr": -1, "awr": 2}}
GUNS = {"name": "Guns", "bpv": 3, "remove": ["PH1"], "weapons": [{"kind": "phaser-1"}]}


def wren(**changes):
    return checked_design(pb.HexDesign(**WREN | changes))


def test_words_are_tidied_and_blanks_filled():
    weapons = [{"kind": "Disruptor", "arc": "lf/l"}, {"kind": "anti-drone"}, {"kind": "rack-b"}]
    design = wren(name=" Jenny  Wren ", turn_mode="aa", weapons=weapons)
    assert (design.name, design.turn_mode) == ("Jenny Wren", "AA")
    assert list(design.weapons) == [
        pb.Mount(name="disruptor1", kind="disruptor", arc="LF+L", range=22),
        pb.Mount(name="add1", kind="anti-drone", arc="360", rounds=6),
        pb.Mount(name="rack1", kind="rack-b", arc="360", drones=["I-M"] * 6),
    ]


def test_checking_twice_changes_nothing():
    design = wren(refits=[PLUS, GUNS])
    assert checked_design(design) == design


def test_numbering_passes_over_the_names_that_were_given():
    design = wren(weapons=[{"kind": "phaser-1"}, {"kind": "phaser-3", "name": "PH1"}])
    assert [mount.name for mount in design.weapons] == ["ph2", "ph1"]


def test_a_pfs_weapons_are_grouped_by_kind():
    weapons = [{"kind": kind} for kind in ("photon", "rack-a", "phaser-3")]
    assert [mount.group for mount in wren(size_class=5, weapons=weapons).weapons] == list("ABC")


def test_refits_add_up_and_leave_the_other_weapons_their_names():
    ship = refitted(wren(refits=[PLUS, GUNS]), ["guns", "Plus", "PLUS"])
    assert (ship.bpv, ship.shields) == (79, [18, 16, 14, 12, 14, 16])
    assert (ship.boxes["apr"], ship.boxes["awr"]) == (0, 2)
    assert [mount.name for mount in ship.weapons] == ["photon1", "ph2"]
    assert not ship.refits


def test_a_refit_that_is_not_offered_is_refused():
    with pytest.raises(Refusal, match='Did you mean "Plus"'):
        refitted(wren(refits=[PLUS]), ["Pluss"])


def test_two_refits_cannot_both_take_out_the_same_box():
    design = wren(refits=[PLUS, PLUS | {"name": "Again"}])
    with pytest.raises(Refusal, match="apr boxes must be from 0 to 200, not -1"):
        refitted(design, ["Plus", "Again"])


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"name": " "}, "name"),
        ({"bpv": 0}, "bpv"),
        ({"size_class": 6}, "size_class"),
        ({"move_cost": "0"}, "move_cost"),
        ({"move_cost": "1/0"}, "move_cost"),
        ({"turn_mode": "G"}, "turn_mode"),
        ({"shields": [1] * 5}, "shields"),
        ({"boxes": {"cloak": 1}}, "boxes"),
        ({"boxes": {"lab": 201}}, "boxes.lab"),
        ({"sensor": []}, "sensor"),
        ({"scanner": [9, 0]}, "scanner"),
        ({"weapons": [{"kind": "laser"}]}, "weapons[1].kind"),
        ({"weapons": [{"kind": "photon", "arc": "up"}]}, "weapons[1].arc"),
        ({"weapons": [{"kind": "photon", "name": "bridge"}]}, "weapons[1].name"),
        ({"weapons": [{"kind": "photon", "name": "a"}] * 2}, "weapons[2].name"),
        ({"weapons": [{"kind": "photon", "group": "A"}]}, "weapons[1].group"),
        ({"weapons": [{"kind": "rack-a", "drones": ["VI"] * 9}]}, "weapons[1].drones"),
        ({"refits": [{"bpv": 1}]}, "refits[1].name"),
        ({"refits": [PLUS | {"bpv": -70}]}, "refits[1].bpv"),
        ({"refits": [GUNS | {"remove": ["ph9"]}]}, "refits[1].remove"),
        ({"refits": [PLUS, PLUS | {"shields": [1] * 7}]}, "refits[2].name"),
    ],
)
def test_a_bad_design_is_refused_by_its_field(changes, field):
    with pytest.raises(Refusal) as caught:
        wren(**changes)
    assert (caught.value.reason, caught.value.field) == (pb.REASON_BAD_VALUE, field)
