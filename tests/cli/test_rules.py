def test_the_rules_tables_need_no_server(cli):
    assert "hex/phaser-1" in cli("rules")
    assert "hex/" not in cli("rules --scenario grave-yard")
    assert ["0", *"987654"] in [line.split() for line in cli("rules phaser-1").splitlines()]
    assert [each["name"] for each in cli.json("rules photon")["tables"]] == ["hex/photon"]
    assert len(cli.json("rules phaser")["tables"]) == 5
    assert 'Did you mean "hellbore"' in cli.refusal("rules helbore")


def test_rulings_mark_those_of_a_refereed_game(cli):
    assert "(SG.73) [refereed games only]" in cli("rulings --all")
    marked = {
        each["name"]: each["refereed_only"] for each in cli.json("rulings")["spring-cleaning"]
    }
    assert (marked["redraws"], marked["tough-guy"]) == (True, False)


def test_the_main_rulings_come_first_and_the_rest_are_folded(cli):
    short = cli("rulings --scenario grave-yard")
    assert short.index("movement=vector") < short.index("rerolls=yes")
    assert "rerolls=no" not in short
    assert "rerolls=no" in cli("rulings --scenario grave-yard --all")
    whole = cli("rulings --scenario fleet-battle --all")
    (older,) = [x for x in whole.splitlines() if "electronic-warfare" in x and "older" in x]
    assert "electronic-warfare=off" in older
