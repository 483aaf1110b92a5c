import pytest

from starledger import v1 as pb
from starledger.domain.hex.movement.impulse_chart import moves_on
from tests.support.battle import under_way
from tests.support.charts import rows
from tests.support.refereed import illegal

# A row for each speed, with a mark on each impulse on which it moves.
CHARTS = {
    32: """
    1   ........  ........  ........  .......x
    2   ........  .......x  ........  .......x
    3   ........  ..x.....  .....x..  .......x
    4   .......x  .......x  .......x  .......x
    5   ......x.  ....x...  ...x....  .x.....x
    6   .....x..  ..x....x  .....x..  ..x....x
    7   ....x...  .x...x..  ..x...x.  ...x...x
    8   ...x...x  ...x...x  ...x...x  ...x...x
    9   ...x...x  ..x...x.  .x...x..  x...x..x
    10  ...x..x.  .x..x..x  ...x..x.  .x..x..x
    11  ..x..x..  x..x..x.  .x..x..x  ..x..x.x
    12  ..x..x.x  ..x..x.x  ..x..x.x  ..x..x.x
    13  ..x.x..x  .x..x.x.  .x.x..x.  x..x.x.x
    14  ..x.x.x.  .x.x.x.x  ..x.x.x.  .x.x.x.x
    15  ..x.x.x.  x.x.x.x.  .x.x.x.x  .x.x.x.x
    16  .x.x.x.x  .x.x.x.x  .x.x.x.x  .x.x.x.x
    17  .x.x.x.x  .x.x.x.x  x.x.x.x.  x.x.x.xx
    18  .x.x.x.x  x.x.x.xx  .x.x.x.x  x.x.x.xx
    19  .x.x.xx.  x.xx.x.x  x.x.xx.x  .xx.x.xx
    20  .x.xx.xx  .x.xx.xx  .x.xx.xx  .x.xx.xx
    21  .x.xx.xx  .xx.xx.x  x.xx.xx.  xx.xx.xx
    22  .xx.xx.x  x.xx.xxx  .xx.xx.x  x.xx.xxx
    23  .xx.xxx.  xx.xxx.x  x.xxx.xx  .xxx.xxx
    24  .xxx.xxx  .xxx.xxx  .xxx.xxx  .xxx.xxx
    25  .xxx.xxx  x.xxx.xx  xx.xxx.x  xxx.xxxx
    26  .xxxx.xx  xx.xxxxx  .xxxx.xx  xx.xxxxx
    27  .xxxxx.x  xxxx.xxx  xxx.xxxx  x.xxxxxx
    28  .xxxxxxx  .xxxxxxx  .xxxxxxx  .xxxxxxx
    29  .xxxxxxx  xx.xxxxx  xxxxx.xx  xxxxxxxx
    30  .xxxxxxx  xxxxxxxx  .xxxxxxx  xxxxxxxx
    31  .xxxxxxx  xxxxxxxx  xxxxxxxx  xxxxxxxx
    32  xxxxxxxx  xxxxxxxx  xxxxxxxx  xxxxxxxx
    """,
    16: """
    1   ........  .......x
    2   .......x  .......x
    3   .....x..  ..x....x
    4   ...x...x  ...x...x
    5   ...x..x.  .x..x..x
    6   ..x..x.x  ..x..x.x
    7   ..x.x.x.  .x.x.x.x
    8   .x.x.x.x  .x.x.x.x
    9   .x.x.x.x  x.x.x.xx
    10  .x.xx.xx  .x.xx.xx
    11  .xx.xx.x  x.xx.xxx
    12  .xxx.xxx  .xxx.xxx
    13  .xxxx.xx  xx.xxxxx
    14  .xxxxxxx  .xxxxxxx
    15  .xxxxxxx  xxxxxxxx
    16  xxxxxxxx  xxxxxxxx
    """,
}


@pytest.mark.parametrize("length", CHARTS)
def test_the_impulse_chart(length):
    for speed, *quarters in rows(CHARTS[length]):
        moves = [moves_on(int(speed), impulse, length) for impulse in range(1, length + 1)]
        assert moves == [mark == "x" for mark in "".join(quarters)], speed


@pytest.mark.parametrize(
    ("speed", "impulses"),
    [(0, []), (1, [32]), (5, [7, 13, 20, 26, 32]), (9, [4, 8, 11, 15, 18, 22, 25, 29, 32])],
)
def test_a_ship_must_move_on_each_impulse_of_its_speed(speed, impulses):
    battle = under_way(speed=speed)
    moved = []
    for impulse in range(1, 33):
        before = battle.where("Anvil")
        battle.run_to(1, impulse + 1)
        moved += [impulse] * (battle.where("Anvil") != before)
    assert moved == impulses


def test_a_ship_cannot_steer_between_its_moves():
    battle = under_way(speed=5)
    battle.run_to(1, 2)
    turn = pb.Movement(manoeuvres=[pb.Manoeuvre(ship="Anvil", steer=pb.STEER_LEFT)])
    with illegal("impulse-chart", "next moves on impulse 7"):
        battle.send("Blue", order=pb.Order(prompt=battle.asked("Blue").prompt.id, move=turn))
