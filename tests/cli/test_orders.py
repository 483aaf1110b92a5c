import shlex

import pytest

from tests.cli.playing import BLUE, asked, run_to, tried


def shots(cli, line):
    return [(shot["weapons"], shot["target"]) for shot in tried(cli, line)["fire"]["shots"]]


@pytest.fixture
def squadron(battle):
    """Red has a photon ship and a plasma ship, and Blue two with drones."""
    return battle(
        "Architrave Athanor --name Anvil --name Kiln --hex 2112,2212 --facing D",
        "2xBalestra --name Bolt --name 'Old Dart' --hex 2116 --hex 2216 --facing A",
    )


def test_a_bad_order_is_refused_with_its_cause_and_seals_nothing(duel):
    duel.refuses(
        {
            "energy Bolt": '"Bolt" is not one of Red',
            "energy --arm ph9=overload": "Anvil's ph9",
            "energy --arm lance=off": 'photon4, not "lance"',
            "energy --arm photon1=hot": 'found "hot"',
            "energy --reinforce 7=1": "a shield from 1 to 6",
            "energy --reinforce 4": "whole number for shield #4",
            "energy --reinforce 1=lots": "whole number",
            "energy --phasers heaps": "not an amount",
            "energy --shields half": '"shields minimum" or',
            "energy --speed 40": "from 0 to 31",
            "energy --speed 99999999999": "from 0 to 1,000",
            "move left": "Use `order energy` or `order default`",
            "''": "The order is empty",
            "speed 8": "put quotes round",
            "'3: speed 4'": "for this prompt alone",
            "seal": "drafted nothing",
            "default --prompt 3": "Prompt 3 is not open",
            "default --for Blue": "Only a referee",
            "default --for Nobody": "Nobody",
            "handover drone-1": "either --to SHIP or --release",
            "fire all --suicide --overload": "either --overload or --suicide",
        },
        before="order",
    )
    assert asked(duel) == "QUESTION_ENERGY"


def test_an_order_never_answers_a_prompt_that_was_not_shown(duel, referee):
    referee()
    duel("override Bolt --hex 2113 --reason Slip --profile ref")
    duel("board")
    assert "not seen prompt" in duel.refusal("order energy --speed 9 --json")
    refused = duel.attempt("order energy --speed 9")
    assert refused.status == 1
    assert "put in 2113" in refused.out
    assert duel.json("board")["prompts"][0]["prompt"]["answered"] is False
    assert "Anvil: speed 9" in duel("order energy --speed 9")


def test_a_change_of_mind_that_comes_too_late_is_not_applied_to_the_next_prompt(duel):
    duel("order energy --speed 9")
    duel(f"order default {BLUE}")
    assert "not seen prompt" in duel.refusal("order default")


def test_a_script_names_the_prompt_instead(duel, referee):
    referee()
    number = duel.json("board")["prompts"][0]["prompt"]["id"]
    assert "no seat" in duel.refusal("order default --profile ref")
    duel(f"order energy --speed 7 --for red --prompt {number} --profile ref")
    assert "Anvil: speed 7" in duel("prompt")


def test_a_draft_holds_the_game_until_the_last_ship_has_its_order(squadron):
    squadron(f"order default {BLUE}")
    assert "Say which ship: Anvil or Kiln" in squadron.refusal("order energy --speed 3")
    squadron("order energy anvil --speed 3 --more")
    squadron("order energy anvil --speed 4 --more")
    squadron("order energy anvil --speed 9 --dry-run")
    assert "Drafted:\n  Anvil: speed 4" in squadron("prompt")
    assert "You have a draft" in squadron.refusal("pass")
    told = squadron("order energy Kiln --speed 5")
    assert "Anvil is at speed 4" in told
    assert "Kiln is at speed 5" in told
    assert "Drafted" not in told


