from tests.cli.playing import BLUE, run_to, tried


def test_a_raider_doubles_its_engines_and_answers_ecm(battle):
    cli = battle("Prodigal --hex 2112 --facing D", "Balestra --name Bolt --hex 2114 --facing A")
    assert "--double left-warp for 12 more, right-warp for 12 more, impulse" in cli("prompt")
    [form] = tried(cli, "energy --double warp,impulse --ecm 1 --eccm 2")["energy"]["forms"]
    assert (form["ecm"], form["eccm"]) == (1, 2)
    assert form["doubled"] == ["left-warp", "right-warp", "impulse"]
    assert "Bolt can double no engine" in cli.refusal(f"order energy --double warp {BLUE}")
    cli("order energy --speed 0 --double left-warp")
    cli(f"order energy --speed 0 --ecm 4 {BLUE}")

    run_to(cli, "ACTIVITY")
    assert "Prodigal's beams need a roll of 4 or less against Bolt" in cli("prompt")
    assert "left-warp doubled" in cli("board")
    cli("order switch --eccm 1 --ecm 0")
    run_to(cli, "FIRE")
    assert "ECM adds to Prodigal's rolls: 1 against Bolt" in cli("prompt")
