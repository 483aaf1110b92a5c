import re

from tests.cli.playing import BLUE


def test_a_ruling_outranks_fast_play(online):
    told = online("new --scenario fleet-battle --fast-play --ruling turns=counted --turns 3")
    assert "starledger muster" in told
    setup = online.json("status")["game"]["setup"]
    rulings = [setup["rulings"][name] for name in ("impulses", "turns", "energy-form")]
    assert (rulings, setup["turn_limit"]) == (["16", "counted", "cadet"], 3)


def test_a_fleet_is_mustered_from_counts_files_names_and_refits(battle):
    cli = battle(
        "2xArchitrave examples/heron.toml --name A --name B --refit Plus --refit b=flagship "
        "--hex 0505 --facing c --side West",
        "Satchel",
        start=False,
    )
    assert "Red must accept Green" in cli.attempt("muster Inkwell --for Green --side west").err
    assert "Red must muster again" in cli.refusal("start")
    cli("muster")
    cli("muster Satchel --for Gold")
    cli("muster --withdraw --for Gold")
    assert [each["name"] for each in cli.json("board")["seats"]] == ["Red", "Blue", "Green"]
    ships = [each for muster in cli.json("board")["musters"] for each in muster["hex"]["ships"]]
    assert [(s["name"], s["design"]["bpv"], s["hex"], s["facing"]) for s in ships[:3]] == [
        ("A", 137, "0505", "C"),
        ("B", 150, "", "C"),
        ("Heron", 131, "", "C"),
    ]
    assert "Waiting for the host to start" in cli("board")
    assert "invite --seat Green" in cli.attempt("start").err
    assert re.search(r"Green +West", cli("standings"))
    assert "West" not in cli("games --mine")


def test_somebody_with_two_seats_musters_and_plays_either(online):
    code = online.json("new --scenario fleet-battle")["invitation_code"]
    for name in ("Red", "Blue"):
        online(f"join {code} {name}")
    for name in ("Red", "Blue"):
        online(f"muster Inkwell --for {name}")
    assert "Blue is to allocate" in online("start")
    assert "order default --for Red" in online("prompt --for red")
    assert "Waiting for Blue" in online("order default --for red")


def test_a_refusal_before_the_start_says_why(battle):
    battle("Inkwell", "Satchel", start=False).refuses(
        {
            "new --scenario chess": "no scenario",
            "new --fast-play": "--impulses 16",
            "new --turns 3": "Only a refereed game",
            "muster Inkwel": 'Did you mean "Inkwell"?',
            "muster 999999xInkwell": "The limit is",
            "muster nowhere.toml": "Cannot read",
            "muster Inkwell --name A --name B": "2 times, for 1 ship",
            "muster Inkwell --refit Gilding": 'Choose from "Prize day"',
            "muster Inkwell --refit 'Z=Prize day'": "No ship is given",
            "muster Inkwell --withdraw": "takes no ships",
            "muster --name A": "all of its ships again",
            "start --no-terrain": "no arena to set up",
            "muster Inkwell --hex 9999": "not a hex",
            "muster Inkwell --for Blue": "holds their own seat",
            f"start {BLUE}": "Only a host or referee",
            "order default": "Waiting for the host to start",
            "pass": "not started",
            "board --ship Inkwell": "No ship on the map",
        }
    )


def test_the_host_musters_for_a_bot_in_a_fleet_battle(online):
    online("new --scenario fleet-battle --as Red")
    assert "--for Bot1" in online.attempt("add-bot").err
    online("muster Inkwell")
    online("muster Copybook --for Bot1")
    assert "Red is to allocate" in online("start")
    assert "Nobody leaves" in online.refusal("retire")
