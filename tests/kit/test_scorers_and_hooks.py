"""What a package can do that the example does not."""

from dataclasses import replace
from decimal import Decimal

import pytest

from starledger import kit
from starledger import v1 as pb
from starledger.app.offline.simulation import bot_match
from starledger.app.reading import views
from starledger.app.verifying.verification import verify_export
from starledger.client.facts import adjust, custom, destroyed, hit, join, launch
from starledger.domain.hex.house_rules import FAST_PLAY
from starledger.scenarios import SCENARIOS
from tests.support.forgery import bodies_of
from tests.support.table import Table, refused, strike

DIG = kit.Happening("dig", "{player} digs {tons} tons", numbers=["tons"])


@pytest.fixture
def offer(monkeypatch):
    def install(score, **more):
        made = kit.scenario(
            "mine",
            title="Mine",
            description="",
            scorers={1: score},
            awards={"damage": "Pay"},
            happenings=[DIG],
            **more,
        )
        package = pb.ScenarioPackage(name="mine", version="1", title="Mine")
        monkeypatch.setitem(SCENARIOS, "mine", replace(made, package=package))

    return install


@pytest.fixture
def table_with(offer):
    def begin(score, rules="", **more):
        offer(score, **more)
        table = Table(scenario="mine", rules=rules)
        table.report(launch("Red", "Anvil", 100), launch("Blue", "Bishop", 50, boxes=20))
        return table

    return begin


def pay_by_the_ton(entry):
    if entry.happening == "dig":
        entry.award("damage", entry.player, entry.doers[entry.player]["tons"])


def test_awards_by_one_rule_are_rounded_and_added_up_so_that_they_can_be_corrected(table_with):
    def score(entry):
        if entry.happening == "dig":
            entry.award("damage", "red", Decimal(10) / 3, "a third of 10")
            entry.award("damage", "Red", 2)
            entry.award("damage", "Blue", 5)
            entry.award("damage", "Blue", -5)

    table = table_with(score)
    _, paid = table.send(report=custom("dig", "Red", tons=1))
    award = paid.points_awarded
    assert (award.points, award.custom.text) == ("5.3333", "a third of 10; a flat 2")
    table.amend(strike(award.fact))
    assert table.totals == {"Red": 0, "Blue": 0}


def test_a_volley_is_shared_out_and_a_loss_is_the_doing_of_whoever_hit_last(table_with):
    seen = []

    def score(entry):
        seen.append((dict(entry.doers), entry.ship and entry.ship.departure.fate, len(entry.ships)))

    table = table_with(score)
    table.report(join("Gold"), hit("Bishop", {"Red": 6, "Gold": 3}, internals=9))
    table.report(destroyed("Bishop"))
    red, gold = ({"shields": 0, "internals": each, "weapons": 0} for each in (6, 3))
    assert seen[-2:] == [
        ({"Red": red, "Gold": gold}, pb.FATE_UNSPECIFIED, 2),
        ({"Red": {}, "Gold": {}}, pb.FATE_DESTROYED, 1),
    ]


def test_a_scorer_changes_nothing_but_its_notes(table_with):
    def score(entry):
        for message in filter(None, (entry.fact, entry.ship, *entry.ships, *entry.players)):
            message.Clear()
        if entry.notes.pop("owed", None) is None:
            entry.notes["owed"] = "yes"
        if entry.happening == "dig":
            entry.refuse("Not here.")

    table = table_with(score)
    assert table.game.card.notes == {}
    assert table.report(adjust("Red", 2)) == [("Red", "by hand", 2)]
    with refused("IMPOSSIBLE", "Not here."):
        table.report(custom("dig", "Red", tons=1))
    assert (table.ship("Bishop").bpv, table.game.card.notes) == (50, {"owed": "yes"})
    assert verify_export(table.export(), [], "", deep=True).deep


@pytest.mark.parametrize(
    ("notes", "limit"),
    [({str(n): "x" for n in range(1_001)}, "1,000 notes"), ({"a": "x" * 201}, "200 characters")],
)
def test_notes_have_limits(table_with, notes, limit):
    with refused("OVER_LIMIT", limit):
        table_with(lambda entry: entry.notes.update(notes))


def test_an_award_with_a_built_in_awards_name_can_be_switched_off(table_with):
    table = table_with(pay_by_the_ton, 'name = "Unpaid"\nextends = "mine"\noff = ["damage"]')
    assert table.report(custom("dig", "Red", tons=4)) == []


def test_sides_can_pool_their_points(table_with):
    table = table_with(pay_by_the_ton, victory=pb.Victory(by_side=True))
    table.report(join("Red", side="North"), join("Gold", side="North"))
    for player, tons in (("Red", 2), ("Gold", 2), ("Blue", 3)):
        table.report(custom("dig", player, tons=tons))
    assert views.standings(table.game).winners == ["Red", "Gold"]


def events_under(offer, hooks, turns=1, **more):
    def idle(seed):
        return lambda view, asked: pb.Order(prompt=asked.prompt.id)

    offer(pay_by_the_ton, hooks={1: hooks}, bot=idle, **more)
    match = bot_match("mine", FAST_PLAY, players=3, ships=1, turns=turns, seed=1)
    match.play()
    assert verify_export(b"".join(match.local.export()), [], "", deep=True).deep
    return [event for body in bodies_of(match.local.commits) for event in body.events]


def test_the_last_turn_ends_like_any_and_a_hooks_dice_are_in_the_record(offer):
    class Payday(kit.Hooks):
        def turn_ends(self, battle):
            battle.report("dig", player="Red", tons=battle.roll(2) + int(battle.value("extra")))

    events = events_under(offer, Payday(), turns=2, values={"extra": kit.Value(100, "More")})
    digs = [(x.rolls, x.fact_recorded.fact) for x in events if x.fact_recorded.fact.custom.name]
    assert [(fact.at.turn, fact.at.impulse) for _, fact in digs] == [(1, 16), (2, 16)]
    for (roll,), fact in digs:
        assert fact.custom.numbers["tons"] == sum(roll.faces) + 100


def test_a_hook_can_wreck_a_ship_send_one_away_and_bring_on_terrain(offer):
    class Storm(kit.Hooks):
        def impulse_ends(self, battle):
            red, blue, gold = (battle.ships * 3)[:3]
            if battle.impulse == 2:
                battle.fill([gold.hex], pb.TERRAIN_NEBULA)
            if battle.impulse == 3:
                for _ in range(2):
                    battle.damage(red, 1_000)
                    battle.disengage(blue)

    events = events_under(offer, Storm())
    facts = [x.fact_recorded.fact for x in events if x.fact_recorded.fact.at.impulse == 3]
    kinds = [fact.WhichOneof("happening") for fact in facts]
    assert [each for each in kinds if each in ("destroyed", "disengage")] == [
        "destroyed",
        "disengage",
    ]
    assert any(piece.space.zones for event in events for piece in event.changes.pieces)
    assert events[-1].game_ended.cause == "Only Gold is left on the map."


def test_a_hook_can_end_the_game(offer):
    class Curfew(kit.Hooks):
        def why_over(self, battle):
            return "It is late." if battle.impulse == 5 else ""

    last = events_under(offer, Curfew())[-1]
    assert (last.game_ended.cause, last.at.impulse) == ("It is late.", 5)