def test_an_order_adds_to_what_is_sealed_unless_it_starts_afresh(squadron):
    def ships(line):
        sealed = squadron.json(f"order {line}")["prompt"]["sealed"]
        return [each["ship"] for each in sealed.get("energy", {}).get("forms", [])]

    squadron("order energy Anvil --more")
    assert ships("seal") == ["Anvil"]
    assert ships("energy Kiln") == ["Anvil", "Kiln"]
    assert ships("energy Kiln --afresh") == ["Kiln"]
    assert ships("default") == []


def test_a_draft_lapses_with_its_prompt(squadron, referee):
    referee()
    squadron("order energy Anvil --speed 3 --more")
    squadron("override Bolt --facing B --reason Slip --profile ref")
    assert squadron.json("prompt")["draft"] is None


def test_ships_are_steered_in_pairs_of_words(squadron):
    squadron("order energy Anvil --speed 20 --hets 1 --more")
    squadron("order energy Kiln --speed 20")
    run_to(squadron, "MOVE")
    assert "then its way" in squadron.refusal("order move Anvil left Kiln")
    assert 'found "port"' in squadron.refusal("order move Anvil port")
    assert tried(squadron, "move anvil HET=b")["move"]["manoeuvres"][0]["het"] == "B"
    told = squadron("order move Anvil left Kiln slip-right") + squadron(f"pass {BLUE}")
    assert "Anvil moves to 2212 facing C" in told
    assert "Kiln moves to 2113 facing D" in told


def test_drones_are_launched_handed_over_and_released(squadron):
    run_to(squadron, "ACTIVITY", BLUE)
    assert "Name the target: Anvil or Kiln" in squadron.refusal(f"order launch Bolt rack1 {BLUE}")
    squadron(f"order launch Bolt racks --at kiln --drone i-m --facing b --more {BLUE}")
    assert "type I-M" in squadron(f"order decelerate 'old dart' --shields 6,1 {BLUE}")
    squadron("prompt")
    told = squadron("order launch Kiln plasma1 --at Bolt --pseudo")
    assert "[secret: Red] 1.1 plasma-1 is a decoy" in told
    assert "Old Dart announces an emergency deceleration" in told
    assert "chases Kiln" not in told
    assert "decoy" not in squadron(f"board {BLUE}")

    run_to(squadron, "ACTIVITY", BLUE)
    released = tried(squadron, f"handover drone-2 --release {BLUE}")["activity"]["handovers"]
    assert released == [{"seeker": "drone-2", "ship": ""}]
    squadron(f"order handover drone-2 --to 'Old Dart' {BLUE}")
    run_to(squadron, "FIRE")
    assert "chasing Kiln, guided by Old Dart" in squadron(f"board {BLUE}")


def test_a_weapon_that_is_named_again_changes_its_target(squadron):
    run_to(squadron, "FIRE")
    squadron("order fire Anvil ph1 ph2 --at Bolt --more")
    assert shots(squadron, "fire Anvil PH2 --at 'old dart'") == [
        (["ph1"], "Bolt"),
        (["ph2"], "Old Dart"),
    ]
    assert len(shots(squadron, "fire Kiln ph1 --at Bolt")) == 2


def test_a_kind_stands_for_the_weapons_that_bear_and_all_spares_plasma(squadron):
    run_to(squadron, "FIRE")
    photons = [f"photon{number}" for number in range(1, 5)]
    assert shots(squadron, "fire Anvil photons --at Bolt") == [(photons, "Bolt")]
    [(everything, _)] = shots(squadron, "fire Kiln all --at Bolt")
    assert {name.rstrip("0123456789") for name in everything} == {"ph"}
    assert "plasma1" in shots(squadron, "fire Kiln plasma --at Bolt")[0][0]
    assert "Say which weapons" in squadron.refusal("order fire Anvil --at Bolt")
    assert "not an enemy" in squadron.refusal("order fire Anvil all --at Kiln")


