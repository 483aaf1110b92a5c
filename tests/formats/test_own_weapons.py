import pytest

from starledger import v1 as pb
from starledger.common.refusal import Refusal
from starledger.formats.ship_file import read_ship_file
from tests.support.ship_files import REFIT, wren

BY_ROLL = """
Range  0  1-3  4-8
1      9  6    3
2-4    7  4    -
5-6    5  2    -
"""
TO_HIT = """
Range         0    1-4  5-8  9-15
Hit (2d6)     2-11 2-9  2-7  2-5
Damage, std   NA   6    4    2
Damage, ovld  12   12   8    NA
"""


def defined(chart=BY_ROLL, more="arming = 2", name="Custard Cannon", table="own_weapon"):
    return f'[[{table}]]\nname = "{name}"\n{more}\nchart = """{chart}"""\n'


def read(definition, line="2 custard cannon FA"):
    [ship], notices = read_ship_file(wren(definition, weapons=f'["{line}"]'))
    assert notices == []
    return ship


def columns(chart):
    return [(x.first, x.last, x.hits_on, *x.damage) for x in chart]


def test_a_chart_by_roll_is_typed_as_it_is_printed():
    ship = read(defined(more='arming = "2, 3"\nhold = 0'))
    [weapon] = ship.own_weapons
    assert [(x.name, x.kind) for x in ship.weapons] == [
        ("custard1", "Custard Cannon"),
        ("custard2", "Custard Cannon"),
    ]
    assert (weapon.arming, weapon.HasField("hold"), weapon.dice) == ([2, 3], True, 1)
    assert columns(weapon.chart) == [
        (0, 0, 0, 9, 7, 7, 7, 5, 5),
        (1, 3, 0, 6, 4, 4, 4, 2, 2),
        (4, 8, 0, 3, 0, 0, 0, 0, 0),
    ]


def test_a_chart_to_hit_shows_its_dice_its_overload_and_where_each_can_fire():
    [weapon] = read(defined(TO_HIT, "arming = 2\noverload = 4")).own_weapons
    assert weapon.dice == 2
    assert columns(weapon.chart) == [(1, 4, 9, 6), (5, 8, 7, 4), (9, 15, 5, 2)]
    assert columns(weapon.overload_chart) == [(0, 0, 11, 12), (1, 4, 9, 12), (5, 8, 7, 8)]


@pytest.mark.parametrize(
    "chart",
    [
        "Die,0,1-3,4-8\n1,9,6,3\n2-4,7,4,0\n5-6,5,2,0",
        "\t0\t1\u20133\t4\u20138\n1\t9\t6\t3\n2-4\t7\t4\t\u2014\n5-6\t5\t2\t\u2013",
        "|Roll|0|1-3|4-8|\n|---|---|---|---|\n|1|9|6|3|\n|2-4|7|4|-|\n|5-6|5|2|-|",
        "RANGE: 0 1-3 4-8\nRoll 1: 9 6 3\nRoll 2-4: 7 4 -\nRoll 5-6: 5 2 -",
    ],
)
def test_a_chart_may_be_pasted_from_a_spreadsheet_or_a_forum(chart):
    assert read(defined(chart)) == read(defined())


@pytest.mark.parametrize(
    ("name", "line", "called"),
    [
        ("Phaser-5", "phaser 5 FA", "gun1"),
        ("Plasma Whisk", "1x plasma whisk FA", "whisk1"),
        ("88 Special", "88 special FA", "special1"),
        ("Пушка", "пушка FA", "gun1"),
        ("The Big One (Mk 2)", "The Big One (Mk 2) FA", "big1"),
    ],
)
def test_its_name_is_any_text(name, line, called):
    assert read(defined(name=name), line).weapons == [pb.Mount(name=called, kind=name, arc="FA")]


def test_a_refit_can_fit_and_remove_it():
    more = f'{defined()}{REFIT}remove = ["custard cannon"]\nweapons = ["custard cannon RA"]'
    [refit] = read(more).refits
    assert (refit.remove, refit.weapons[0].name) == (["custard1"], "custard3")


def test_a_weapon_for_the_whole_file_goes_only_with_the_ships_that_mount_it():
    ships = b"[[ship]]\n".join(
        [b"", wren(weapons='["custard cannon"]'), wren(name='"Tit"'), wren(name='"Owl"')]
    )
    spare = defined(name="Spare", table="ship.own_weapon")
    designs, notices = read_ship_file(defined().encode() + ships + spare.encode())
    assert [len(each.own_weapons) for each in designs] == [1, 0, 0]
    assert notices == ['"Spare" is defined, but no line of weapons mounts it.']


@pytest.mark.parametrize(
    ("definition", "cause"),
    [
        (defined(BY_ROLL.replace("7  4 ", "7")), r'line 3 \("2-4 7 -"\): It has 2 figures for 3'),
        (defined(BY_ROLL.replace("2-4", "2-3")), "rolls of 1, 2, 3, 5 and 6"),
        (defined(BY_ROLL.replace("4-8", "4+")), '"4[+]" is not a range'),
        (
            defined(BY_ROLL.replace("4-8", "5-8")),
            "chart: After range 3, the next column starts at 4",
        ),
        (defined(BY_ROLL.replace("9", "1d6")), '"1d6" is not a whole number'),
        (defined("Range 0-4\nHit 4-6\nDamage 3"), "Low rolls hit"),
        (defined("Range 0-4\nHit 4+\nDamage 3"), "Low rolls hit"),
        (defined("Range 0-4 5\nHit 1-4 1-8\nDamage 3 3"), "some for two"),
        (defined("Range 0-4\nHit 2-6\nDamage 3"), "dice = 2"),
        (defined("Range 0-4\nDamage 3"), "the rows Hit and Damage"),
        (defined(TO_HIT), "give the energy for that"),
        (defined(more="arming = 2\ndice = 2"), "rolls are for 1 die"),
        (defined(more=""), 'own_weapon "Custard Cannon": Give either its arming'),
        (defined(more='arming = 2\narc = "FA"'), "Its arcs go where it is mounted"),
        (defined(more="armng = 2"), 'Did you mean "arming"'),
        (defined() + defined(name="custard-cannon"), "Two weapons have this name"),
        (defined(name="Custard Canon"), 'Did you mean "Custard Canon"'),
        (defined(table="weapon"), r"goes under \[\[own_weapon"),
        (defined() + '[[fighters]]\ncount = 1\nweapons = ["custard cannon"]', "A fighter carries"),
    ],
)
def test_a_bad_definition_is_refused_with_its_place_and_cause(definition, cause):
    with pytest.raises(Refusal, match=cause):
        read(definition)
