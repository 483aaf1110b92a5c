import re

from tests.cli.playing import BLUE, asked


def test_a_pass_runs_to_a_turn_and_keeps_some_questions(salvage):
    assert "question is fly, salvo" in salvage.refusal("pass --ask tac")
    assert "passing until T3, but not when it is time to send" in salvage(
        "pass --until 3 --ask board"
    )
    salvage("order default")
    salvage(f"prompt {BLUE}")
    told = salvage(f"order default {BLUE}")
    assert "Anvil flies straight on" in told
    assert "drifts" not in told
    assert "Derelict 1 drifts" in salvage("history")
    assert asked(salvage) == "QUESTION_BOARDING"


def test_typing_the_examples_against_a_bot_plays_a_game_to_its_end(online):
    cli = online
    cli("new Yard --scenario grave-yard --as Red --bots 1 --turns 4")
    cli("muster Rookery 'False Lantern' Limpet")
    cli("muster 'Lee Shore' --for Bot1")
    told = cli("start --wait")
    while examples := re.findall("^  starledger (order .*)", told, re.MULTILINE):
        for example in examples[:-1] if "to write orders" in told else examples[:1]:
            cli(f"{example} --more")
        told = cli(f"order {'seal' if examples[1:] else 'default'} --wait")
    assert "Final." in told


def test_the_bot_can_play_ones_own_seat(online):
    online("new Yard --scenario grave-yard --as Red --bots 1 --turns 2")
    online("muster Mudlark")
    online("muster Limpet --for Bot1")
    online("start")
    assert online.json("bot")["final"]
    assert re.search(r"Mudlark flies [PS+-]", online("history"))


def test_a_plain_pass_asks_when_needed_and_a_timed_one_says_what_it_gives_up(salvage):
    assert "hold their fire and send no boarders" in salvage("pass --until 3")
    assert "asks when you are needed" in salvage("pass")
