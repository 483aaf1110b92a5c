from tests.cli.playing import BLUE, run_to, tried
from tests.cli.test_activities import both, examples_are_legal


def test_a_field_is_announced_and_drawn_and_a_ppd_is_overloaded(battle):
    cli = battle("Tocsin --hex 2112 --facing D", "Carillon --hex 2118 --facing A")
    assert "has room for 0" in cli.refusal("order energy --arm esg1=2")
    both(cli, "energy --speed 0", "energy --speed 0 --arm ppd1=overload:2")
    run_to(cli, "ACTIVITY")
    assert "announce esg1, of strength 20/18/17/15" in cli("prompt")
    assert "esg" in examples_are_legal(cli)
    assert "either --radius" in cli.refusal("order esg")
    assert len(tried(cli, "esg esg1 esg2 --radius 3")["activity"]["spheres"]) == 2
    both(cli, "esg --radius 1")
    assert cli("board").count(",,") == 6 + 1
    assert cli(f"board {BLUE}").count(",,") == 36 + 1
    assert "announced at radius 1" in cli("board --ship Tocsin")

    both(cli, "default", "fire ppd1")
    board = cli("board")
    assert "esg1 field forms at 1.5" in board
    assert "ppd1 pulsing at Tocsin (1 of 5 fired" in board
    cli("pass --until 1.6")
    cli(f"pass --until 1.6 {BLUE}")
    assert cli(f"board {BLUE}").count("()") == 6 + 1
