from tests.cli.grave_yard.ships import piece
from tests.cli.playing import BLUE, run_to, tried


def test_pulsers_are_set_at_the_muster(yard):
    settings = "--pulsers Wasp:pulser-2=close --pulsers long"
    cli = yard(f"'Sea Nettle' 'Sea Nettle' Limpet --name Wasp --name Bee {settings}", "Mudlark")
    assert "has no pulsers" in cli.refusal(f"muster Mudlark --pulsers long {BLUE}")
    assert "close, medium or long" in cli.refusal(f"muster 'Sea Nettle' --pulsers far {BLUE}")
    cli("start")
    run_to(cli, "PLOT")
    for ship, expected in {"Wasp": ["long", "close"], "Bee": ["long", "long"]}.items():
        assert [each["setting"] for each in piece(cli, ship)["sheet"]["systems"][:2]] == expected


def test_a_bolt_is_aimed_and_shot_at_and_its_launcher_rests_under_a_shroud(face_off):
    cli = face_off("'Paper Nautilus'", "'Shingle Bank'")
    sheet = cli("board --ship Anvil")
    assert sheet.index("Armour, layer 3") < sheet.index("Armour, layer 1")
    run_to(cli, "MISSILES")
    assert "a class 2 bolt that bursts on all within 6 MU" in cli("prompt")
    assert "launches Bolt-1 at (200, -5)" in cli("order salvo --at Brand")
    assert "scattergun-3 for one shot in the game" in cli(f"prompt {BLUE}")
    assert "A class 2 plasma bolt" in cli("board")
    (guard,) = tried(cli, f"defend {BLUE}")["defence"]["guards"]
    assert guard["weapons"] == ["scattergun-1"]
    assert "(bolt-defence)" in cli.refusal(f"order defend k-gun-3 {BLUE}")
    assert "can fire at Bolt-1" in cli.refusal(f"order defend k-guns {BLUE}")
    assert "off Bolt-1" in cli(f"order defend scatterguns {BLUE}")
    run_to(cli, "PLOT")
    assert "--shroud" in cli("prompt")
    assert "Resting: plasma-bolt-1" in cli("board")
    cli("order plot --shroud")
    cli(f"prompt {BLUE}")
    assert "Anvil raises its vapour shroud" in cli(f"order default {BLUE}")


def test_a_bare_defend_takes_no_scattergun_from_another_attacker(face_off, tmp_path):
    ship = 'name = "X"\nmass = 60\nhull = 20\nthrust = 4\nsystems = ["firecon", "2 {}"]'
    for kind in ("rack", "scattergun"):
        (tmp_path / kind).write_text(ship.format(kind))
    cli = face_off(tmp_path / "rack", tmp_path / "scattergun")
    run_to(cli, "MISSILES")
    cli("order salvo racks --at Brand")
    cli(f"prompt {BLUE}")
    guards = tried(cli, f"defend --at Salvo-2 {BLUE}")["defence"]["guards"]
    aimed = {each["target"]: each["weapons"] for each in guards}
    assert aimed == {"Salvo-1": ["scattergun-1"], "Salvo-2": ["scattergun-2"]}
