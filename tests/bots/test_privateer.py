"""The bot plays South, in positions that have one sensible answer."""

import pytest

from starledger import v1 as pb
from starledger.bots.player import as_command
from starledger.domain.scenarios.grave_yard.refereed.edges import yard_of
from starledger.scenarios.grave_yard.bot import Privateer
from tests.support.yard import Yard, boarded, design, hulk

BOARDER = design(thrust=6, marines=2)
GUNSHIP = design("beam 3 FP F FS", "beam 2 F FS AS A AP FP", "firecon", thrust=6)
SITTING_DUCK = design(points=900, thrust=0, marines=9)
TUG = design(mass=60, thrust=8, points=150)


class Drill(Yard):
    """The others take the default, unless the test gives an order."""

    bots = ("South",)

    def go(self):
        for prompt in [each for each in self.game.play.prompts.values() if not each.answered]:
            grant, command = self.grants[prompt.seat], pb.Command(order={"prompt": prompt.id})
            if prompt.seat in self.bots and prompt.question != pb.QUESTION_ENTRY:
                seen = self.prompted(prompt.seat)
                command = as_command(Privateer()(*seen), *seen)
            self.local.send(grant, command)

    def bot_order(self):
        return Privateer()(*self.prompted("South"))

    def holder(self, card):
        return self[self.derelict(card)].seat

    def targets(self):
        return {shot.target for shot in self.events("shot")} - {""}


def drill(anvil=BOARDER, at=(0, -2), course=9, velocity=8, tug=None, **rulings):
    return Drill(**rulings).place("South", "Anvil", anvil, at, course, velocity, tug=tug)


def alone(yard):
    """North is too far away to matter, and the derelicts that were not laid are gone."""
    return cleared(yard.place("North", "Brand", None, (900, 0)))


def cleared(yard):
    for ship in yard.start().battle_view.ships:
        if ship.at.x > 1000:
            yard.override(ship.name, destroy=True)
    return yard


def drifting(yard, card="AS", sheet=None, x=0):
    return yard.lay(card, sheet, (x, 0), velocity=8)


@pytest.mark.parametrize("velocity", [2, 7, 12])
@pytest.mark.parametrize(("thrust", "turns"), [(2, 9), (4, 5), (8, 4)])
def test_it_matches_and_boards_from_any_speed_of_entry(thrust, turns, velocity):
    yard = alone(drifting(drill(design(thrust=thrust), (-10, -24), 12, velocity)))
    yard.run_to(turns + 1)
    assert [each.player for each in yard.events("board")] == ["South"]


@pytest.mark.parametrize("thrust", [1, 2, 6])
def test_it_flies_a_prize_off_its_own_edge(thrust):
    yard = alone(drifting(drill(), sheet=design(thrust=thrust)))
    yard.run_to(16)
    assert yard.awards == [("South", "prize", 100)]


def test_it_turns_back_a_prize_that_is_drifting_to_the_wrong_edge():
    yard = alone(drill(course=12, velocity=3).lay("AS", None, (0, 0), 12, 3))
    yard.run_to(16)
    assert yard.awards == [("South", "prize", 100)]


def test_it_keeps_to_the_table_while_it_chases_along_an_edge():
    yard = alone(drill(at=(30, -8), course=6, velocity=14).lay("AS", None, (0, -23), 9, 8))
    while not yard.events("board"):
        assert "Anvil" in yard
        yard.go()


def test_it_goes_on_to_more_derelicts_while_it_has_parties():
    yard = drill(design(thrust=6))
    for card, x in (("AS", 0), ("2S", -20), ("3S", 20), ("4S", 60)):
        drifting(yard, card, x=x)
    alone(yard).run_to(25)
    assert yard.totals["South"] == 300


def test_it_prefers_the_derelict_of_more_mass():
    yard = drill(design(mass=20, thrust=6), (0, -12))
    drifting(yard, "AS", design(mass=20), x=-12)
    alone(drifting(yard, "2S", design(mass=120), x=12)).run_to(4)
    assert (yard.holder("AS"), yard.holder("2S")) == ("", "South")


