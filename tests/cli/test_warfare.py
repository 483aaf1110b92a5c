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
    asked = " ".join(cli("prompt").split())
    assert "Prodigal's beams need a roll of 4 or less against Bolt" in asked
    assert "meet Bolt's 4 ECM with 4 ECCM, from its batteries" in asked
    assert "left-warp doubled" in cli("board")
    cli("order switch --eccm 1 --ecm 0")
    run_to(cli, "FIRE")
    assert "ECM worsens Prodigal's rolls by 1 against Bolt" in cli("prompt")


def test_a_captain_is_told_what_built_in_ecm_does(battle):
    cli = battle("Cicada --hex 2112 --facing D", "Prodigal --hex 2116 --facing A")
    assert "Prodigal has 2 ECM just now. As much --eccm would cancel that." in cli("prompt")
    cli("order energy --speed 0")
    cli(f"order energy --speed 0 {BLUE}")
    run_to(cli, "ACTIVITY")
    assert "at Prodigal (ECM lets 92% through)" in " ".join(cli("prompt").split())
