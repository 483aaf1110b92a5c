import re

from tests.cli.playing import BLUE, asked, run_to, tried


def form(cli, lines):
    return tried(cli, f"energy {lines}")["energy"]["forms"][0]


def test_an_energy_order_with_no_lines_is_the_default_form(duel):
    default = duel.json(f"prompt {BLUE}")["prompt"]["default_order"]["energy"]["forms"][0]
    assert form(duel, BLUE) == default


def test_speed_that_is_left_out_gives_way_to_the_lines_that_are_given(duel):
    # Bolt makes 39, and pays 4 for its systems and 8 for its disruptors.
    assert form(duel, f"--reinforce 1=4 {BLUE}")["speed"] == 23
    assert form(duel, f"--arm disruptors=overload {BLUE}")["speed"] == 19
    assert form(duel, f"--arm all=off {BLUE}")["speed"] == 31


def test_the_batteries_pay_before_a_weapon_is_given_up_and_then_it_is_refused(duel):
    assert "draws 3 from" in duel.attempt(f"order energy --speed 30 --dry-run {BLUE}").err
    refusal = duel.refusal(f"order energy --speed 30 --general 4 {BLUE}")
    assert "Cut 3." in refusal
    assert 'arm it "off"' in refusal
    assert "loses the charge in photon1" in duel.attempt("order energy --arm photon1=off").err


def test_what_is_left_refills_the_phasers_and_then_the_batteries(duel):
    duel("order energy --speed 0")
    duel(f"order energy --speed 0 --general 30 {BLUE}")
    run_to(duel, "FIRE", BLUE)
    duel(f"order fire ph1 ph2 {BLUE}")
    duel("pass")
    duel(f"pass {BLUE}")
    assert asked(duel, BLUE) == "QUESTION_ENERGY"
    roomy, tight = form(duel, f"--speed 5 {BLUE}"), form(duel, f"--speed 5 --general 21 {BLUE}")
    assert (roomy["phasers"], roomy["recharge"]) == ("2", "3")
    assert (tight["phasers"], tight["recharge"]) == ("1", "")


def test_each_line_of_the_energy_form_can_be_typed(duel):
    for lines, field, value in [
        ("--reinforce 1=4,#6=2", "specific_reinforcement", [4, 0, 0, 0, 0, 2]),
        ("--general 2", "general_reinforcement", 2),
        ("--speed 12 --change 16=8", "speed_changes", [{"impulse": 16, "speed": 8}]),
        ("--hets 1", "hets", 1),
        ("--tacs 2", "speed", 0),
        ("--tacs 2", "warp_tacs", 2),
        ("--impulse-tac", "impulse_tac", True),
        ("--reverse --speed 0", "reverse", True),
        ("--shields minimum", "shields", "SHIELD_LEVEL_MINIMUM"),
        ("--no-fire-control", "fire_control_off", True),
        ("--battery 2 --reserve-warp 2", "reserve_warp", "2"),
        ("--battery 1 --recharge 1/2", "recharge", "1/2"),
        ("--self-destruct", "self_destruct", True),
        (
            "--arm all=off --arm Photon2=overload:1.5",
            "arming",
            [{"weapon": "photon2", "load": "LOAD_OVERLOAD", "overload": "1.5", "energy": 0}],
        ),
    ]:
        assert form(duel, lines)[field] == value, lines


def test_braking_can_be_left_unpaid(duel):
    duel("order energy --speed 2")
    duel(f"order energy --speed 0 {BLUE}")
    duel(f"pass {BLUE}")
    duel("pass")
    assert form(duel, "--reverse --braking-shortfall 1")["braking_shortfall"] == 1


def test_repairs_are_offered_and_can_be_ordered(duel, referee):
    referee()
    duel("override Anvil --mark shield-1=5,lab=2 --reason Mines --profile ref")
    duel("prompt")
    duel(f"prompt {BLUE}")
    duel("order energy --speed 0")
    duel(f"order energy --speed 0 {BLUE}")
    duel(f"pass {BLUE}")
    assert "repair points, toward: lab 5" in duel("pass")
    told = duel("order energy --repair-shield 1=2 --repair lab=4 --dry-run")
    assert "repair-shield 1 2, repair lab 4" in told
    assert ["damage", "control", "4"] in [line.split() for line in told.splitlines()]


def test_the_equipment_lines_of_the_energy_form(battle):
    cli = battle("Cutpurse", "Heddle")
    assert re.search("--cloak for .*--shuttle shuttle1", cli("prompt"), re.DOTALL)
    lines = "--tractors 2 --transporters 0.4 --cloak --probes 1 --guard bridge,ph1"
    [form] = tried(cli, f"energy {lines} --shuttle Shuttle1=suicide:2")["energy"]["forms"]
    assert [form[x] for x in ("tractors", "transporters", "cloak", "probes")] == [2, "0.4", True, 1]
    assert form["guards"] == ["bridge", "ph1"]
    assert form["shuttles"] == [{"shuttle": "shuttle1", "mission": "MISSION_SUICIDE", "energy": 2}]
    assert "arm caster1 3" in cli(f"order energy --arm caster1=3 --dry-run {BLUE}")
    assert "energy from 1 to" in cli.refusal(f"order energy --arm caster1=0 {BLUE}")
    assert '"weasel" or "off"' in cli.refusal("order energy --shuttle shuttle1=picnic")
    assert "being paid for" in cli.refusal("order energy --shuttle shuttle1=off")


def test_last_turns_form_can_be_sent_again(duel):
    duel("order energy --speed 0 --reinforce 1=5 --tractors 2")
    duel(f"order energy --speed 0 {BLUE}")
    run_to(duel, "FIRE", BLUE)
    assert re.search(r"Anvil \(4\): \d\.\d for \+0\.0", duel(f"prompt {BLUE}"))
    duel("pass")
    duel(f"pass {BLUE}")
    assert "Like last turn, with --again: speed 0" in duel("prompt")
    again = form(duel, "--again")
    assert (again["specific_reinforcement"][0], again["tractors"]) == (5, 2)
    assert 'either "again" or' in duel.refusal("order energy --again --speed 3")


def test_a_mixed_number_is_typed_and_read_as_one(duel):
    lines = "--speed 0 --battery '2 1/3' --reserve-warp '1 1/3'"
    assert form(duel, lines)["battery"] == "7/3"
    assert "draws 2 1/3 from" in duel.attempt(f"order energy {lines} --dry-run").err
