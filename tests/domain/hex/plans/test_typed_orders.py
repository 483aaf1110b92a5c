"""Lines of the notation as the answer to one prompt."""

import pytest

from starledger import v1 as pb
from starledger.common.refusal import Refusal
from starledger.scenarios import scenario_of
from tests.support.battle import design, face_off
from tests.support.plans import by_post
from tests.support.refereed import illegal


def read(battle, text, onto=None, fill_in=False):
    game, prompt = battle.game, battle.asked("Blue").prompt
    request = pb.ReadOrderRequest(text=text, order=onto, fill_in=fill_in)
    return scenario_of(game).rules(game.rulings).read_order(game.known_to("Blue"), prompt, request)


def lines(battle, order):
    return scenario_of(battle.game).rules(battle.game.rulings).order_lines(order)


def fired(order):
    return [weapon for shot in order.fire.shots for weapon in shot.weapons]


def test_electronic_warfare_and_doubling_are_read_and_written_back():
    battle = face_off(design(engine_doubling=True))
    order = read(battle, "speed 31, double warp impulse, ecm 4, eccm 2")
    [text] = lines(battle, order)
    assert text == (
        "Anvil: speed 31, ecm 4, eccm 2, double left-warp, double right-warp, double impulse"
    )
    assert read(battle, text) == order


def ready_to_fire(*weapons, capacitor, distance=4):
    """In turn 2, with so much put back into a capacitor that turn 1 emptied."""
    battle = face_off(design(*weapons), distance=distance)
    battle.allocate()
    names = " ".join(battle["Anvil"].design.weapons)
    battle.fire("Anvil", names, "Brand", dice=[6] * len(weapons))
    battle.allocate(Anvil={"phasers": capacitor})
    battle.wait_for(pb.QUESTION_FIRE, "Anvil")
    return battle


@pytest.mark.parametrize(
    ("distance", "expected"),
    [
        # At range 1 a phaser-3 does nearly 4 for half a point, and a phaser-1 about 5 for a whole.
        (1, ["ph2", "ph3"]),
        # At range 5 a phaser-3 does a third of a point, and a phaser-1 three and a half.
        (5, ["ph1"]),
    ],
)
def test_the_capacitor_goes_to_the_phasers_that_do_most_for_it(distance, expected):
    battle = ready_to_fire("phaser-1", "phaser-3", "phaser-3", capacitor="1", distance=distance)
    assert fired(read(battle, "fire all")) == expected


def test_only_a_phaser_that_is_named_draws_on_the_batteries():
    battle = ready_to_fire("phaser-1", "phaser-1", capacitor="1")
    assert fired(read(battle, "fire ph1 ph2")) == ["ph1", "ph2"]
    with illegal("capacitor", "Name a phaser"):
        read(battle, "fire ph2; fire phasers")


def test_a_plan_keeps_within_the_capacitor_too():
    battle = by_post(design("phaser-1", "phaser-1"), at="2017")
    for turn, recharge in enumerate(("", "1"), 1):
        battle.allocate(Anvil={"phasers": recharge})
        battle.file("Blue", "1: fire all")
        battle.run_to(turn, 5)
    assert battle.volleys() == [("1.1", "Brand", "ph1 ph2"), ("2.1", "Brand", "ph1")]


def test_filling_in_keeps_the_order_and_spends_what_it_left():
    battle = ready_to_fire("phaser-1", "phaser-1", "phaser-1", capacitor="2")
    whole = read(battle, "fire all", read(battle, "fire ph3"), fill_in=True)
    assert fired(whole) == ["ph3", "ph1"]
    assert read(battle, "fire all", whole, fill_in=True) == whole


def test_filling_in_passes_over_a_ship_with_nothing_to_fire():
    battle = by_post(design("phaser-1"), start=False, pacing=pb.PACING_UNSPECIFIED)
    battle.place("Blue", "Kiln", design("plasma-F FP"), "2120").start()
    battle.wait_for(pb.QUESTION_FIRE, "Anvil")
    order = read(battle, "Kiln: fire all; Anvil: fire all", fill_in=True)
    assert lines(battle, order) == ["Anvil: fire ph1 at Brand"]


@pytest.mark.parametrize("text", ["9: fire ph1", "always fire ph1", "break within 3"])
def test_an_order_has_nothing_for_later(text):
    with pytest.raises(Refusal, match="for this prompt alone"):
        read(ready_to_fire("phaser-1", capacitor="1"), text)


def test_a_step_for_another_kind_of_prompt_is_refused():
    with illegal("sequence", "It is time to choose fire"):
        read(ready_to_fire("phaser-1", capacitor="1"), "slip left")
    with pytest.raises(Refusal, match="This is an energy form"):
        read(face_off(), "fire all at Anvil")


def test_an_energy_form_reads_back_from_its_lines():
    battle = face_off(design("photon FA", "photon FA"))
    order = read(battle, "speed 8, arm photon1 overload, reinforce 1 3, tractors 2, guard bridge")
    [form] = order.energy.forms
    assert (form.speed, form.specific_reinforcement[0], form.tractors) == (8, 3, 2)
    assert read(battle, "\n".join(lines(battle, order))) == order