def test_team_mates_take_a_derelict_each():
    yard, cutter = Drill(), design(mass=20, thrust=6)
    yard.bots = ("Ada", "Bob")
    for seat in yard.bots:
        yard.place(seat, f"{seat}'s", cutter, (0, -12), 9, 8, side="South")
    alone(drifting(drifting(yard, "AS", x=-15), "2S", x=15)).run_to(5)
    assert {yard.holder("AS"), yard.holder("2S")} == {"Ada", "Bob"}


@pytest.mark.parametrize("sheet", [design(thrust=0), design(thrust=1)], ids=["dead", "slow"])
def test_a_tug_tows_a_prize_that_would_not_get_home_as_soon(sheet):
    yard = alone(drifting(drill(TUG, (10, -10), tug=True), sheet=sheet))
    yard.run_to(10)
    assert (len(yard.events("tow")), yard.awards) == (1, [("South", "prize", 100)])


def test_a_tug_does_not_try_to_tow_what_it_could_not_move():
    yard = alone(drifting(drill(TUG, tug=True), sheet=design(mass=900)))
    yard.run_to(12)
    assert (yard.events("tow"), yard.awards) == ([], [("South", "prize", 100)])


def north_holds(yard, parties):
    cleared(drifting(yard).place("North", "Brand", None, (900, 0)))
    yard.override(yard.derelict("AS"), parties={"North": parties})
    return yard


def test_it_takes_a_prize_from_a_small_crew_and_does_not_shoot_it():
    yard = north_holds(drill(design("beam 2", "firecon", thrust=6, marines=4), (9, 0)), 1)
    yard.run_to(4)
    assert (yard.holder("AS"), yard.targets()) == ("South", set())


def test_it_shoots_a_prize_whose_crew_is_too_strong_to_board():
    yard = north_holds(drill(GUNSHIP, (5, 0)), 9)
    yard.next_turn()
    assert (yard.events("crossed"), yard.targets()) == ([], {yard.derelict("AS")})


def test_it_reinforces_a_prize_that_enemy_boarders_can_reach():
    yard = drifting(drill(design(thrust=0, marines=8)))
    cleared(yard.place("North", "Brand", design(marines=1), (0, 5), 9, 8))
    yard.override(yard.derelict("AS"), parties={"South": 1})
    yard.next_turn()
    assert yard[yard.derelict("AS")].parties["South"] > 3


def test_it_takes_its_boarders_back_from_an_automaton_that_wakes():
    yard = alone(drifting(drill(design(thrust=0, marines=2)), "JC", hulk(thrust=0)))
    yard.wait_for(pb.QUESTION_BOARDING)
    yard.set_dice(4)
    yard.run_to(3)
    assert (yard["Anvil"].parties, yard.events("fought")) == ({"South": 5}, [])


def facing_an_enemy(anvil, distance=20, brand=None, **rulings):
    """The only derelict is too far off to be worth a fight."""
    yard = drill(anvil, (0, -10), 3, 0, **rulings).lay("AS", None, (-990, 0))
    brand = brand or design(hull=30, points=900, thrust=1, marines=9)
    return cleared(yard.place("North", "Brand", brand, (distance, -10), 3, 0))


def test_it_fires_at_an_enemy_and_spares_a_derelict():
    yard = drifting(drill(GUNSHIP, (5, 0)))
    cleared(yard.place("North", "Brand", design(marines=9), (-20, 0))).next_turn()
    assert yard.targets() == {"Brand"}


@pytest.mark.parametrize(
    ("systems", "firer"), [(["rack", "beam 1"], "Salvo-1"), (["hangar 6"], "Group-1")]
)
def test_it_uses_missiles_and_fighters(systems, firer):
    yard = facing_an_enemy(design(*systems, "firecon"), brand=SITTING_DUCK)
    yard.run_to(3)
    assert (firer, "Brand") in [(shot.ship, shot.target) for shot in yard.events("shot")]