def test_a_volley_has_only_the_phasers_that_the_capacitor_can_pay_for(battle):
    """An Urchin has three phaser-1s, which cost 1 a shot, and batteries that could pay."""
    cli = battle("Urchin --hex 2112 --facing D", "Balestra --name Bolt --hex 2116 --facing A")
    cli(f"order energy --speed 0 {BLUE}")
    cli(f"pass {BLUE}")
    cli("order energy --speed 0")
    run_to(cli, "FIRE")
    assert cli("order fire phasers").count("(phaser-1)") == 3
    cli("pass")
    cli("order energy --speed 0 --phasers 2")
    cli(f"prompt {BLUE}")
    run_to(cli, "FIRE")
    [(everything, _)] = shots(cli, "fire all")
    assert [each for each in everything if each[2:].isdigit()] == ["ph1", "ph2"]


def test_an_order_takes_the_lines_of_a_plan(squadron):
    squadron(f"order default {BLUE}")
    told = squadron("order 'Anvil: speed 8, arm photons overload' 'Kiln: speed 5'")
    assert "Anvil is at speed 8" in told
    assert "Kiln is at speed 5" in told
    run_to(squadron, "FIRE")
    squadron("order fire Kiln ph1 --at Bolt --more")
    assert shots(squadron, "'Anvil: fire ph1 at Old Dart; fire ph2 at Bolt'") == [
        (["ph1"], "Bolt"),
        (["ph1"], "Old Dart"),
        (["ph2"], "Bolt"),
    ]


def test_a_phaser_g_splits_its_shots_and_hellbores_choose_their_mode(battle):
    cli = battle("Billhook --hex 2112 --facing D", "2xSatchel --hex 2114 --hex 2115")
    cli("order energy --speed 0")
    run_to(cli, "FIRE")
    options = cli.json("prompt")["prompt"]["hex"]["shots"]
    gatling = next(w for o in options for w in o["shot"]["weapons"] if o["energy"] == "0.25")
    cli(f"order fire {gatling} {gatling} {gatling} --at Satchel --more")
    split = shots(cli, f"fire {gatling} {gatling} --at 'Satchel 2'")
    assert split == [([gatling] * 2, "Satchel"), ([gatling] * 2, "Satchel 2")]
    for line in ("hellbores --direct --second-option", "fusion1 --overload"):
        weapon, *flags = line.split()
        told = cli(f"order fire {line} --at Satchel --afresh --dry-run")
        assert weapon.rstrip("s") in told
        assert all(flag.removeprefix("--") in told for flag in flags)


def test_every_command_that_a_prompt_offers_is_accepted(squadron):
    offered = set()
    for _ in range(11):
        who = "" if asked(squadron) else BLUE
        lines = [each for each in squadron(f"prompt --all {who}").splitlines() if " order " in each]
        commands = [shlex.split(each)[1:] for each in lines if each.startswith("  starledger")]
        for words in commands:
            squadron(f"{shlex.join(words)} --dry-run {who}")
            offered.add("move" if ":" in words[1] else words[1])
        squadron(f"{shlex.join(commands[0 if 'launch' in commands[0] else -1])} {who}")
    assert offered >= {"energy", "move", "launch", "decelerate", "handover", "fire", "switch"}


def test_a_shotgun_is_given_one_target_at_a_time(battle):
    cli = battle(
        "Blowpipe --name Anvil --hex 2112 --facing D",
        "2xBalestra --name Bolt --name Dart --hex 2116 --hex 2218 --facing A",
    )
    cli("order energy --arm plasma1=shotgun --speed 0")
    run_to(cli, "ACTIVITY")
    assert "as a shotgun for up to 5 of them" in cli("prompt")
    cli("order launch plasma1 --at Dart --more")
    launches = tried(cli, "launch plasma1 --at Bolt")["activity"]["launches"]
    assert [each["target"] for each in launches] == ["Dart", "Bolt"]
