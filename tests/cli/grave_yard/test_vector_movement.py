import re

import pytest

from tests.cli.playing import overrule, tried


@pytest.fixture
def coasting(placed):
    """Anvil has thrust 8. It goes north at 5, and faces east."""
    cli = placed("Jackdaw --name Anvil", "Mudlark", "--ruling movement=vector", Anvil="0,-10 12 5")
    overrule(cli, "Anvil --facing 3")
    return cli


def test_a_vector_order_is_written_previewed_and_shown(coasting):
    told = coasting("prompt")
    assert "course 12, velocity 5, facing 3. Thrust 8, and 4 thruster points." in told
    assert "TP3, MD8 to (0, 3), course 12, velocity 13, facing 12" in told
    told = coasting("order plot Anvil tp1 MD4 --dry-run")
    assert "Anvil ends at (3.5, -3), course 12.9, velocity 8, facing 2." in told
    (order,) = tried(coasting, "plot MD4 PS1 --facing 2")["plot"]["ships"]
    assert order["move"] == "TP1, MD4, PS1"
    board = coasting("board")
    assert re.search(r"Crs +Face +Vel", board)
    assert re.search(r"Anvil .* 12 +3 +5 ", board)
    assert "A^>" in board
    coasting.refuses(
        {
            "plot P2+4": "Write parts such as TS2, MD4",
            "plot --course 3": "or give --facing",
            "plot TS1 --facing 2": "Write a rotation or give --facing",
            "plot --facing 13": "from 1 to 12",
            "plot": "such as TS2 MD4",
        },
        before="order",
    )