def test_fighters_that_a_tow_launched_beyond_the_edge_make_no_move_that_ends_there():
    yard, prize = boarded(sheet=design("hangar 6", "firecon"), anvil=TUG, tug=True)
    edge = yard_of(yard.battle_view).edge
    yard.run_to(2)
    for ship, at in {prize: (0, edge), "Anvil": (0, edge - 3), "Brand": (12, edge)}.items():
        yard.put(ship, at, course=12)
    yard.run_to(3)
    yard.plot("Anvil", tow=prize)
    yard.plot("Anvil", "+2")
    yard.plot("Anvil", "-2")
    yard.run_to(8)
    yard.plot(prize, launch=["hangar-1"])
    yard.wait_for(pb.QUESTION_SORTIES)
    (group,) = yard.battle_view.groups
    assert group.at.y == edge + 2
    order = Privateer()(*yard.prompted("South"))
    yard.send("South", order=order)
    assert list(order.sorties.groups) == []


def test_it_charges_a_wave_gun_and_fires_it():
    yard = facing_an_enemy(design("wave-gun", "firecon"), brand=SITTING_DUCK)
    yard.run_to(9)
    assert "Brand" in yard.targets()


def test_it_cloaks_for_the_run_in_and_boards_as_it_reappears():
    yard = drifting(drill(design("cloak", thrust=4), (-10, -24), 12, 4))
    cleared(yard.place("North", "Brand", GUNSHIP, (-10, 20), 9, 8))
    while not yard.events("board"):
        yard.go()
    assert [len(yard.events(kind)) for kind in ("vanished", "reappeared")] == [1, 1]


def test_it_scans_derelicts_with_good_sensors_and_hides_a_secret_sheet_behind_ecm():
    scout = alone(drifting(drill(design("sensors +", "firecon"), (0, -20))))
    assert scout.bot_order().plot.ships[0].scan == [scout.derelict("AS")]
    jammer = alone(drifting(drill(design("ecm", "firecon"), (0, -20), sheets="closed")))
    assert jammer.bot_order().plot.ships[0].ecm


def test_small_beams_help_against_missiles_where_there_is_too_little_point_defence():
    brand = design("rack F FS AS A AP FP", "firecon")
    yard = facing_an_enemy(design("pds", "beam 1", thrust=0), brand=brand)
    yard.put("Brand", (20, -10), course=9)
    yard.aim("Brand", "rack-1", (0, -10))
    yard.wait_for(pb.QUESTION_DEFENCE)
    assert [each.weapons for each in yard.bot_order().defence.guards] == [["pds-1"], ["beam-1"]]


def test_a_privateer_dumps_a_failing_core_but_a_prize_that_is_not_yet_bound_for_home_does_not():
    yard = alone(drifting(drill(), sheet=design(thrust=0)))
    yard.run_to(4)
    for ship in ("Anvil", yard.derelict("AS")):
        yard.override(ship, lose=["power-core"])
    yard.wait_for(pb.QUESTION_REPAIRS)
    repairs = yard.bot_order().repairs
    assert (repairs.dump_core, {job.system for job in repairs.jobs}) == (["Anvil"], {"power-core"})


def test_a_wrecked_privateer_runs_from_a_stronger_ship():
    yard = facing_an_enemy(design(hull=4, thrust=8), 10, design(*["beam 3"] * 4, "firecon"))
    yard.override("Anvil", damage=1, parties={"South": 0})
    yard.run_to(4)
    assert [each.ship for each in yard.events("disengage")] == ["Anvil"]


def test_it_passes_when_the_rest_of_the_turn_holds_nothing_for_it():
    yard = alone(drifting(drill(design("firecon", thrust=0, marines=2))))
    yard.override("Anvil", lose=["firecon-1"])
    yard.override(yard.derelict("AS"), parties={"South": 1})
    yard.wait_for(pb.QUESTION_BOARDING)
    assert yard.bot_order() == pb.Pass(damage=True)
    assert yard.rest_of_turn() == [pb.QUESTION_BOARDING]
